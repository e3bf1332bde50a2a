"""What a chat's edits say that a file now holds."""

import os
import zlib

MAX_PIECES = 12
MAX_KEPT = 200_000
MAX_CHECKED = 50 << 20


class Expected:
    """The whole text while it is known; after that, the latest pieces that were written into it."""

    __slots__ = ("at", "deleted", "pieces", "whole")

    def __init__(self) -> None:
        self.at = ""
        self.deleted = False
        self.whole: bytes | None = None
        self.pieces: list[str] = []

    def write(self, text: str) -> None:
        # Thousands of files may have been written, so only small ones are held as they are.
        data = text.encode()
        self.deleted, self.pieces = False, []
        self.whole = b"=" + data if len(data) < MAX_KEPT else b"z" + zlib.compress(data, 1)

    def text(self) -> str | None:
        if self.whole is None:
            return None
        return (self.whole[1:] if self.whole[:1] == b"=" else zlib.decompress(self.whole[1:])).decode()

    def edit(self, old: str, new: str, everywhere: bool = False) -> None:
        text = self.text()
        if text is not None and old and old in text:
            return self.write(text.replace(old, new, -1 if everywhere else 1))
        # An earlier piece that this edit may have reached proves nothing any more.
        first, last = old.strip().partition("\n")[0], old.strip().rpartition("\n")[2]
        kept = [
            piece
            for piece in self.pieces[1 - MAX_PIECES :]
            if first not in piece and last not in piece and piece not in old
        ]
        self.seen([*kept, new])
        return None

    def seen(self, pieces: list[str]) -> None:
        self.deleted, self.whole = False, None
        self.pieces = [piece for piece in pieces if piece.strip()]

    def state(self, path: str) -> str:
        if not os.path.lexists(path):
            return "matches" if self.deleted else "missing"
        if self.deleted:
            return "differs"
        whole = self.text()
        if (whole is None and not self.pieces) or not os.path.isfile(path):
            return "unknown"
        try:
            with open(path, encoding="utf-8-sig", errors="replace") as file:
                actual = file.read(MAX_CHECKED)
        except OSError:
            return "unknown"
        if whole is not None:
            same = actual == whole.removeprefix("\ufeff").replace("\r\n", "\n")
        else:
            same = all(piece.replace("\r\n", "\n").strip() in actual for piece in self.pieces)
        return "matches" if same else "unknown" if len(actual) == MAX_CHECKED else "differs"
