"""Finds the places worth a closer look. Plain search is many times quicker than a pattern."""

from collections.abc import Iterator
from typing import NamedTuple

# What follows a quote that closes a value. Any other quote is one more character of a password.
AFTER_QUOTE = r"""(?=[,;.:)}\]>/*|"'`]{0,9}+(?:[^!-~]|$)|[)}\]]{0,9},[\\"'{]|[,;&]\w+[=:]|\\n|</)"""


class Span(NamedTuple):
    start: int
    end: int


def positions(text: str, needle: str) -> Iterator[int]:
    position = text.find(needle)
    while position >= 0:
        yield position
        position = text.find(needle, position + len(needle))
