"""The one record type that every client's reader fills."""

import os
from collections import deque
from collections.abc import Iterable
from typing import Any, ClassVar

import msgspec

from holdover.agents import jsonl
from holdover.agents.expected import Expected

REPLIES_KEPT = 3
TAIL = 1 << 14

WAITING = "stopped before the last instruction was answered"
IN_TOOL = "stopped in the middle of a tool call"
ANSWERED = "the last instruction was answered"
INTERRUPTED = "the person interrupted it"
FAILED = "the model's service failed"


class Instruction(msgspec.Struct):
    text: str
    at: str
    note: str = ""  # how it was given, if not as a prompt
    abandoned: bool = False
    housekeeping: bool = False  # addressed to the client, as /rename and !ls are
    failures_before: int = 0


class Command(msgspec.Struct, gc=False):
    command: str
    failed: bool | None = None  # None: no result was recorded


class Record:
    def __init__(self, agent: str, path: str) -> None:
        self.agent, self.path = agent, path
        self.session = self.cwd = self.model = self.title = self.given_title = ""
        self.last_active = ""  # ISO 8601 in UTC, which sorts as text
        self.tokens = self.failures = self.damaged = 0
        self.ending = ""
        self.closed = False  # the client wrote its farewell
        self.instructions: list[Instruction] = []
        self.commands: list[Command] = []
        self.files: dict[str, Expected] = {}
        self.replies: deque[str] = deque(maxlen=REPLIES_KEPT)
        self.gaps: list[str] = []  # parts that could not be read

    @property
    def cut_short(self) -> bool:
        unfinished = self.ending in (WAITING, IN_TOOL) and not self.closed
        return unfinished or self.ending.startswith(FAILED)

    def spoken(self) -> list[Instruction]:
        return [found for found in self.instructions if not found.housekeeping and not found.abandoned]

    def last_instruction(self) -> Instruction | None:
        return next(reversed(self.spoken() or self.instructions), None)

    def failed_attempts(self) -> int:
        """Failures since the last instruction was first given: people repeat it after an outage."""
        spoken = self.spoken()
        while len(spoken) > 1 and spoken[-2].text == spoken[-1].text:
            spoken.pop()
        return self.failures - spoken[-1].failures_before if spoken else 0


class Reader:
    """Feeds lines to `take`. With `deep` off, it skips tools and keeps every reply, for lists and search."""

    decoder: ClassVar[jsonl.Decoder[Any]]

    def __init__(self, agent: str, path: str, deep: bool) -> None:
        self.record = Record(agent, path)
        self.deep = deep
        if not deep:
            self.record.replies = deque()

    def take(self, line: Any) -> None:
        raise NotImplementedError

    def finish(self) -> Record:
        return self.record

    def feed(self, lines: Iterable[bytes]) -> None:
        decode, take = self.decoder.strict, self.take
        for line in lines:
            try:
                parsed = decode(line)
            except jsonl.UNREADABLE:
                if (parsed := self.decoder.part(line)) is None:
                    self.record.damaged += self.is_damage(line)
                    continue
            take(parsed)

    def is_damage(self, line: bytes) -> bool:
        return bool(line.strip())

    def read(self) -> Record:
        self.feed(jsonl.lines(self.record.path))
        return self.finish()

    def skim(self) -> Record:
        """Enough for a row in a list: the start up to the first prompt, and the end back to a real reply."""
        record = self.record
        if record.path.endswith(".zst"):
            return self.read()
        left = os.path.getsize(record.path)
        with open(record.path, "rb", TAIL) as file:
            while left > 0 and not (record.cwd and self.has_a_title(file.tell())):
                batch = file.readlines(1024)
                self.feed(batch)
                left -= sum(map(len, batch)) or left
        early, record.tokens, length = record.tokens, 0, TAIL
        while left > 0:
            # A longer tail replays the shorter one, and ends on the same last word.
            self.forget()
            self.feed(jsonl.last_lines(record.path, min(length, left + 1)))
            if record.tokens or length > min(left, jsonl.MAX_LINE // 4):
                break
            length *= 4
        record.tokens = record.tokens or early
        return self.finish()

    def has_a_title(self, position: int) -> bool:
        """A command such as /init makes a poor title, so a little more is read for a real prompt."""
        return any(found.text[0] != "/" or position > 16 * TAIL for found in self.record.spoken())

    def forget(self) -> None:
        """Drops what would make a line that is read again look like a replay."""

    def instruct(self, text: str, at: str, note: str = "", housekeeping: bool = False) -> None:
        record = self.record
        record.instructions.append(Instruction(text, at, note, False, housekeeping, record.failures))
        if not housekeeping:
            record.ending, record.closed = WAITING, False

    def fail(self, message: str) -> None:
        self.record.failures += 1
        self.record.ending = f"{FAILED}: {message[:160]}"

    def changed(self, path: str, at: str) -> Expected:
        files = self.record.files
        path = os.path.join(self.record.cwd, path)
        expected = files.get(path) or files.setdefault(path, Expected())
        expected.at = at
        return expected
