"""Chooses what a briefing says, in the room that it is given."""

import os
import sys
from collections import Counter
from functools import cache
from typing import NamedTuple

from holdover.agents.expected import FileState
from holdover.agents.record import Command, Instruction
from holdover.flows.recovery.changed_files import relative
from holdover.flows.recovery.recover import Recovery
from holdover.flows.recovery.rows import Report, ReportSection, Row, RowKind, Tone
from holdover.store import paths
from holdover.text import times
from holdover.text.display import clip, count, size
from holdover.text.secrets import mask
from holdover.text.turns import Delivery

ALL = sys.maxsize
_CUT_MARK_LENGTH = 30  # A cut that saves less than this is not worth its mark.
_SHORT_ENOUGH_TO_REPEAT = 200
_REMARK_LENGTH = 200
_PATH_LENGTH = 300
_COMMAND_LENGTH = 120
_COMMAND_MASKED = 1000
_WARNINGS = {
    True: "this chat is still open. Close it first, or two chats will edit the same files.",
    None: "whether this chat is still open is unknown. Make sure that it is closed.",
    False: "",
}
_DELIVERIES = {
    Delivery.REFUSAL: "said in refusing a tool",
    Delivery.UNANSWERED: "interrupted before any reply",
    Delivery.NEVER_SEEN: "still queued; the model never saw it",
    Delivery.UNKNOWN_COMMAND: "the client did not know it",
}
_FILE_TONES = {
    FileState.MISSING: Tone.BAD,
    FileState.DIFFERS: Tone.BAD,
    FileState.UNKNOWN: Tone.DOUBTFUL,
    FileState.MATCHES: Tone.GOOD,
}


class Room(NamedTuple):
    """How many of each thing to show, and how long each may be."""

    commands: int = ALL
    files: int = ALL
    replies: int = ALL
    instructions: int = ALL
    notes: int = ALL  # of the rules, and of what is open
    note_length: int = ALL
    reply_length: int = ALL
    instruction_length: int = ALL
    last_instruction_length: int = ALL


def how_given(instruction: Instruction) -> str:
    if instruction.delivery is Delivery.ANSWER:
        return mask(f"answer to “{instruction.question}”")
    return _DELIVERIES.get(instruction.delivery, "")


def _is_too_long(text: str, limit: int) -> bool:
    return len(text) > limit + _CUT_MARK_LENGTH


def _shortened(text: str, limit: int) -> str:
    """Cut in the middle: people put the task first and the condition last."""
    if not _is_too_long(text, limit):
        return text
    tail = limit * 2 // 5
    return f"{text[: limit - tail].rstrip()} […{len(text) - limit} cut…] {text[len(text) - tail :].lstrip()}"


def _with_the_rest_counted(rows: list[Row], total: int) -> list[Row]:
    if len(rows) == total:
        return rows
    return [*rows, Row(RowKind.FACT, f"… and {total - len(rows)} more (--full)", tone=Tone.FADED)]


def _command_row(command: Command, room: Room) -> Row:
    if room.commands == ALL:
        text = mask(command.command)
    else:
        text = clip(mask(command.command[:_COMMAND_MASKED]), _COMMAND_LENGTH)
    if command.failed:
        return Row(RowKind.FACT, text, "FAILED", Tone.BAD, error=command.error())
    if command.failed is None:
        return Row(RowKind.FACT, text, "no result", Tone.DOUBTFUL)
    return Row(RowKind.FACT, text)


