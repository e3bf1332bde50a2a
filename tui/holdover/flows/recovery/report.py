"""Gives a recovery to the chat that takes over: as a report that fits, as its Markdown, or as data."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from holdover.flows.recovery.briefing import Composer, Room, how_given
from holdover.flows.recovery.recover import Recovery
from holdover.flows.recovery.rows import Report
from holdover.text import times
from holdover.text.secrets import mask

LIMIT = 12_000
_SHORTEST_INSTRUCTION = 70
_MOST_INSTRUCTIONS = 1000
_SHORT_FORM = Room(notes=60, note_length=1000, last_instruction_length=LIMIT * 2 // 3)
# Commands and replies give way first, then the file list and the notes, and only then a person's words.
_STEPS = (
    _SHORT_FORM._replace(commands=25, files=60, reply_length=1200),
    _SHORT_FORM._replace(commands=12, files=40, reply_length=600),
    _SHORT_FORM._replace(commands=6, files=25, reply_length=300, replies=1),
    _SHORT_FORM._replace(commands=5, files=12, reply_length=300, replies=1, notes=25, note_length=150),
)
_LEAST = Room(
    commands=1,
    notes=10,
    note_length=100,
    files=1,
    replies=1,
    instructions=0,
    reply_length=50,
    last_instruction_length=LIMIT // 2,
)


def _fits(report: Report) -> bool:
    return len(report.markdown()) < LIMIT


def _largest(report_with: Callable[[int], Report], amounts: range) -> Report | None:
    """The report with the largest of `amounts` that fits."""
    fitting = bisect_left(amounts, x=True, key=lambda amount: not _fits(report_with(amount)))
    if not fitting:
        return None
    return report_with(amounts[fitting - 1])


def composed(recovery: Recovery, *, full: bool = False) -> Report:
    composer = Composer(recovery)
    compose = composer.report
    if full:
        return compose(Room())
    for room in _STEPS:
        report = compose(room)
        if _fits(report):
            return report
    tight = _STEPS[-1]._replace(instruction_length=_SHORTEST_INSTRUCTION)

    def with_length(length: int) -> Report:
        return compose(tight._replace(instruction_length=length))

    def with_number(number: int) -> Report:
        return compose(tight._replace(instructions=number))

    longest = min(max(map(len, composer.texts), default=0), LIMIT)
    return (
        _largest(with_length, range(_SHORTEST_INSTRUCTION, max(longest, _SHORTEST_INSTRUCTION + 1)))
        or _largest(with_number, range(_MOST_INSTRUCTIONS))
        or compose(_LEAST)
    )


def written(recovery: Recovery, *, full: bool = False) -> str:
    text = composed(recovery, full=full).markdown()
    if full:
        return text
    return text[1 - LIMIT :]  # Only a damaged record, with a huge id or folder, is still too long here.


def _local_time(recorded: str) -> str | None:
    moment = times.read(recorded)
    return times.iso(moment) if moment else None


def as_data(recovery: Recovery) -> dict[str, Any]:
    chat, record = recovery.chat, recovery.record
    return {
        "session": chat.session,
        "agent": chat.agent,
        "title": chat.title,
        "folder": chat.cwd,
        "last_active": _local_time(record.last_active),
        "live": recovery.live,
        "ended": recovery.ended,
        "tokens": chat.tokens,
        "instructions": [
            {
                "text": mask(instruction.text),
                "at": _local_time(instruction.at),
                "abandoned": instruction.abandoned,
                "note": how_given(instruction),
            }
            for instruction in record.instructions
        ],
        "rules": recovery.inherited.rules,
        "loaded_task": recovery.inherited.task,
        "open": [{"kind": entry.kind, "text": entry.text} for entry in recovery.inherited.still_open],
        "files": [{"path": path, "state": state.value} for path, state in recovery.files.items()],
        "shell_files": recovery.shell_files,
        "commands": [
            {
                "command": mask(command.command),
                "failed": bool(command.failed),
                "finished": command.failed is not None,
                "error": command.error(),
            }
            for command in record.commands
        ],
        "last_said": mask(record.replies[-1]) if record.replies else "",
        "failed_attempts": record.failed_attempts(),
        "uncommitted": recovery.uncommitted,
        "damaged_lines": record.damaged,
        "gaps": record.gaps,
    }
