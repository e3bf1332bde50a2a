"""Text to be shown, as plain words beside the ink they are drawn in. Nothing here is parsed as markup."""

import re
from enum import StrEnum
from typing import NamedTuple

from holdover.text.letters import composed


class Ink(StrEnum):
    """What a piece of text is. styles/app.tcss gives each its colour, as `.ink--NAME`."""

    PLAIN = "plain"
    MUTED = "muted"
    FAINT = "faint"
    STRONG = "strong"
    HEADING = "heading"
    KEY = "key"
    KIND = "kind"
    KEEP = "keep"
    FOLD = "fold"
    DISCARD = "discard"
    GONE = "gone"
    SUCCESS = "success"
    NOTICE = "notice"
    ERROR = "error"
    MATCH = "match"


Span = tuple[str, Ink]
Spans = tuple[Span, ...]


class Line(NamedTuple):
    """One row of a list. It wraps under its gutter, unless it is `clipped`."""

    body: Spans = ()
    gutter: Spans = ()
    tail: Spans = ()  # set to the right of the body's last line
    below: tuple[Spans, ...] = ()  # further lines, under the body
    tail_gives_way: bool = False  # whether the tail is left out, and not given a line of its own
    clipped: bool = False
    gap: bool = False  # whether an empty line follows


def plain(text: str, ink: Ink = Ink.PLAIN, *, gap: bool = False) -> Line:
    return Line(((text, ink),), gap=gap)


def highlighted(text: str, words: list[str], ink: Ink = Ink.PLAIN) -> Spans:
    """The text with each of the words marked, however either spells its accents."""
    if not words:
        return ((text, ink),)
    pattern = "|".join(re.escape(composed(word)) for word in words)
    parts = re.split(f"({pattern})", composed(text), flags=re.IGNORECASE)
    # With a group in the pattern, every second part is a match.
    return tuple((part, Ink.MATCH if number % 2 else ink) for number, part in enumerate(parts))
