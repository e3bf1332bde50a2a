"""Where Pi keeps its records. Its extension speaks to the hook in the common dialect."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from holdover.agents import files, jsonl_tail
from holdover.agents.client import NODE_PROCESS_NAMES, Client
from holdover.agents.files import RecordFile, Wanted
from holdover.system.shells import Shell

if TYPE_CHECKING:
    from holdover.agents.reader import Reader
    from holdover.agents.setup_plan import Installation, Plan

SESSIONS_VARIABLE = "PI_CODING_AGENT_SESSION_DIR"


def _folder_start(cwd: str) -> str:
    """How the name begins of each folder of the chats begun in or under `cwd`."""
    return "--" + cwd.lstrip("/\\").replace("/", "-").replace("\\", "-").replace(":", "-")


def _size_in(line: object) -> int | None:
    return jsonl_tail.number_at(line, "message", "usage", "totalTokens") or None


class Pi(Client):
    name = "pi"
    label = "Pi"
    command = "pi"
    folder_variable = "PI_CODING_AGENT_DIR"
    id_characters = 18  # Its ids begin with the time.
    session_variable = "PI_SESSION_ID"
    process_names = ("pi", "pi.exe", "pi-rpc", *NODE_PROCESS_NAMES)
    hook_shell = Shell.NONE
    open_while_hooked = True
    recover_skill = "/skill:handoff-recover"

    def folder(self) -> str:
        if os.environ.get(self.folder_variable):
            return super().folder()
        return os.path.join(super().folder(), "agent")

    def location_variables(self) -> tuple[str, ...]:
        return (self.folder_variable, SESSIONS_VARIABLE)

    def _chosen_folder(self) -> str:
        """The one folder for all records, if the person has set one."""
        settings = os.path.join(self.folder(), "settings.json")
        chosen = os.environ.get(SESSIONS_VARIABLE) or files.json_value(settings, "sessionDir")
        return os.path.abspath(os.path.expanduser(chosen)) if chosen and isinstance(chosen, str) else ""

    def records(self, wanted: Wanted) -> Iterator[RecordFile]:
        sessions, start = os.path.join(self.folder(), "sessions"), _folder_start(wanted.near)
        folders = {
            sessions + os.sep + name for name in files.names_in(sessions) if name.lower().startswith(start)
        }
        for folder in sorted(filter(None, {*folders, self._chosen_folder()})):
            yield from files.records_in(folder, self.name, wanted.session)

    def reader(self) -> "type[Reader]":
        from holdover.agents.pi.reader import RecordReader

        return RecordReader

    def context_size(self, path: str) -> int:
        return jsonl_tail.latest_size(path, _size_in)

    def resume_command(self, session: str) -> list[str]:
        return [self.command, "--session", session]

    def is_installed(self) -> bool:
        """Other programs are called `pi` too."""
        return super().is_installed() and os.path.isdir(self.folder())

    def plan(self, installation: "Installation") -> "Plan":
        from holdover.agents.pi.setup import plan

        return plan(self, installation)


CLIENT = Pi()
