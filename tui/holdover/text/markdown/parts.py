"""The parts that a Markdown file's body is read as. Lines are those of the body, counted from 0."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from holdover.text.sections import Fit, Kind, Section

NO_HEADING = -1


class Entry(NamedTuple):
    start: int
    end: int
    bullet: str  # as written, with indent and checkbox; empty for a paragraph
    lead: str  # the time and kind, as written
    time: str
    kind: Kind  # its own, or its heading's
    text: str
    current: bool
    heading: int  # the position of the nearest heading above, or NO_HEADING

    @property
    def words(self) -> str:
        """All that was written. In a handoff, a leading time or kind is part of the sentence."""
        return self.lead + self.text

    @property
    def first_line(self) -> str:
        return self.words.partition("\n")[0]

    @property
    def ticked(self) -> bool:
        return "[x]" in self.bullet.lower()


class EntryKey(NamedTuple):
    """Names an entry in a way that holds while other lines come and go."""

    time: str
    text: str
    occurrence: int  # tells entries with the same time and text apart, counted from 1


class Role(StrEnum):
    """A heading's place in the file's outline."""

    TITLE = "title"
    SECTION = "section"
    SUB = "sub"


class Heading(NamedTuple):
    start: int
    end: int
    level: int
    title: str
    meaning: Section
    sure: bool  # the whole title has that meaning, not just some words of it
    role: Role
    kind: Kind = Kind.NONE  # what it makes the entries under it, by its own words or those of a heading above
    says_more: bool = False  # its words must stay with an entry that leaves its place
    is_over: bool = False  # it, or a heading above it, says that its entries no longer hold
    fits: tuple[tuple[str, int], ...] = ()  # each section that it could serve, with its Fit

    def fit(self, section: Section) -> int:
        return next((fit for served, fit in self.fits if served == section), Fit.NONE)


class Conflict(NamedTuple):
    """The lines from git's `<<<<<<<` to just past its `>>>>>>>`."""

    start: int
    end: int


class Body(NamedTuple):
    headings: tuple[Heading, ...]
    entries: tuple[Entry, ...]
    markers: tuple[int, ...]
    open_fence: str
    conflicts: tuple[Conflict, ...]


def ancestry(headings: Iterable[Heading]) -> list[list[Heading]]:
    """Each heading after those that it lies under. The last chain is empty, and serves NO_HEADING."""
    chains: list[list[Heading]] = []
    chain: list[Heading] = []
    for heading in headings:
        chain = [*(above for above in chain if above.level < heading.level), heading]
        chains.append(chain)
    return [*chains, []]
