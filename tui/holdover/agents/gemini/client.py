"""Where Gemini CLI keeps its records, and how its hooks differ."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from holdover.agents import files, jsonl_tail, note_forms
from holdover.agents.client import NODE_PROCESS_NAMES, Client
from holdover.agents.files import RecordFile, Wanted
from holdover.agents.hooks import Event, EventKind
from holdover.system.shells import Shell

if TYPE_CHECKING:
    from holdover.agents.reader import Reader
    from holdover.agents.setup_plan import Installation, Plan

DEFAULT_DAYS_KEPT = 30
DAYS_IN_UNIT = {"h": 1 / 24, "d": 1, "w": 7, "m": 30}
ID_CHARACTERS_IN_FILE_NAME = 8
# Older releases wrote a whole chat as one JSON object.
RECORD_ENDINGS = (*files.JSON_LINES, ".json")


def _size_in(line: object) -> int | None:
    return jsonl_tail.number_at(line, "tokens", "total") or None


class GeminiCli(Client):
    name = "gemini"
    label = "Gemini CLI"
    command = "gemini"
    folder_variable = "GEMINI_CLI_HOME"
    session_variable = "GEMINI_SESSION_ID"
    inside_variable = "GEMINI_CLI"
    process_names = ("gemini", *NODE_PROCESS_NAMES)
    hook_events = {
        "SessionStart": EventKind.START,
        "BeforeAgent": EventKind.PROMPT,
        "SessionEnd": EventKind.END,
    }
    windows_hook_shell = Shell.POWERSHELL
    windows_note_form = note_forms.POWERSHELL
    record_prefix = "session-"
    drops_context_after_clear = True

    def folder(self) -> str:
        """Its variable names the folder above its own."""
        return os.path.join(os.environ.get(self.folder_variable) or os.path.expanduser("~"), ".gemini")

    def records(self, wanted: Wanted) -> Iterator[RecordFile]:
        projects = os.path.join(self.folder(), "tmp")
        name_part = wanted.session[:ID_CHARACTERS_IN_FILE_NAME]
        for name in files.names_in(projects):
            folder = os.path.join(projects, name, "chats")
            records = list(files.records_in(folder, self.name, name_part, RECORD_ENDINGS))
            # Resuming an older record copies it to JSON lines under the same name.
            copied = {file.path.removesuffix("l") for file in records if file.path.endswith(".jsonl")}
            yield from (file for file in records if file.path not in copied)

    def reader(self) -> "type[Reader]":
        from holdover.agents.gemini.reader import RecordReader

        return RecordReader

    def context_size(self, path: str) -> int:
        return jsonl_tail.latest_size(path, _size_in)

    def days_kept(self) -> float | None:
        settings = os.path.join(self.folder(), "settings.json")
        retention = files.json_value(settings, "general", "sessionRetention")
        if not isinstance(retention, dict):
            return DEFAULT_DAYS_KEPT
        if retention.get("enabled") is False:
            return None
        max_age = str(retention.get("maxAge"))
        number, unit = max_age[:-1], max_age[-1:]
        if number.isdecimal() and unit in DAYS_IN_UNIT:
            return int(number) * DAYS_IN_UNIT[unit]
        return DEFAULT_DAYS_KEPT

    def resume_command(self, session: str) -> list[str]:
        return [self.command, "--resume", session]

    def read_event(self, payload: dict[str, Any], arguments: list[str]) -> Event | None:
        event = super().read_event(payload, arguments)
        if event and event.prompt.startswith("<hook_context>"):
            # With `-p`, what the start hook said comes back at the head of the first prompt.
            return event._replace(prompt=event.prompt.partition("</hook_context>")[2].strip())
        return event

    def plan(self, installation: "Installation") -> "Plan":
        from holdover.agents.gemini.setup import plan

        return plan(self, installation)


CLIENT = GeminiCli()
