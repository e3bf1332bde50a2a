"""What a chat's edits say that a file now holds."""

import os
import zlib
from enum import StrEnum

MAX_PIECES = 12
COMPRESSED_FROM = 200_000
MAX_CHECKED = 50 << 20


class FileState(StrEnum):
    """How a file on disk compares with what a chat wrote, worst first."""

    MISSING = "missing"
    DIFFERS = "differs"
    UNKNOWN = "unknown"
    MATCHES = "matches"


class Expected:
    """The whole text while it is known; after that, the latest pieces that were written into it."""

    __slots__ = ("_is_compressed", "_whole", "at", "deleted", "pieces")

    def __init__(self) -> None:
        self.at = ""
        self.deleted = False
        self.pieces: list[str] = []
        self._whole: bytes | None = None
        self._is_compressed = False

    def write(self, text: str) -> None:
        # Thousands of files may have been written, so only small ones are held as they are.
        data = text.encode()
        self.deleted, self.pieces = False, []
        self._is_compressed = len(data) >= COMPRESSED_FROM
        self._whole = zlib.compress(data, level=1) if self._is_compressed else data

    def text(self) -> str | None:
        if self._whole is None:
            return None
        data = zlib.decompress(self._whole) if self._is_compressed else self._whole
        return data.decode()

    def edit(self, old: str, new: str, *, everywhere: bool = False) -> None:
        text = self.text()
        if text is not None and old and old in text:
            self.write(text.replace(old, new) if everywhere else text.replace(old, new, 1))
            return
        # An earlier piece that this edit may have reached proves nothing any more.
        first, last = old.strip().partition("\n")[0], old.strip().rpartition("\n")[2]
        untouched = [
            piece
            for piece in self.pieces[1 - MAX_PIECES :]
            if first not in piece and last not in piece and piece not in old
        ]
        self.seen([*untouched, new])

    def seen(self, pieces: list[str]) -> None:
        self.deleted, self._whole = False, None
        self.pieces = [piece for piece in pieces if piece.strip()]

    def allow_for(self, earlier: "Expected") -> None:
        """Keeps only what still holds, given that a subagent changed the file before our last edit."""
        whole = self.text()
        if whole is not None and earlier.text() != whole:
            self.seen([])
        else:
            self.pieces = self.pieces[-1:]

    def state(self, path: str) -> FileState:
        if not os.path.lexists(path):
            return FileState.MATCHES if self.deleted else FileState.MISSING
        if self.deleted:
            return FileState.DIFFERS
        if (self._whole is None and not self.pieces) or not os.path.isfile(path):
            return FileState.UNKNOWN
        try:
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                actual = file.read(MAX_CHECKED)
        except OSError:
            return FileState.UNKNOWN
        if self._is_met_by(actual):
            return FileState.MATCHES
        return FileState.UNKNOWN if len(actual) == MAX_CHECKED else FileState.DIFFERS

    def _is_met_by(self, actual: str) -> bool:
        whole = self.text()
        if whole is not None:
            return actual == whole.removeprefix("\ufeff").replace("\r\n", "\n")
        return all(piece.replace("\r\n", "\n").strip() in actual for piece in self.pieces)
