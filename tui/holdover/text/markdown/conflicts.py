"""Finds the marks that git leaves where two branches changed the same lines."""

from collections.abc import Container

from holdover.text.markdown.parts import Conflict

_OPENS = "<<<<<<<"
_DIVIDES = ("=======", "|||||||")
_CLOSES = ">>>>>>>"


def _is_mark(row: str, mark: str) -> bool:
    """git can be set to write longer marks, and it puts a branch's name after a space."""
    return row.startswith(mark) and not row.lstrip(mark[0])[:1].strip()


def mark_lines(rows: list[str]) -> list[int]:
    """Lines that look like conflict marks. Outside a conflict, a row of `=` underlines a heading."""
    marks = []
    is_open = False
    for number, row in enumerate(rows):
        if _is_mark(row, _OPENS):
            is_open = True
            marks.append(number)
        elif is_open and any(_is_mark(row, mark) for mark in (*_DIVIDES, _CLOSES)):
            is_open = not _is_mark(row, _CLOSES)
            marks.append(number)
    return marks


def find(rows: list[str], marks: list[int], code: Container[int]) -> list[Conflict]:
    """A conflict that opens inside code is an example. One that is never closed runs to the end."""
    conflicts = []
    start = None
    for number in marks:
        if start is None and _is_mark(rows[number], _OPENS) and number not in code:
            start = number
        elif start is not None and _is_mark(rows[number], _CLOSES):
            conflicts.append(Conflict(start, number + 1))
            start = None
    if start is not None:
        conflicts.append(Conflict(start, len(rows)))
    return conflicts
