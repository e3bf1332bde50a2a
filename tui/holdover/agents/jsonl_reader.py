"""The reader for clients that write one JSON object to a line."""

import os
from collections.abc import Iterable
from itertools import islice
from typing import Any, ClassVar

from holdover.agents import jsonl
from holdover.agents.reader import Reader
from holdover.agents.record import Record

FIRST_TAIL = 1 << 14
LONGEST_TAIL = jsonl.MAX_LINE // 4
HEAD_STEP = 1024
# How far to look for a real prompt, when the first was a command such as /init.
TITLE_SEARCH = 1 << 18
LINES_TO_RECOGNISE = 50


class LinesReader(Reader):
    """Decodes each line with `decoder`, and hands it to `take`."""

    decoder: ClassVar[jsonl.Decoder[Any]]

    @classmethod
    def is_ours(cls, line: Any) -> bool:
        """Whether only this client writes such a line."""
        return False

    def take(self, line: Any) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        """Drops what would make a line that is read again look like a replay."""

    def take_unreadable(self, line: bytes) -> None:
        if line.strip():
            self.record.damaged += 1

    @classmethod
    def recognises(cls, path: str) -> bool:
        start = map(cls.decoder.part, islice(jsonl.lines(path), LINES_TO_RECOGNISE))
        return any(line is not None and cls.is_ours(line) for line in start)

    def feed(self, lines: Iterable[bytes]) -> None:
        decode, take = self.decoder.strict, self.take
        for line in lines:
            try:
                parsed = decode(line)
            except jsonl.UNREADABLE:
                parsed = self.decoder.part(line)
                if parsed is None:
                    self.take_unreadable(line)
                    continue
            take(parsed)

    def read(self) -> Record:
        self.feed(jsonl.lines(self.record.path))
        return self.finish()

    def skim(self) -> Record:
        """Reads the start up to the first prompt, and the end back to a real reply."""
        if not self.record.path.endswith(".jsonl"):
            return self.read()
        unread = self._read_head()
        tokens_at_start, self.record.tokens = self.record.tokens, 0
        self._read_tail(unread)
        self.record.tokens = self.record.tokens or tokens_at_start
        return self.finish()

    def _read_head(self) -> int:
        """Returns how many bytes are left."""
        unread = os.path.getsize(self.record.path)
        with open(self.record.path, "rb", FIRST_TAIL) as file:
            while unread > 0 and not self._has_folder_and_title(file.tell()):
                batch = file.readlines(HEAD_STEP)
                if not batch:
                    return 0
                self.feed(batch)
                unread -= sum(map(len, batch))
        return unread

    def _has_folder_and_title(self, position: int) -> bool:
        record = self.record
        if not record.cwd:
            return False
        if record.subagent_of:
            return True
        return any(position > TITLE_SEARCH or not said.text.startswith("/") for said in record.spoken())

    def _read_tail(self, unread: int) -> None:
        length = FIRST_TAIL
        while unread > 0:
            # A longer tail replays the shorter one, and ends on the same last word.
            self.forget()
            self.feed(jsonl.last_lines(self.record.path, min(length, unread + 1)))
            if self.record.tokens or length > min(unread, LONGEST_TAIL):
                return
            length *= 4
