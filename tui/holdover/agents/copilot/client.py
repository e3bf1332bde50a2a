"""Where Copilot CLI keeps its records and locks, and its own dialect of hooks."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from holdover.agents import files, note_forms, process
from holdover.agents.client import NODE_PROCESS_NAMES, Client
from holdover.agents.files import RecordFile, Wanted
from holdover.agents.hooks import Answer, Event, EventKind, text_in
from holdover.system.shells import Shell

if TYPE_CHECKING:
    from holdover.agents.reader import Reader
    from holdover.agents.setup_plan import Installation, Plan


class CopilotCli(Client):
    name = "copilot"
    label = "Copilot CLI"
    command = "copilot"
    folder_variable = "COPILOT_HOME"
    session_variable = "COPILOT_AGENT_SESSION_ID"
    process_names = ("copilot", "copilot.exe", *NODE_PROCESS_NAMES)
    hook_events = {
        "sessionStart": EventKind.START,
        "preCompact": EventKind.START,
        "userPromptSubmitted": EventKind.PROMPT,
        "sessionEnd": EventKind.END,
    }
    windows_hook_shell = Shell.POWERSHELL
    windows_note_form = note_forms.POWERSHELL
    permission_event = "permissionRequest"
    drops_context_after_compaction = True
    recover_skill = "/handoff-recover"

    def _sessions_folder(self) -> str:
        return os.path.join(self.folder(), "session-state")

    def records(self, wanted: Wanted) -> Iterator[RecordFile]:
        sessions = self._sessions_folder()
        for session in files.names_in(sessions):
            if session.startswith(wanted.session):
                path = sessions + os.sep + session + os.sep + "events.jsonl"
                try:
                    status = os.stat(path)
                except OSError:
                    continue  # Nothing has been said in it.
                yield RecordFile(path, self.name, status.st_size, status.st_mtime)

    def reader(self) -> "type[Reader]":
        from holdover.agents.copilot.reader import RecordReader

        return RecordReader

    def resume_command(self, session: str) -> list[str]:
        return [self.command, f"--resume={session}"]

    def holds_open(self, session: str) -> bool:
        """A file named `inuse.PID.lock` lies beside the record, and outlives a kill."""
        names = files.names_in(os.path.join(self._sessions_folder(), session))
        pids = (name.removeprefix("inuse.").removesuffix(".lock") for name in names)
        return any(pid.isdecimal() and process.name_of(int(pid)) in self.process_names for pid in pids)

    def read_event(self, payload: dict[str, Any], arguments: list[str]) -> Event | None:
        """The payload does not name its event, so set-up puts the name in the command."""
        name = next(iter(arguments), "")
        if name not in self.hook_events:
            return None
        return Event(
            kind=self.hook_events[name],
            name=name,
            session=text_in(payload, "sessionId"),
            cwd=text_in(payload, "cwd"),
            prompt=text_in(payload, "prompt"),
            compacted=name == "preCompact",
        )

    def permit(self, payload: dict[str, Any], arguments: list[str]) -> dict[str, Any] | None:
        if arguments[:1] != [self.permission_event]:
            return None
        from holdover.agents.copilot.permissions import is_pre_allowed

        _event, drafts = arguments
        return {"behavior": "allow"} if is_pre_allowed(payload, drafts) else None

    def write_answer(self, event: Event, answer: Answer) -> dict[str, Any]:
        return {"additionalContext": answer.context} if answer.context else {}

    def plan(self, installation: "Installation") -> "Plan":
        from holdover.agents.copilot.setup import plan

        return plan(self, installation)


CLIENT = CopilotCli()
