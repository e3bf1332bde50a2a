"""Finds the places worth a closer look. Plain search is many times quicker than a pattern."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ahocorasick_rs import BytesAhoCorasick

# What follows a quote that closes a value. Any other quote is one more character of a password.
AFTER_QUOTE = r"""(?=[,;.:)}\]>/*|"'`]{0,9}+(?:[^!-~]|$)|[)}\]]{0,9},[\\"'{]|[,;&]\w+[=:]|\\n|</)"""


_CHARACTERS_BEFORE_AUTOMATON = 1_000_000


class Span(NamedTuple):
    start: int
    end: int


def positions(text: str, needle: str) -> Iterator[int]:
    position = text.find(needle)
    while position >= 0:
        yield position
        position = text.find(needle, position + len(needle))


class Needles:
    """Tells which of many strings stand in a text.

    A process with much to mask, such as an import, looks for them all in one pass. A note never does, as
    loading the library would cost it more than that saves.
    """

    def __init__(self, needles: Iterable[str]) -> None:
        self.needles = list(dict.fromkeys(needles))
        self.characters_seen = 0

    @cached_property
    def _automaton(self) -> "BytesAhoCorasick":
        from ahocorasick_rs import BytesAhoCorasick, Implementation

        encoded = [needle.encode() for needle in self.needles]
        return BytesAhoCorasick(encoded, implementation=Implementation.DFA)

    def present_in(self, text: str) -> set[str]:
        self.characters_seen += len(text)
        if self.characters_seen < _CHARACTERS_BEFORE_AUTOMATON:
            return {needle for needle in self.needles if needle in text}
        matches = self._automaton.find_matches_as_indexes(text.encode(errors="replace"), overlapping=True)
        return {self.needles[number] for number, _start, _end in matches}
