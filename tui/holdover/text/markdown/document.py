"""A parsed Markdown file. Boards, handoffs and plans all have this shape."""

from bisect import bisect_right
from collections.abc import Iterable
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from holdover.text.markdown import lines
from holdover.text.sections import Kind, Section, kind_under

_START = attrgetter("start")


class EntryKey(NamedTuple):
    """Names an entry in a way that holds while other lines come and go."""

    time: str
    text: str
    occurrence: int  # tells entries with the same time and text apart, counted from 1


class Conflict(NamedTuple):
    """The lines of the body from git's `<<<<<<<` to just past its `>>>>>>>`."""

    start: int
    end: int


class Role(StrEnum):
    """A heading's place in the file's outline."""

    TITLE = "title"
    SECTION = "section"
    SUB = "sub"


class Entry(NamedTuple):
    start: int  # lines of the body, counted from 0
    end: int
    bullet: str  # as written, with indent and checkbox; empty for a paragraph
    lead: str  # the time and kind, as written
    time: str
    kind: Kind  # its own, or its heading's
    text: str
    current: bool
    heading: int  # the nearest heading above, or -1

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


class Heading(NamedTuple):
    start: int
    end: int
    level: int
    title: str
    meaning: Section | str
    sure: bool  # the whole title has that meaning, not just some words of it
    role: Role


def ancestry(headings: Iterable[Heading]) -> list[list[Heading]]:
    """Each heading after those that it lies under. The last, empty, serves index -1: no heading."""
    chains: list[list[Heading]] = []
    for heading in headings:
        chains.append([above for above in (chains[-1] if chains else ()) if above.level < heading.level])
        chains[-1].append(heading)
    return [*chains, []]


def kind_below(chain: list[Heading]) -> Kind:
    """A subheading changes the kind only if its meaning is sure."""
    kind = Kind.NONE
    for heading in chain:
        if heading.sure or not kind:
            kind = kind_under(heading.meaning) or kind
    return kind


class Document(NamedTuple):
    head: str = ""  # the BOM and the frontmatter
    body: str = ""
    fields: dict[str, str] = {}
    fault: str = ""
    headings: tuple[Heading, ...] = ()
    entries: tuple[Entry, ...] = ()
    markers: tuple[int, ...] = ()
    open_fence: str = ""  # what would close a fence that is still open at the end
    conflicts: tuple[Conflict, ...] = ()

    @property
    def text(self) -> str:
        return self.head + self.body

    @property
    def line_end(self) -> str:
        return lines.ending(self.text)

    def entry_keys(self) -> list[EntryKey]:
        seen: dict[tuple[str, str], int] = {}
        keys = []
        for entry in self.entries:
            name = entry.time, entry.text
            seen[name] = seen.get(name, 0) + 1
            keys.append(EntryKey(entry.time, entry.text, seen[name]))
        return keys

    def in_conflict(self, part: Entry | Heading) -> bool:
        """Whether any line of an entry or heading lies between git's conflict marks."""
        opened_before = bisect_right(self.conflicts, part.end - 1, key=_START)
        return opened_before > 0 and self.conflicts[opened_before - 1].end > part.start

    def line_number(self, body_line: int) -> int:
        return len(lines.split(self.head.lstrip("\ufeff"))) + body_line + 1

    def extent(self, heading: Heading) -> int:
        """The line at which a heading's section ends, its subsections included."""
        for later in self.headings:
            if later.start > heading.start and later.level <= heading.level:
                return later.start
        return len(lines.split(self.body))

    def under(self, heading: Heading) -> list[Entry]:
        end = self.extent(heading)
        return [entry for entry in self.entries if heading.start < entry.start < end]


def parse(text: str) -> Document:
    # The parsers take longer to import than a note takes to write, and a cached read needs neither.
    from holdover.text.markdown.parser import read

    return read(text)


def edited(document: Document, edits: list[lines.Edit]) -> Document:
    if not edits:
        return document
    line_end = document.line_end
    return parse(lines.closed(document.head, line_end) + lines.splice(document.body, edits, line_end))
