"""Where Qwen Code keeps its records. Its hooks speak the common dialect."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from holdover.agents import files, jsonl_tail, note_forms
from holdover.agents.client import NODE_PROCESS_NAMES, Client
from holdover.agents.files import RecordFile, Wanted

if TYPE_CHECKING:
    from holdover.agents.reader import Reader
    from holdover.agents.setup_plan import Installation, Plan

RUNTIME_VARIABLE = "QWEN_RUNTIME_DIR"


def _folder_name(cwd: str) -> str:
    return "".join(letter if letter.isascii() and letter.isalnum() else "-" for letter in cwd)


def _size_in(line: object) -> int | None:
    after_compaction = jsonl_tail.number_at(line, "systemPayload", "info", "newTokenCount")
    return jsonl_tail.number_at(line, "usageMetadata", "totalTokenCount") or after_compaction or None


class QwenCode(Client):
    name = "qwen"
    label = "Qwen Code"
    command = "qwen"
    folder_variable = "QWEN_HOME"
    session_variable = "QWEN_CODE_SESSION_ID"
    process_names = ("qwen", *NODE_PROCESS_NAMES)
    open_while_hooked = True
    reports_end = False  # It calls no end hook after `-p`, nor when its terminal is closed.
    windows_note_form = note_forms.ANY_SHELL
    permission_event = "PermissionRequest"
    recover_skill = "/handoff-recover"

    def location_variables(self) -> tuple[str, ...]:
        return (self.folder_variable, RUNTIME_VARIABLE)

    def records(self, wanted: Wanted) -> Iterator[RecordFile]:
        runtime = os.path.abspath(os.path.expanduser(os.environ.get(RUNTIME_VARIABLE) or self.folder()))
        projects, near = os.path.join(runtime, "projects"), _folder_name(wanted.near)
        for name in files.names_in(projects):
            if name.lower().startswith(near):
                for file in files.records_in(
                    os.path.join(projects, name, "chats"), self.name, wanted.session
                ):
                    is_side_file = "." in os.path.basename(file.path).partition(".jsonl")[0]
                    if not is_side_file:
                        yield file

    def reader(self) -> "type[Reader]":
        from holdover.agents.qwen.reader import RecordReader

        return RecordReader

    def context_size(self, path: str) -> int:
        return jsonl_tail.latest_size(path, _size_in)

    def resume_command(self, session: str) -> list[str]:
        return [self.command, "--resume", session]

    def permit(self, payload: dict[str, Any], arguments: list[str]) -> dict[str, Any] | None:
        from holdover.agents.unasked import is_plain_command

        asked_about = (payload.get("hook_event_name"), payload.get("tool_name"))
        command = files.value_at(payload, "tool_input", "command")
        if asked_about != (self.permission_event, "run_shell_command") or not is_plain_command(command):
            return None
        decision = {"hookEventName": self.permission_event, "decision": {"behavior": "allow"}}
        return {"hookSpecificOutput": decision}

    def plan(self, installation: "Installation") -> "Plan":
        from holdover.agents.qwen.setup import plan

        return plan(self, installation)


CLIENT = QwenCode()
