"""Finds copies of entries that are to be forgotten, and takes them out of the journal for good."""

import re
from collections.abc import Iterable

from holdover.store.journal import Change, Journal

FORGOTTEN = "(forgotten)"
_TELLING = 3  # words; fewer may well stand in an unrelated sentence
_JOINTS = r" · |; |: |\n\s*- "  # where a fold joins entries to each other, or to a date or a label


def _pattern(text: str) -> str:
    words = r"\s+".join(map(re.escape, text.removesuffix(".").split() or [text]))
    return rf"(?<![A-Za-z0-9]){words}(?![A-Za-z0-9])"


class Texts:
    """Finds entries again in other text, whatever indent they have there, but never inside a longer word."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = {text for text in texts if text.strip()}
        self._first_lines = {text: text.strip().partition("\n")[0].removesuffix(".") for text in self.texts}

    def within(self, other: str) -> list[str]:
        likely = (text for text, first_line in self._first_lines.items() if first_line in other)
        return [text for text in likely if re.search(_pattern(text), other)]

    def blanked(self, other: str) -> str:
        """Without each entry that is surely a copy: one of several words, or one that stands by itself."""
        for text in sorted(self.within(other), key=len, reverse=True):
            if len(text.split()) >= _TELLING:
                other = re.sub(_pattern(text), FORGOTTEN, other)
            else:
                alone = (
                    rf"(?m)((?:^[\s>*-]*(?:\d+\. )?|{_JOINTS})[“\"]?){_pattern(text)}(?=\.?[”\"]?(?:$|; ))"
                )
                other = re.sub(alone, rf"\1{FORGOTTEN}", other)
        return other

    def begin_with(self, quotation: str) -> bool:
        start = " ".join(quotation.strip("“”…").split())
        return bool(start) and any(" ".join(text.split()).startswith(start) for text in self.texts)


def scrub(journal: Journal, changes: list[Change], forgotten: Texts) -> int:
    """Erases each copy in these changes. Returns how many of them can no longer be undone.

    Such a change keeps the other entries that it removed: the journal may be the only place that has them.
    """
    spoilt = 0
    with journal.open() as database:
        for change in changes:
            key = (change.id,)
            snapshots = database.execute("SELECT before, after FROM files WHERE change = ?", key).fetchall()
            is_spoilt = any(forgotten.within(text) for pair in snapshots for text in pair if text)
            if is_spoilt:
                database.execute("DELETE FROM files WHERE change = ?", key)
                spoilt += 1
            for table in ("removed", "folded"):
                rows = database.execute(f"SELECT rowid, text FROM {table} WHERE change = ?", key).fetchall()
                for row, text in rows:
                    if text in forgotten.texts:
                        database.execute(f"DELETE FROM {table} WHERE rowid = ?", (row,))
                    elif (blanked := forgotten.blanked(text)) != text:
                        database.execute(f"UPDATE {table} SET text = ? WHERE rowid = ?", (blanked, row))
            # A summary may quote the start of an entry: in quotation marks, or after a save's session.
            quoted = (change.summary, change.summary.partition(": ")[2])
            if (is_spoilt and "“" in change.summary) or any(map(forgotten.begin_with, quoted)):
                database.execute("UPDATE changes SET summary = ? WHERE id = ?", (FORGOTTEN, change.id))
    with journal.open() as database:
        database.execute("VACUUM")
    return spoilt