class Composer:
    def __init__(self, recovery: Recovery) -> None:
        self.recovery = recovery
        self.chat, self.record = recovery.chat, recovery.record
        # Masked once, since a briefing is composed many times in the search for one that fits.
        self.texts = [mask(instruction.text) for instruction in self.record.instructions]
        self.last = self.record.last_instruction()
        self.last_text = mask(self.last.text) if self.last else ""
        self.replies = [mask(reply).strip() for reply in self.record.replies]
        self.full_command = f"`holdover recover {self.chat.session} --full`"
        self.facts = self._facts()
        self._after_instructions = cache(self._what_it_did)
        self._path = cache(self._masked_path)

    def _what_it_did(self, room: Room) -> list[ReportSection]:
        return [
            self._edited_files(room),
            self._shell_files(room),
            self._commands(room),
            self._replies(room),
            self._last_instruction(room),
        ]

    def report(self, room: Room) -> Report:
        # Most of the search changes only the room for instructions, so the rest is composed once.
        rest = self._after_instructions(room._replace(instructions=ALL, instruction_length=ALL))
        sections = [*self._inherited(room), self._instructions(room), *rest]
        return Report(
            warning=_WARNINGS[self.recovery.live],
            title=self.chat.title or self.chat.session,
            facts=self.facts,
            sections=[section for section in sections if section.rows],
        )

    def _facts(self) -> list[Row]:
        recovery, chat, record = self.recovery, self.chat, self.record
        facts: list[Row] = []

        def state(label: str, text: str, tone: Tone = Tone.PLAIN) -> None:
            facts.append(Row(RowKind.FACT, text, label, tone))

        model = chat.model or "model unknown"
        state("Session", f"{chat.session} ({chat.agent}, {model}, {size(chat.tokens)} tokens)")
        if chat.project:
            state("Project", chat.project)
        elif not chat.cwd or os.path.isdir(chat.cwd):
            state("Folder", paths.short(chat.cwd) or "unknown")
        else:
            state("Folder", f"{paths.short(chat.cwd)} (not on this machine)", Tone.DOUBTFUL)
        state("Last active", times.local(times.read(record.last_active)))
        state("How it ended", recovery.ended, Tone.BAD if chat.cut_short or recovery.killed else Tone.PLAIN)
        if failures := record.failed_attempts():
            often = count(failures, "time")
            state("", f"Since the last instruction, a tool call or request failed {often}", Tone.BAD)
        if not recovery.is_casual:
            uncommitted = "unknown" if recovery.uncommitted is None else count(recovery.uncommitted, "file")
            state("Uncommitted work now", uncommitted)
        if record.damaged:
            state("Damage", f"{count(record.damaged, 'line')} of the record could not be read", Tone.DOUBTFUL)
        for gap in record.gaps:
            state("Gap", gap, Tone.DOUBTFUL)
        return facts

    def _inherited(self, room: Room) -> list[ReportSection]:
        inherited = self.recovery.inherited

        def section(title: str, texts: list[str]) -> ReportSection:
            rows = [Row(RowKind.FACT, _shortened(text, room.note_length)) for text in texts[: room.notes]]
            return ReportSection(title, _with_the_rest_counted(rows, len(texts)))

        still_open = [f"{entry.kind}: {entry.text}" for entry in inherited.still_open]
        return [
            section("Rules in force", inherited.rules),
            section("The task that it had loaded", [inherited.task] if inherited.task else []),
            section("Still open, from its notes and the saves before it", still_open),
        ]

    def _instruction_row(self, index: int, room: Room) -> Row:
        instruction, text = self.record.instructions[index], self.texts[index]
        if instruction is self.last and len(text) > _SHORT_ENOUGH_TO_REPEAT:
            text = "(the last instruction, below)"
        else:
            text = _shortened(text, room.instruction_length)
        remarks, tone = [clip(how_given(instruction), _REMARK_LENGTH)], Tone.PLAIN
        if instruction.abandoned:
            remarks.append("abandoned by a rewind")
            tone = Tone.FADED
        return Row(RowKind.INSTRUCTION, text, str(index + 1), tone, remark="; ".join(filter(None, remarks)))

    def _instructions(self, room: Room) -> ReportSection:
        total = len(self.texts)
        # If some must go, a third of the room is for the first ones and the rest for the latest.
        gap_start = min(room.instructions // 3, total)
        gap_end = gap_start + max(total - room.instructions, 0)
        rows = [self._instruction_row(index, room) for index in range(gap_start)]
        if gap_end > gap_start:
            gap = (
                f"[Instructions {gap_start + 1} to {gap_end} are left out: {self.full_command} prints them.]"
            )
            rows.append(Row(RowKind.NOTICE, gap))
        rows += [self._instruction_row(index, room) for index in range(gap_end, total)]
        if room.instruction_length < ALL:
            cuts = f"Long instructions are cut where marked; {self.full_command} prints them whole."
            rows.append(Row(RowKind.NOTICE, cuts))
        return ReportSection(f"What the person asked, in order ({total})", rows)

    def _masked_path(self, path: str) -> str:
        return mask(relative(path, self.chat.cwd))[-_PATH_LENGTH:]

    def _edited_files(self, room: Room) -> ReportSection:
        states = self.recovery.files
        worst_first = [(path, state) for state in FileState for path in states if states[path] is state]
        rows = [
            Row(RowKind.FACT, self._path(path), state, _FILE_TONES[state])
            for path, state in worst_first[: room.files]
        ]
        tally = Counter(states.values())
        summary = ", ".join(f"{state} {tally[state]}" for state in FileState if tally[state])
        title = f"True now: the files that it changed, checked on disk ({summary})"
        return ReportSection(title, _with_the_rest_counted(rows, len(states)))

    def _shell_files(self, room: Room) -> ReportSection:
        changed = [] if self.recovery.is_casual else self.recovery.shell_files
        rows = [Row(RowKind.FACT, self._path(path)) for path in changed[: room.files]]
        title = (
            f"Also uncommitted: changed through its shell, or by someone else since it began ({len(changed)})"
        )
        return ReportSection(title, _with_the_rest_counted(rows, len(changed)))

    def _commands(self, room: Room) -> ReportSection:
        commands = self.record.commands
        troubled = [index for index, command in enumerate(commands) if command.failed is not False]
        # Half of the room is for the latest that went wrong, and the rest for the latest of all.
        shown = set(troubled[-(room.commands // 2 + 1) :])
        shown.update(range(max(len(commands) - room.commands + len(shown), 0), len(commands)))
        rows = [_command_row(commands[index], room) for index in sorted(shown)]
        if len(rows) < len(commands):
            earlier = f"… and {len(commands) - len(rows)} earlier (--full)"
            rows.insert(0, Row(RowKind.FACT, earlier, tone=Tone.FADED))
        failed = sum(command.failed is True for command in commands)
        return ReportSection(f"Commands that it ran ({len(commands)}; {failed} failed)", rows)

    def _replies(self, room: Room) -> ReportSection:
        rows = [
            Row(RowKind.REPLY, _shortened(text, room.reply_length)) for text in self.replies[-room.replies :]
        ]
        if self.recovery.is_casual:
            return ReportSection("What it said last", rows)
        return ReportSection("What it said last (its claims, not checked)", rows)

    def _last_instruction(self, room: Room) -> ReportSection:
        rows = []
        if self.last and self.last.question:
            rows.append(Row(RowKind.NOTICE, f"It is the {clip(how_given(self.last), _REMARK_LENGTH)}:"))
        if _is_too_long(self.last_text, room.last_instruction_length):
            rows.append(
                Row(RowKind.NOTICE, f"It is too long for this form; {self.full_command} prints it whole.")
            )
        if self.last_text:
            rows.append(Row(RowKind.VERBATIM, _shortened(self.last_text, room.last_instruction_length)))
        noun = "message" if self.recovery.is_casual else "instruction"
        return ReportSection(f"Last {noun}, word for word", rows)
