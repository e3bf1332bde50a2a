"""Where Codex keeps its records and titles, and how its locks say which sessions are open."""

import os
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from holdover.agents import files, jsonl_tail, note_forms, process
from holdover.agents.client import Client
from holdover.agents.files import RecordFile, Wanted
from holdover.system.shells import Shell

if TYPE_CHECKING:
    from holdover.agents.reader import Reader
    from holdover.agents.setup_plan import Installation, Plan


def _locked_inodes() -> set[str]:
    """From the kernel's table. Trying a lock to see whether it is held could get in Codex's way."""
    with open("/proc/locks") as table:
        return set(re.findall(r" \w+:\w+:(\d+) ", table.read()))  # A file is given as major:minor:inode.


def _size_in(line: object) -> int | None:
    return jsonl_tail.number_at(line, "payload", "info", "last_token_usage", "total_tokens") or None


class Codex(Client):
    name = "codex"
    label = "Codex"
    command = "codex"
    folder_variable = "CODEX_HOME"
    id_characters = 18  # Its ids begin with the time.
    session_variable = "CODEX_THREAD_ID"
    process_names = ("codex", "codex.exe")
    # A daemon runs its sessions. It keeps the lock of a chat that the person has left, and calls the
    # end hook a minute late.
    shares_process = True
    reports_end = False
    trusted_while_idle = 30 * 60
    open_list = "thread-writer-locks"
    windows_hook_shell = Shell.CMD
    windows_note_form = note_forms.POWERSHELL
    record_prefix = "rollout-"
    mcp_session_key = "threadId"

    def records(self, wanted: Wanted) -> Iterator[RecordFile]:
        for name in ("sessions", "archived_sessions"):
            for folder, _, _ in os.walk(os.path.join(self.folder(), name)):
                yield from files.records_in(folder, self.name, wanted.session)

    def reader(self) -> "type[Reader]":
        from holdover.agents.codex.reader import RecordReader

        return RecordReader

    def context_size(self, path: str) -> int:
        return jsonl_tail.latest_size(path, _size_in)

    def titles(self) -> dict[str, str]:
        rows = files.json_objects(os.path.join(self.folder(), "session_index.jsonl"), one_a_line=True)
        return {str(row.get("id")): str(row["thread_name"]) for row in rows if row.get("thread_name")}

    def resume_command(self, session: str) -> list[str]:
        return [self.command, "resume", session]

    def open_sessions(self) -> dict[str, bool | None]:
        folder = os.path.join(self.folder(), self.open_list)
        names = files.names_in(folder)
        if not names:
            return {}
        if not process.HAS_PROC:  # Nothing says which locks are held, but none is once Codex has gone.
            is_running = process.any_named(self.process_names)
            return {name.removesuffix(".lock"): None for name in names if is_running}
        locked = _locked_inodes()
        with os.scandir(folder) as locks:
            return {lock.name.removesuffix(".lock"): True for lock in locks if str(lock.inode()) in locked}

    def plan(self, installation: "Installation") -> "Plan":
        from holdover.agents.codex.setup import plan

        return plan(self, installation)


CLIENT = Codex()
