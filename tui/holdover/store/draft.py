"""A change in the making. Flows write into one; it is then previewed, or committed under the lock."""

import os

from holdover.store import files
from holdover.store.board import require_known_format
from holdover.store.index import Index
from holdover.store.journal import Removed, Write
from holdover.text.markdown.document import Document


class Draft:
    def __init__(self, known: Index) -> None:
        self.index = known
        self.before: dict[str, Document | None] = {}
        self.after: dict[str, Document | None] = {}
        self.summary = ""
        self.undoes = 0

    def read(self, path: str) -> Document | None:
        if path in self.after:
            return self.after[path]
        if path not in self.before:
            self.before[path] = self.index.document(path)
            require_known_format(path, self.before[path] or Document())
        return self.before[path]

    def write(self, path: str, document: Document | None) -> None:
        """Files are replaced in the order of their first write: put what gains text before what loses it."""
        self.read(path)
        self.after[path] = document

    def changed(self) -> list[str]:
        def text(document: Document | None) -> str | None:
            return None if document is None else document.text

        return [path for path, after in self.after.items() if text(after) != text(self.before[path])]

    def writes(self) -> list[Write]:
        pairs = [(path, self.before[path], self.after[path]) for path in self.changed()]
        return [Write(files.resolve(path), old and old.text, new and new.text) for path, old, new in pairs]

    def removed(self) -> list[Removed]:
        """Entries that this change takes out of one file and puts into no other."""
        gone: list[Removed] = []
        arrived: list[str] = []
        for path in self.changed():
            old, new = self.before[path] or Document(), self.after[path] or Document()
            old_keys, new_keys = old.entry_keys(), new.entry_keys()
            stayed = set(old_keys) & set(new_keys)
            real = os.path.realpath(path)
            gone += [
                Removed(real, e.time, e.kind, e.text)
                for e, k in zip(old.entries, old_keys, strict=True)
                if k not in stayed
            ]
            arrived += [
                found.words for found, key in zip(new.entries, new_keys, strict=True) if key not in stayed
            ]
        everything = " ".join(" ".join(arrived).split())
        return [found for found in gone if " ".join(found.text.split()) not in everything]
