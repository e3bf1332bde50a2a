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
    divider = None  # the last row of `=` outside a conflict
    for number, row in enumerate(rows):
        if _is_mark(row, _OPENS):
            is_open, divider = True, None
            marks.append(number)
        elif is_open and any(_is_mark(row, mark) for mark in (*_DIVIDES, _CLOSES)):
            is_open = not _is_mark(row, _CLOSES)
            marks.append(number)
        elif row.rstrip() == _DIVIDES[0]:
            divider = number
        elif divider is not None and _is_mark(row, _CLOSES):
            # These were left behind by someone who began to settle a conflict by hand.
            marks += [divider, number]
            divider = None
    return marks


def _start_of_run(rows: list[str], number: int, earliest: int) -> int:
    while number > earliest and rows[number - 1].strip() and not rows[number - 1].startswith("#"):
        number -= 1
    return number


def find(rows: list[str], marks: list[int], code: Container[int]) -> list[Conflict]:
    """A conflict whose marks all lie inside code is an example.

    One that is never closed runs to the end, and one that is never opened runs from the blank line above it.
    """
    conflicts: list[Conflict] = []
    start = None
    is_real = False
    for number in marks:
        if _is_mark(rows[number], _OPENS) and not is_real:
            start = number
        elif start is None:
            start = _start_of_run(rows, number, earliest=conflicts[-1].end if conflicts else 0)
        is_real = is_real or number not in code
        if _is_mark(rows[number], _CLOSES):
            if is_real and start is not None:
                conflicts.append(Conflict(start, number + 1))
            start, is_real = None, False
    if is_real and start is not None:
        conflicts.append(Conflict(start, len(rows)))
    return conflicts
