"""A parsed Markdown file. Boards, handoffs and plans all have this shape."""

from collections.abc import Iterable
from typing import NamedTuple

from holdover.text.markdown import lines
from holdover.text.sections import kind_under

EntryKey = tuple[str, str, int]


class Entry(NamedTuple):
    start: int  # lines of the body, counted from 0
    end: int
    bullet: str  # as written, with indent and checkbox; empty for a paragraph
    lead: str  # the time and kind, as written
    time: str
    kind: str  # its own, or its heading's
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
    meaning: str  # a key of the section table, or empty
    sure: bool  # the whole title has that meaning, not just some words of it
    role: str  # title, section or sub


def ancestry(headings: Iterable[Heading]) -> list[list[Heading]]:
    """Each heading after those that it lies under. The last, empty, serves index -1: no heading."""
    chains: list[list[Heading]] = []
    for heading in headings:
        chains.append([above for above in (chains[-1] if chains else ()) if above.level < heading.level])
        chains[-1].append(heading)
    return [*chains, []]


def kind_below(chain: list[Heading]) -> str:
    """A subheading changes the kind only if its meaning is sure."""
    kind = ""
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

    @property
    def text(self) -> str:
        return self.head + self.body

    @property
    def line_end(self) -> str:
        return lines.ending(self.text)

    def entry_keys(self) -> list[EntryKey]:
        """Names for the entries that hold while other lines come and go."""
        seen: dict[tuple[str, str], int] = {}
        keys = []
        for entry in self.entries:
            name = entry.time, entry.text
            seen[name] = seen.get(name, 0) + 1
            keys.append((*name, seen[name]))
        return keys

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
