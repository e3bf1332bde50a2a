"""Finds the marks that git leaves where two branches changed the same lines."""

import re
from collections.abc import Container

from holdover.text.markdown.parts import Conflict

_OPENS = re.compile(r"<{7,}(?: |$)")
_DIVIDES = re.compile(r"={7,}\s*$|\|{7,}(?: |$)")
_CLOSES = re.compile(r">{7,}(?: |$)")


def mark_lines(rows: list[str]) -> list[int]:
    """Lines that look like conflict marks. Outside a conflict, a row of `=` underlines a heading."""
    marks = []
    is_open = False
    for number, row in enumerate(rows):
        if _OPENS.match(row):
            is_open = True
            marks.append(number)
        elif is_open and (_DIVIDES.match(row) or _CLOSES.match(row)):
            is_open = not _CLOSES.match(row)
            marks.append(number)
    return marks


def find(rows: list[str], marks: list[int], code: Container[int]) -> list[Conflict]:
    """A conflict that opens inside code is an example. One that is never closed runs to the end."""
    conflicts = []
    start = None
    for number in marks:
        if start is None and _OPENS.match(rows[number]) and number not in code:
            start = number
        elif start is not None and _CLOSES.match(rows[number]):
            conflicts.append(Conflict(start, number + 1))
            start = None
    if start is not None:
        conflicts.append(Conflict(start, len(rows)))
    return conflicts
