"""Which lines of a list are in view, when rows differ in height and only those in view are measured."""

from bisect import bisect_right
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

_GUESSED_HEIGHT = 2
_CONTEXT_LINES = 2  # stay in view above and below the cursor


class Position(NamedTuple):
    row: int = 0
    line: int = 0  # within the row


class Viewport:
    def __init__(self, measure: Callable[[int], int]) -> None:
        self.measure = measure
        self.top = Position()
        self.heights: list[int] = []  # as last measured, or guessed; only the scrollbar relies on a guess

    def resize(self, rows: int) -> None:
        self.heights = self.heights[:rows] + [_GUESSED_HEIGHT] * (rows - len(self.heights))
        if self.top.row >= rows:
            self.top = Position(max(rows - 1, 0))

    def height_of(self, row: int) -> int:
        self.heights[row] = self.measure(row)
        return self.heights[row]

    def total_lines(self) -> int:
        return sum(self.heights)

    def lines_above(self) -> int:
        return sum(self.heights[: self.top.row]) + self.top.line

    def shifted(self, position: Position, lines: int) -> Position:
        row, line = position.row, position.line + lines
        while line < 0 < row:
            row -= 1
            line += self.height_of(row)
        while row < len(self.heights) - 1 and line >= self.height_of(row):
            line -= self.heights[row]
            row += 1
        return Position(row, max(line, 0))

    def scroll_by(self, lines: int) -> None:
        self.top = self.shifted(self.top, lines)

    def jump_to(self, lines_above: int) -> None:
        """Goes by the guessed heights, and so measures none of the rows that it passes."""
        starts = list(accumulate(self.heights[:-1], initial=0))
        row = bisect_right(starts, lines_above) - 1
        self.top = self.shifted(Position(row), lines_above - starts[row])

    def jump_to_end(self) -> None:
        if self.heights:
            last = len(self.heights) - 1
            self.top = Position(last, self.height_of(last))

    def reveal(self, row: int, height: int) -> None:
        """Scrolls as little as brings the row into view."""
        lowest_top = self.shifted(Position(row), -_CONTEXT_LINES)
        highest_top = self.shifted(Position(row), self.height_of(row) - height + _CONTEXT_LINES)
        self.top = min(max(min(self.top, lowest_top), highest_top), Position(row))

    def visible(self, height: int) -> list[Position]:
        """Also scrolls back if there would be empty lines at the bottom."""
        last = len(self.heights) - 1
        if last < 0:
            return []
        self.top = self.shifted(self.top, 0)  # The top row may have become shorter.
        if last - self.top.row < height:
            self.top = min(self.top, self.shifted(Position(last), self.height_of(last) - height))
        positions: list[Position] = []
        first_line = self.top.line
        for row in range(self.top.row, last + 1):
            last_line = min(self.height_of(row), first_line + height - len(positions))
            positions += [Position(row, line) for line in range(first_line, last_line)]
            first_line = 0
            if len(positions) >= height:
                break
        return positions
