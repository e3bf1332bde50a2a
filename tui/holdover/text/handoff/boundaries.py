"""Finds where a section's own items end, and notices when that is in doubt.

Markdown reads `##Traps`, `**Traps**` or whatever follows an open fence as more of the section above.
The person who wrote it did not mean that, so nothing may be removed on the strength of that reading.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from holdover.problems import Problem
from holdover.text.handoff import journal_days
from holdover.text.headings.meaning import meaning_of
from holdover.text.markdown import indents, lines
from holdover.text.markdown.document import Document, Entry, Heading
from holdover.text.sections import Section

NEVER_CLOSED = "a fence that is never closed"
_FENCE = r"(\s*(?:(?:[-*+]|\d+[.)])\s+)?)(`{3,}(?!.*`)|~{3,})"
_HASHES = r"[\s>]*(?:#{2,}\s*\S|#\s+\S|#[^\W\d]\w*\s*$)"
_HTML_BLOCK = r"\s*<(?:pre|details|div|table|section|textarea|script|style|h[1-6])\b|\s*<[\w-]+>\s*$"
_DIVIDER = r"\s*(?:([-*_=])(?: *\1){2,}|</[\w-]+>)\s*$"
_EMPHASISED = r"\s*[^\w\s*+-]*\s*([*_]{1,3})[^\s*_][^*]*\1:?\s*$"
_LIST_ITEM = r"\s*(?:[-*+]|\d+[.)])\s"
_BOLD_LEAD = rf"(?:{_LIST_ITEM})?\*\*([^*]+)\*\*(:?\s*$)?"
_STEPS = r"(?i)\W*steps\W*$"


class Doubt(NamedTuple):
    line: int  # of the body
    cause: str


def defines_a_link(item: Entry) -> bool:
    return not item.bullet and bool(re.match(r"\[[^\]\n]+\]: ", item.words))


def require_no_conflict(document: Document) -> None:
    if document.conflicts:
        line = document.line_number(document.conflicts[0].start)
        raise Problem(
            f"line {line} has git's conflict marks, so nothing was changed; run `holdover check --fix`"
        )


def _names_another_section(row: str, section: Section) -> bool:
    name = row.strip("*_#:： \t")
    if re.search("[:：]", name):
        return False  # "Decision: go slowly" is an entry.
    meaning, sure = meaning_of(name)
    return sure and meaning != section


def _reads_as_heading(row: str, section: Section, is_first: bool) -> bool:
    if re.match(_HASHES, row):
        return True
    bold_lead = re.match(_BOLD_LEAD, row)
    if bold_lead and _names_another_section(bold_lead[1], section):
        is_whole_line = bold_lead[2] is not None
        return is_whole_line or not re.match(_LIST_ITEM, row)
    if re.match(_LIST_ITEM, row):
        return False
    if _names_another_section(row, section):
        return True
    # A section may open with a bold line or a lead-in of its own, and a task may label its steps.
    if (is_first and not journal_days.date_in(row)) or (section == Section.NEXT and re.match(_STEPS, row)):
        return False
    is_label = not row[0].isspace() and row.rstrip("*_ \r\n").endswith((":", "："))
    return bool(re.match(_EMPHASISED, row)) or is_label or row.isupper()


def _doubts(rows: list[str], start: int, end: int, section: Section) -> Iterator[Doubt]:
    fence, fence_line, fence_indent = "", 0, 0
    filled = [(line, lines.bare(rows[line])) for line in range(start, end) if rows[line].strip()]
    for position, (line, row) in enumerate(filled):
        if fence:
            if indents.closes(row, fence, fence_indent):
                fence = ""
            elif row.startswith("##") or (
                row.startswith(("#", "**")) and _names_another_section(row, section)
            ):
                yield Doubt(fence_line, "a fence that may have been left open")
        elif opened := re.match(_FENCE, row):
            fence, fence_line, fence_indent = opened[2], line, len(opened[1])
        elif re.match(_HTML_BLOCK, row):
            yield Doubt(line, "an HTML block")
        elif re.match(_DIVIDER, row):
            if position < len(filled) - 1:
                yield Doubt(line, "a divider")
        elif not row.startswith("<!--") and _reads_as_heading(row, section, is_first=position == 0):
            yield Doubt(line, "what may be a heading")
    if fence:
        yield Doubt(fence_line, NEVER_CLOSED)


def _own_end(document: Document, heading: Heading) -> int:
    """A section's own lines end at the next heading, unless that only labels a task's steps."""
    extent = document.extent(heading)
    for later in document.headings:
        if heading.start < later.start < extent:
            labels_steps = later.meaning == Section.NEXT or re.match(_STEPS, later.title)
            if heading.meaning != Section.NEXT or not labels_steps:
                return later.start
    return extent


def own_items(document: Document, heading: Heading) -> list[Entry]:
    end = _own_end(document, heading)
    return [item for item in document.under(heading) if item.start < end]


def section_doubt(document: Document, heading: Heading) -> Doubt | None:
    """The first reason to think that a section ends sooner than Markdown says."""
    rows = lines.split(document.body)
    for known in document.headings:
        rows[known.start : known.end] = [""] * (known.end - known.start)
    doubts = [*_doubts(rows, heading.end, _own_end(document, heading), heading.meaning)]
    if heading.meaning != Section.NEXT:  # A task's remarks go back to the board with it.
        doubts += [
            Doubt(item.start, "text after its list")
            for before, item in pairwise(own_items(document, heading))
            if before.bullet and not item.bullet and not defines_a_link(item)
        ]
    return min(doubts, key=lambda doubt: doubt.line, default=None)


def whole_items(document: Document) -> list[Entry]:
    """The items that surely hold nothing but themselves, and so can be removed or cut."""
    rows = lines.split(document.body)
    return [
        item
        for item in document.entries
        if item.end == item.start + 1 or not any(_doubts(rows, item.start, item.end, Section(item.kind)))
    ]


def require_whole(document: Document, item: Entry) -> None:
    if item not in whole_items(document):
        line = document.line_number(item.start)
        raise Problem(f"the item on line {line} may run on into other text, so it was left; edit the file")
