"""The clients that holdover knows. Each is a folder beside this file, whose `client.py` has a `CLIENT`."""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from holdover.agents.client import Client

PROGRAMS = (
    "claude",
    "codex",
    "gemini",
    "opencode",
    "copilot",
    "pi",
    "qwen",
)
FOLDERS = (*PROGRAMS, "browser")


@cache
def _imported(name: str) -> "Client":
    client: Client = import_module(f"holdover.agents.{name}.client").CLIENT
    return client


class _Clients(Mapping[str, "Client"]):
    """Imports each client when it is first asked for, since most commands need only one."""

    def __getitem__(self, name: str) -> "Client":
        if name not in FOLDERS:
            raise KeyError(name)
        return _imported(name)

    def __iter__(self) -> Iterator[str]:
        return iter(FOLDERS)

    def __len__(self) -> int:
        return len(FOLDERS)


CLIENTS = _Clients()
# It is the one that `launch` starts, and that a hook takes an event to be from when nothing else tells.
DEFAULT = PROGRAMS[0]


@cache
def named(agent: str) -> "Client":
    """Never fails: a board may be a person's own, or come from a client that only a later release knows."""
    from holdover.agents.client import Client

    return CLIENTS.get(agent) or Client()


def connectable() -> list[str]:
    """The names that `setup` takes."""
    return list(PROGRAMS)
