"""A hook's event and its answer, the same for every client, and the dialect that most clients share."""

import os
import re
from enum import StrEnum
from typing import Any, NamedTuple


class EventKind(StrEnum):
    START = "start"
    PROMPT = "prompt"
    END = "end"


class Event(NamedTuple):
    kind: EventKind
    name: str  # the client's own word for it
    session: str
    cwd: str = ""
    model: str = ""
    record_path: str = ""
    prompt: str = ""
    cleared: bool = False  # the start of a session that replaces another in the same process
    compacted: bool = False  # the same session goes on, with a summary in place of its earlier turns


class Answer(NamedTuple):
    context: str = ""  # for the model
    notice: str = ""  # for the person


COMMON_EVENTS = {
    "SessionStart": EventKind.START,
    "UserPromptSubmit": EventKind.PROMPT,
    "SessionEnd": EventKind.END,
}
_SLASH_COMMAND = r"\s*(/[\w:-]+)(?:\s|$)"


def is_slash_command(prompt: str) -> bool:
    """Whether it calls a command or a skill of the client's. "/tmp is full" does not."""
    command = re.match(_SLASH_COMMAND, prompt)
    return bool(command and not os.path.exists(command[1]))


def as_typed(event: Event, words: str) -> Event | None:
    """The event with only the person's words. A task's report or an agent's message has none."""
    return event._replace(prompt=words) if words else None


def text_in(payload: dict[str, Any], key: str) -> str:
    value = payload.get(key)
    return value if isinstance(value, str) else ""


def read_common(payload: dict[str, Any], events: dict[str, EventKind]) -> Event | None:
    name = text_in(payload, "hook_event_name")
    if name not in events:
        return None
    return Event(
        kind=events[name],
        name=name,
        session=text_in(payload, "session_id"),
        cwd=text_in(payload, "cwd"),
        model=text_in(payload, "model"),
        record_path=text_in(payload, "transcript_path"),
        prompt=text_in(payload, "prompt"),
        cleared=payload.get("source") == "clear",
        compacted=payload.get("source") == "compact",
    )


def write_common(event: Event, answer: Answer) -> dict[str, Any]:
    written: dict[str, Any] = {}
    if answer.context:
        written["hookSpecificOutput"] = {"hookEventName": event.name, "additionalContext": answer.context}
    if answer.notice:
        written["systemMessage"] = answer.notice
    return written
