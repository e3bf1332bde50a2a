"""The parts of a brief, and how they are made to fit."""

from collections.abc import Iterable
from typing import NamedTuple

from holdover.text import times
from holdover.text.display import ago, clip, item

UNLIMITED = 10**9
_BULLET_AND_LINE_END = len("- \n")


class Line(NamedTuple):
    """Someone's words, which may be shortened, between words of ours, which may not."""

    words: str
    before: str = ""
    after: str = ""

    def within(self, width: int) -> str:
        words = self.words if len(self.words) <= width else clip(self.words, width)
        return self.before + words + self.after

    def cost(self, width: int) -> int:
        """At most this many characters of the brief, as a list item."""
        indents = 2 * self.words.count("\n", 0, width)
        words = min(len(self.words), width) + indents
        return len(self.before) + words + len(self.after) + _BULLET_AND_LINE_END


class Part(NamedTuple):
    label: str = ""  # introduces the items, and goes if there are none
    items: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()  # plain lines below the items

    @property
    def text(self) -> str:
        listed = [self.label, *map(item, self.items)] if self.items else []
        return "\n".join([*listed, *self.remarks])

    @property
    def cost(self) -> int:
        """With the blank line that sets it apart."""
        return len(self.text) + len("\n\n") if self.text else 0


def when(moment: float) -> str:
    """For the front of a line that can go stale; empty if the time is not known."""
    return f"({ago(times.now() - moment)}) " if moment else ""


def widest_that_fits(lines: list[Line], room: int, narrowest: int, widest: int) -> int:
    """One width for all the lines, so that the long ones give way and the short ones stay whole."""
    while narrowest < widest:
        middle = (narrowest + widest + 1) // 2
        if sum(line.cost(middle) for line in lines) <= room:
            narrowest = middle
        else:
            widest = middle - 1
    return narrowest


class Room:
    """The characters that are left to spend."""

    def __init__(self, characters: int) -> None:
        self.left = characters

    def take(self, characters: int) -> bool:
        """Spends them, if there are that many."""
        if characters > self.left:
            return False
        self.left -= characters
        return True

    def fill(self, label: str, lines: Iterable[Line], width: int) -> list[Line]:
        """As many of the first lines as fit under the label."""
        taken: list[Line] = []
        for line in lines:
            label_cost = 0 if taken else len(label) + len("\n\n")
            if not self.take(label_cost + line.cost(width)):
                break
            taken.append(line)
        return taken


def listed(label: str, lines: list[Line], width: int, *remarks: str) -> Part:
    return Part(label, tuple(line.within(width) for line in lines), tuple(filter(None, remarks)))
