"""Writes a recovery out for the chat that takes over."""

import os
from collections import Counter
from typing import Any, NamedTuple

from holdover.agents.record import Command, Instruction
from holdover.flows.recovery.recover import Recovery, relative
from holdover.store import paths
from holdover.text import times
from holdover.text.display import clip, count, item, size
from holdover.text.secrets import mask

LIMIT = 12_000
_ALL = 10**9
_STATES = ("missing", "differs", "unknown", "matches")


class Room(NamedTuple):
    commands: int
    reply: int
    files: int
    instruction: int
    instructions: int = _ALL


# Commands and replies give way first, then the file list, and only then a person's words.
_STEPS = (Room(25, 1200, 60, _ALL), Room(12, 600, 40, _ALL), Room(6, 300, 25, _ALL), Room(5, 300, 12, _ALL))


def _shortened(text: str, limit: int) -> str:
    """Cut in the middle: people put the task first and the condition last."""
    if len(text) <= limit + 30:
        return text
    tail = limit * 2 // 5
    return f"{text[: limit - tail].rstrip()} […{len(text) - limit} cut…] {text[len(text) - tail :].lstrip()}"


class Writer:
    def __init__(self, recovery: Recovery) -> None:
        self.recovery = recovery
        self.chat, self.record = recovery.chat, recovery.record
        self.texts = [mask(found.text) for found in self.record.instructions]
        self.last = self.record.last_instruction()
        self.whole = f"`holdover recover {self.chat.session} --full`"

    def opening(self) -> list[str]:
        recovery, chat, record = self.recovery, self.chat, self.record
        warning = {
            True: [
                "WARNING: this chat is still open. Close it first, or two chats will edit the same files.",
                "",
            ],
            None: ["WARNING: whether this chat is still open is unknown. Make sure that it is closed.", ""],
            False: [],
        }[recovery.live]
        failures = count(record.failed_attempts(), "time")
        uncommitted = "unknown" if recovery.uncommitted is None else count(recovery.uncommitted, "file")
        return [
            *warning,
            f"# Briefing: {chat.title or chat.session}",
            "",
            f"- Session: {chat.session} ({chat.agent}, {chat.model or 'model unknown'}, "
            f"{size(chat.tokens)} tokens)",
            f"- Folder: {paths.short(chat.cwd) or 'unknown'}"
            + ("" if os.path.isdir(chat.cwd) else " (not on this machine)"),
            f"- Last active: {times.local(times.read(record.last_active))}",
            f"- How it ended: {recovery.ended}",
            *[f"- Since the last instruction, a tool call or request failed {failures}"]
            * (failures != "0 times"),
            f"- Uncommitted work now: {uncommitted}",
            *(
                [f"- Damage: {count(record.damaged, 'line')} of the record could not be read"]
                if record.damaged
                else []
            ),
            *(f"- Gap: {gap}" for gap in record.gaps),
        ]

    def instruction(self, number: int, found: Instruction, room: Room) -> str:
        notes = [clip(mask(found.note), 200)] * bool(found.note) + ["abandoned by a rewind"] * found.abandoned
        text = self.texts[number]
        text = (
            "(the last instruction, below)"
            if found is self.last and len(text) > 200
            else _shortened(text, room.instruction)
        )
        return item(text + (f" [{'; '.join(notes)}]" if notes else ""), f"{number + 1}. ")

    def instructions(self, room: Room) -> list[str]:
        everything = self.record.instructions
        numbers = list(range(len(everything)))
        left_out = numbers[
            room.instructions // 3 : len(numbers) - (room.instructions - room.instructions // 3)
        ]
        if len(numbers) <= room.instructions:
            left_out = []
        else:
            numbers = numbers[: left_out[0]] + numbers[left_out[-1] + 1 :]
        rows = [self.instruction(number, everything[number], room) for number in numbers]
        if left_out:
            notice = (
                f"\n[Instructions {left_out[0] + 1} to {left_out[-1] + 1} are left out: "
                f"{self.whole} prints them.]\n"
            )
            rows.insert(left_out[0], notice)
        if room.instruction < _ALL:
            rows += ["", f"Long instructions are cut where marked; {self.whole} prints them whole."]
        return ["", f"## What the person asked, in order ({len(everything)})", "", *rows]

    def files(self, room: Room) -> list[str]:
        states = self.recovery.files
        if not states:
            return []
        tally = Counter(states.values())
        ordered = sorted(states, key=lambda path: _STATES.index(states[path]))
        rows = [
            f"- {states[path]}: {mask(relative(path, self.chat.cwd))[-300:]}"
            for path in ordered[: room.files]
        ]
        more = [f"- … and {len(ordered) - room.files} more (--full)"] * (len(ordered) > room.files)
        summary = ", ".join(f"{state} {tally[state]}" for state in _STATES if tally[state])
        return ["", f"## True now: the files that it changed, checked on disk ({summary})", "", *rows, *more]

    def commands(self, room: Room) -> list[str]:
        commands = self.record.commands
        if not commands:
            return []
        failed = [n for n, found in enumerate(commands) if found.failed is not False]
        shown = set(failed[-(room.commands // 2 + 1) :])
        shown |= (
            set(range(len(commands))[len(shown) - room.commands :]) if room.commands > len(shown) else set()
        )

        def row(found: Command) -> str:
            text = mask(found.command) if room.commands == _ALL else clip(mask(found.command[:1000]), 120)
            return item({True: "FAILED: ", None: "no result: ", False: ""}[found.failed] + text)

        rows = [row(commands[number]) for number in sorted(shown)]
        more = [f"- … and {len(commands) - len(rows)} earlier (--full)"] * (len(rows) < len(commands))
        title = (
            f"## Commands that it ran ({len(commands)}; "
            f"{sum(found.failed is True for found in commands)} failed)"
        )
        return ["", title, "", *more, *rows]

    def replies(self, room: Room) -> list[str]:
        said = list(self.record.replies)[-1 if room.reply < 600 else 0 :]
        rows = ["> " + _shortened(mask(text).strip(), room.reply).replace("\n", "\n> ") for text in said]
        return ["", "## What it said last (its claims, not checked)", "", "\n\n".join(rows)] if rows else []

    def closing(self, limit: int) -> list[str]:
        if not self.last:
            return []
        text = mask(self.last.text)
        cut = [f"It is too long for this form; {self.whole} prints it whole.", ""] * (len(text) > limit + 30)
        return ["", "## Last instruction, word for word", "", *cut, _shortened(text, limit)]

    def write(self, room: Room, last: int = LIMIT * 2 // 3) -> str:
        parts = (
            self.opening(),
            self.instructions(room),
            self.files(room),
            self.commands(room),
            self.replies(room),
        )
        return "\n".join(row for part in (*parts, self.closing(last)) for row in part)

    def largest(self, room: Room, field: str, low: int, high: int) -> str | None:
        """The briefing with as much of `field` as fits."""
        best = None
        while low <= high:
            middle = (low + high) // 2
            if len(text := self.write(room._replace(**{field: middle}))) < LIMIT:
                best, low = text, middle + 1
            else:
                high = middle - 1
        return best


def written(recovery: Recovery, full: bool = False) -> str:
    writer = Writer(recovery)
    if full:
        return writer.write(Room(_ALL, _ALL, _ALL, _ALL), _ALL)
    for room in _STEPS:
        if len(text := writer.write(room)) < LIMIT:
            return text
    room = room._replace(instruction=70)
    text = (
        writer.largest(room, "instruction", 70, LIMIT) or writer.largest(room, "instructions", 0, 1000) or ""
    )
    return text or writer.write(Room(1, 50, 1, 70, 0), LIMIT // 2)[-LIMIT + 1 :]


def as_data(recovery: Recovery) -> dict[str, Any]:
    record, last = recovery.record, times.read(recovery.record.last_active)
    return {
        "session": recovery.chat.session,
        "agent": recovery.chat.agent,
        "title": recovery.chat.title,
        "folder": recovery.chat.cwd,
        "last_active": times.iso(last) if last else None,
        "live": recovery.live,
        "ended": recovery.ended,
        "tokens": recovery.chat.tokens,
        "instructions": [
            {
                "text": mask(found.text),
                "at": times.iso(at) if (at := times.read(found.at)) else None,
                "abandoned": found.abandoned,
                "note": mask(found.note),
            }
            for found in record.instructions
        ],
        "files": [{"path": path, "state": state} for path, state in recovery.files.items()],
        "commands": [
            {
                "command": mask(found.command),
                "failed": bool(found.failed),
                "finished": found.failed is not None,
            }
            for found in record.commands
        ],
        "last_said": mask(record.replies[-1]) if record.replies else "",
        "failed_attempts": record.failed_attempts(),
        "uncommitted": recovery.uncommitted,
        "damaged_lines": record.damaged,
    }
