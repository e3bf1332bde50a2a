"""Rebuilds each side's whole file from one with conflict marks, so that a hunk may span headings."""

from enum import StrEnum
from typing import NamedTuple

from holdover.problems import Problem
from holdover.text.markdown import lines
from holdover.text.markdown.document import Conflict, Document, parse


class Pick(StrEnum):
    OURS = "ours"  # the upper side of the marks
    THEIRS = "theirs"
    BOTH = "both"


class Sides(NamedTuple):
    ours: Document
    theirs: Document
    base: Document | None  # what both started from, which only diff3 marks give
    labels: dict[Pick, str]  # git's names for the two, such as HEAD and a branch


class _Hunk(NamedTuple):
    ours: list[str]
    theirs: list[str]
    base: list[str] | None
    labels: dict[Pick, str]


def _hunk(document: Document, rows: list[str], conflict: Conflict) -> _Hunk:
    inside = rows[conflict.start : conflict.end]
    width = len(inside[0].split()[0])

    def marks(sign: str) -> list[int]:
        return [number for number, row in enumerate(inside) if row.partition(" ")[0] == sign * width]

    last = len(inside) - 1
    base_marks, dividers = marks("|"), marks("=")
    is_whole = marks("<") == [0] and marks(">") == [last] and len(dividers) == 1
    if not is_whole or len(base_marks) > 1 or base_marks > dividers:
        line = document.line_number(conflict.start)
        raise Problem(
            f"the conflict marks from line {line} are incomplete or nested; settle those in an editor"
        )
    (divider,) = dividers
    labels = {Pick.OURS: inside[0][width:].strip(), Pick.THEIRS: inside[last][width:].strip()}
    theirs = inside[divider + 1 : last]
    if not base_marks:
        return _Hunk(inside[1:divider], theirs, base=None, labels=labels)
    (base_mark,) = base_marks
    return _Hunk(inside[1:base_mark], theirs, base=inside[base_mark + 1 : divider], labels=labels)


def sides_of(document: Document) -> Sides:
    rows = lines.bare_rows(document.body)
    hunks = [_hunk(document, rows, conflict) for conflict in document.conflicts]

    def version(contents: list[list[str]]) -> Document:
        edits = [(*conflict, content) for conflict, content in zip(document.conflicts, contents, strict=True)]
        return parse(document.head + lines.splice(document.body, edits, document.line_end), earlier=document)

    bases = [hunk.base for hunk in hunks if hunk.base is not None]
    return Sides(
        ours=version([hunk.ours for hunk in hunks]),
        theirs=version([hunk.theirs for hunk in hunks]),
        base=version(bases) if len(bases) == len(hunks) else None,
        labels=hunks[0].labels,
    )
