"""The clients that holdover knows. Each is a folder beside this file, whose `client.py` has a `CLIENT`."""

from importlib import import_module

from holdover.agents.client import Client

FOLDERS = (
    "claude",
    "codex",
    "gemini",
    "opencode",
    "copilot",
    "pi",
    "qwen",
    "browser",
)

CLIENTS: dict[str, Client] = {
    name: import_module(f"holdover.agents.{name}.client").CLIENT for name in FOLDERS
}
# It is the one that `launch` starts, and that a hook takes an event to be from when nothing else tells.
DEFAULT = CLIENTS[FOLDERS[0]]
_ANY_OTHER = Client()


def named(agent: str) -> Client:
    """Never fails: a board may be a person's own, or come from a client that only a later release knows."""
    return CLIENTS.get(agent, _ANY_OTHER)


def connectable() -> list[str]:
    """The names that `setup` takes."""
    return [name for name, client in CLIENTS.items() if client.command]
