"""Where Claude Code keeps its records, and how it says which sessions are open."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from holdover.agents import files, hooks, jsonl_tail, process
from holdover.agents.client import Client
from holdover.agents.files import RecordFile, Wanted
from holdover.agents.hooks import Event

if TYPE_CHECKING:
    from holdover.agents.reader import Reader
    from holdover.agents.sample import SampleChat
    from holdover.agents.setup_plan import Installation, Plan

DEFAULT_DAYS_KEPT = 30
LONGEST_FOLDER_NAME = 200


def _folder_name(cwd: str) -> str:
    """How Claude Code names the folder that holds the records of the chats begun in `cwd`."""
    letters = (letter if letter.isascii() and letter.isalnum() else "-" for letter in cwd)
    return "".join(letters)[:LONGEST_FOLDER_NAME]


def _start(entry: dict[str, Any]) -> str:
    """Empty for a start that any process of that id matches."""
    if process.HAS_PROC:
        return str(entry.get("procStart", ""))
    written = entry.get("startedAt", 0) / 1000
    is_reused = written and process.began_after(int(entry["pid"]), written)
    return str(int(written)) if is_reused else ""


def _fingerprint(entry: dict[str, Any]) -> str:
    namespace = entry.get("pidDomain", "").partition("pid:[")[2].rstrip("]") or process.namespace()
    return f"{process.machine()}/{namespace}/{int(entry['pid'])}/{_start(entry)}"


def _size_in(line: object) -> int | None:
    if files.value_at(line, "isSidechain"):
        return None
    if files.value_at(line, "subtype") == "compact_boundary":
        return jsonl_tail.number_at(line, "compactMetadata", "postTokens")
    parts = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens", "output_tokens")
    # An outage is recorded as a reply of no size.
    return sum(jsonl_tail.number_at(line, "message", "usage", part) for part in parts) or None


class ClaudeCode(Client):
    name = "claude"
    label = "Claude Code"
    command = "claude"
    folder_variable = "CLAUDE_CONFIG_DIR"
    session_variable = "CLAUDE_CODE_SESSION_ID"
    inside_variable = "CLAUDECODE"
    pid_variable = "CLAUDE_PID"
    process_names = ("claude", "claude.exe", "node")
    open_list = "sessions"
    recover_skill = "/handoff:recover"
    sample_model = "claude-opus-5-6"

    def records(self, wanted: Wanted) -> Iterator[RecordFile]:
        projects = os.path.join(self.folder(), "projects")
        near = _folder_name(wanted.near)
        for name in files.names_in(projects):
            if name.lower().startswith(near):
                folder = projects + os.sep + name
                # Older releases put a subagent's record beside its parent's.
                yield from files.records_in(folder, self.name, wanted.session, besides=("agent-",))

    def reader(self) -> "type[Reader]":
        from holdover.agents.claude.reader import RecordReader

        return RecordReader

    def context_size(self, path: str) -> int:
        return jsonl_tail.latest_size(path, _size_in)

    def days_kept(self) -> float:
        days = files.json_value(os.path.join(self.folder(), "settings.json"), "cleanupPeriodDays")
        if isinstance(days, int):
            return days
        return DEFAULT_DAYS_KEPT

    def resume_command(self, session: str) -> list[str]:
        return [self.command, "--resume", session]

    def sessions_by_process(self) -> dict[str, str]:
        """Each process keeps a file that names its session."""
        folder = os.path.join(self.folder(), self.open_list)
        sessions = {}
        for name in files.names_in(folder):
            if not name.endswith(".json"):
                continue
            try:
                (entry,) = files.json_objects(os.path.join(folder, name))
                sessions[_fingerprint(entry)] = str(entry["sessionId"])
            except (OSError, ValueError, KeyError, TypeError, AttributeError):
                continue  # It is half written, or of a shape that a later release brought.
        return sessions

    def open_sessions(self) -> dict[str, bool | None]:
        marked: dict[str, bool | None] = {}
        for fingerprint, session in self.sessions_by_process().items():
            marked[session] = marked.get(session) or process.alive(fingerprint)
        return marked

    def read_event(self, payload: dict[str, Any], arguments: list[str]) -> Event | None:
        event = super().read_event(payload, arguments)
        if not event or not event.prompt:
            return event
        from holdover.agents.claude.prompts import typed

        return hooks.as_typed(event, typed(event.prompt).words)

    def write_sample(self, chat: "SampleChat") -> None:
        from holdover.agents.claude import sample

        sample.write(self.folder(), chat, self.sample_model)

    def plan(self, installation: "Installation") -> "Plan":
        from holdover.agents.claude.setup import plan

        return plan(self, installation)


CLIENT = ClaudeCode()
