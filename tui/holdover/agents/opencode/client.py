"""Where OpenCode keeps its databases. Its plugin speaks to the hook in the common dialect."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING

from holdover.agents import files, note_forms
from holdover.agents.client import Client
from holdover.agents.files import RecordFile, Wanted
from holdover.system.shells import Shell

if TYPE_CHECKING:
    from holdover.agents.reader import Reader
    from holdover.agents.setup_plan import Installation, Plan

ID_PREFIX = "ses_"


def _own_folder_in(variable: str, default: str) -> str:
    return os.path.abspath(os.path.join(os.environ.get(variable) or os.path.expanduser(default), "opencode"))


class OpenCode(Client):
    name = "opencode"
    label = "OpenCode"
    command = "opencode"
    id_characters = 16  # the prefix and the time
    session_variable = "OPENCODE_SESSION_ID"
    process_names = ("opencode", "opencode.exe", ".opencode", "opencode2")
    hook_shell = Shell.NONE
    windows_note_form = note_forms.ANY_SHELL
    # In version 2 a service runs the sessions, and never learns that the person has left one.
    shares_process = True
    reports_end = False
    open_while_hooked = True
    trusted_while_idle = 10 * 60

    def folder(self) -> str:
        return _own_folder_in("XDG_CONFIG_HOME", "~/.config")

    def records_folder(self) -> str:
        return _own_folder_in("XDG_DATA_HOME", "~/.local/share")

    def location_variables(self) -> tuple[str, ...]:
        return ("XDG_DATA_HOME", "OPENCODE_DB")

    def short_id(self, session: str) -> str:
        return session[: self.id_characters] if session.startswith(ID_PREFIX) else session

    def _databases(self) -> list[str]:
        """Each release channel has one of its own."""
        folder = self.records_folder()
        names = [
            name for name in files.names_in(folder) if name.startswith("opencode") and name.endswith(".db")
        ]
        paths = {os.path.join(folder, name) for name in (*names, os.environ.get("OPENCODE_DB", ""))}
        return sorted(filter(os.path.isfile, paths))

    def records(self, wanted: Wanted) -> Iterator[RecordFile]:
        if not ID_PREFIX.startswith(wanted.session[: len(ID_PREFIX)]):
            return
        for path in self._databases():
            from holdover.agents.opencode import database

            yield from database.records(path, self.name, wanted)

    def reader(self) -> "type[Reader]":
        from holdover.agents.opencode.reader import RecordReader

        return RecordReader

    def resume_command(self, session: str) -> list[str]:
        return [self.command, "--session", session]

    def plan(self, installation: "Installation") -> "Plan":
        from holdover.agents.opencode.setup import plan

        return plan(self, installation)


CLIENT = OpenCode()
