"""The line that tells a clone how far a block has come: `Finished: 2027-01-04 at 3f786850e3 on main`."""

import re
from typing import NamedTuple

from holdover.text.markdown import lines
from holdover.text.markdown.document import Document, edited

_STAMP = r"(Finished|Checked): (\d{4}-\d\d-\d\d)(?: at ([0-9a-f]{7,64}))?(?: on (\S+))?\s*"


class Stamp(NamedTuple):
    is_finished: bool  # or else its checks have passed, and a person has yet to sign off
    day: str
    commit: str
    branch: str
    row: int = 0  # where it was read

    @property
    def line(self) -> str:
        words = ["Finished:" if self.is_finished else "Checked:", self.day]
        if self.commit:
            words += ["at", self.commit]
        if self.branch:
            words += ["on", self.branch]
        return " ".join(words)


def read(row: str, number: int) -> Stamp | None:
    match = re.fullmatch(_STAMP, row)
    if not match:
        return None
    word, day, commit, branch = match.groups("")
    return Stamp(word == "Finished", day, commit, branch, number)


def _is_blank(document: Document, number: int) -> bool:
    """True past the end too."""
    return not "".join(lines.split(document.body)[number : number + 1]).strip()


def inserted(document: Document, row: int, stamp: Stamp) -> Document:
    """As a paragraph of its own, so that it joins nothing below it."""
    rows = ["", stamp.line]
    if not _is_blank(document, row):
        rows.append("")
    return edited(document, [(row, row, rows)])


def replaced(document: Document, old: Stamp, new: Stamp) -> Document:
    return edited(document, [(old.row, old.row + 1, [new.line])])


def removed(document: Document, stamp: Stamp) -> Document:
    stands_alone = _is_blank(document, stamp.row - 1) and _is_blank(document, stamp.row + 1)
    start = stamp.row - 1 if stands_alone else stamp.row
    return edited(document, [(start, stamp.row + 1, [])])
