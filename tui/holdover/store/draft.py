"""A change in the making. Flows write into one; it is then previewed, or committed under the lock."""

import os

from holdover.store import files
from holdover.store.board import Board, require_known_format
from holdover.store.index import Index
from holdover.store.journal import Folded, Removed, Write
from holdover.text.markdown.document import Document, Entry


def _text(document: Document | None) -> str | None:
    return None if document is None else document.text


def only_in(document: Document, other: Document) -> list[Entry]:
    """The entries of `document` that `other` lacks."""
    shared = set(other.entry_keys())
    keyed = zip(document.entry_keys(), document.entries, strict=True)
    return [entry for key, entry in keyed if key not in shared]


class Draft:
    def __init__(self, known: Index) -> None:
        self.index = known
        self.before: dict[str, Document | None] = {}
        self.after: dict[str, Document | None] = {}
        self.summary = ""
        self.undoes = 0  # the number of the change that this one takes back
        self.folded: list[Folded] = []

    def read(self, path: str) -> Document | None:
        if path in self.after:
            return self.after[path]
        if path not in self.before:
            self.before[path] = self.index.document(path)
            require_known_format(path, self.before[path] or Document())
        return self.before[path]

    def current(self, board: Board) -> Board:
        """The board as this draft has it: read afresh, with what has been written so far."""
        return board.holding(self.read(board.path) or board.document)

    def write(self, path: str, document: Document | None) -> None:
        """Files are replaced in the order of their first write: put what gains text before what loses it."""
        self.read(path)
        self.after[path] = document

    def changed(self) -> list[str]:
        return [path for path, after in self.after.items() if _text(after) != _text(self.before[path])]

    def writes(self) -> list[Write]:
        return [
            Write(files.resolve(path), _text(self.before[path]), _text(self.after[path]))
            for path in self.changed()
        ]

    def removed(self) -> list[Removed]:
        """Entries that this change takes out of one file and puts into no other."""
        gone: list[Removed] = []
        arrived: list[str] = []
        for path in self.changed():
            old, new = self.before[path] or Document(), self.after[path] or Document()
            real = os.path.realpath(path)
            gone += [Removed(real, entry.time, entry.kind, entry.text) for entry in only_in(old, new)]
            arrived += [entry.words for entry in only_in(new, old)]
        everything = " ".join(" ".join(arrived).split())
        # Done drops the full stop of each entry that it joins to another.
        return [entry for entry in gone if " ".join(entry.text.split()).removesuffix(".") not in everything]
