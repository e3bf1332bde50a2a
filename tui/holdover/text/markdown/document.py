"""A parsed Markdown file. Boards, handoffs and plans all have this shape."""

from bisect import bisect_left, bisect_right
from operator import attrgetter
from typing import NamedTuple

from holdover.problems import Problem
from holdover.text.markdown import frontmatter_lines, lines
from holdover.text.markdown.parts import NO_HEADING, Conflict, Entry, EntryKey, Heading, Role, ancestry
from holdover.text.sections import Fit, Section

__all__ = ["Conflict", "Document", "Entry", "EntryKey", "Heading", "Role", "ancestry", "edited", "parse"]

MAX_LINES = 250_000
_START = attrgetter("start")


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
    placed: dict[str, str] = {}  # by title, the section that a person chose for a heading; not in the file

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
        opened_before = bisect_left(self.conflicts, part.end, key=_START)
        return opened_before > 0 and self.conflicts[opened_before - 1].end > part.start

    def fit(self, heading: Heading, section: Section) -> int:
        """How well a heading suits a section. A person's word counts for more than the heading's own."""
        if heading.title in self.placed:
            return Fit.STRONG if self.placed[heading.title] == section else Fit.NONE
        return heading.fit(section)

    def title_above(self, entry: Entry) -> str:
        """Of the nearest heading; empty if there is none."""
        return "" if entry.heading == NO_HEADING else self.headings[entry.heading].title

    def line_number(self, body_line: int) -> int:
        return lines.count(self.head.lstrip(lines.BOM)) + body_line + 1

    def extent(self, heading: Heading) -> int:
        """The line at which a heading's section ends, its subsections included."""
        for position in range(bisect_right(self.headings, heading.start, key=_START), len(self.headings)):
            if self.headings[position].level <= heading.level:
                return self.headings[position].start
        return lines.count(self.body)

    def under(self, heading: Heading) -> list[Entry]:
        first = bisect_right(self.entries, heading.start, key=_START)
        return list(self.entries[first : bisect_left(self.entries, self.extent(heading), key=_START)])


def _refuse_unreadable(text: str) -> None:
    if "\0" in text:
        line = lines.count(text[: text.index("\0") + 1])
        raise Problem(
            f"NUL bytes at line {line}: that is UTF-16 text, as Windows PowerShell's >> appends it; "
            "write it again as UTF-8"
        )
    if lines.count(text) > MAX_LINES:
        raise Problem(f"longer than the limit of {MAX_LINES:,} lines")


def parse(text: str, earlier: Document | None = None) -> Document:
    """With an `earlier` version of the file, a header that has not changed is not read again."""
    # The parsers are imported late, since a read from the index needs neither and a note needs no YAML.
    from holdover.text.markdown import old_stamps
    from holdover.text.markdown.parser import read_body

    _refuse_unreadable(text)
    head, body = frontmatter_lines.cut(text)
    fields: dict[str, str] = {}
    fault = ""
    if earlier and earlier.head == head:
        fields, fault = earlier.fields, earlier.fault
    elif head.lstrip(lines.BOM):
        from holdover.text.markdown import header_values

        fields, fault = header_values.read(head)
    document = Document(head, body, fields, fault, **read_body(body)._asdict())
    return document._replace(entries=old_stamps.read(document.entries, fields))


def edited(document: Document, edits: list[lines.Edit]) -> Document:
    if not edits:
        return document
    line_end = document.line_end
    text = lines.closed(document.head, line_end) + lines.splice(document.body, edits, line_end)
    return parse(text, earlier=document)._replace(placed=document.placed)
