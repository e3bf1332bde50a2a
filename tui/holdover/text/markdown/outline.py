"""Finds the line ranges of a body's headings, entries and code."""

import re
from enum import Enum, auto
from typing import NamedTuple

from holdover.text.markdown import conflicts, heading_roles, indents, marker, stand_ins
from holdover.text.markdown.heading_roles import WrittenHeading
from holdover.text.markdown.parts import Conflict, Heading
from holdover.text.markdown.structure import Block, blocks
from holdover.text.secrets import mask

_TIMED = r"\d?\d:\d\d "


class Shape(Enum):
    HEADING = auto()
    ITEM = auto()
    PARAGRAPH = auto()
    ATTACHMENT = auto()  # code or a table, which belongs to the entry above it
    DIVIDER = auto()


_SHAPES = {
    "Item": Shape.ITEM,
    "Paragraph": Shape.PARAGRAPH,
    "BlockQuote": Shape.PARAGRAPH,
    "CodeBlock": Shape.ATTACHMENT,
    "Table": Shape.ATTACHMENT,
    "Rule": Shape.DIVIDER,
}


class Span(NamedTuple):
    start: int
    end: int
    shape: Shape


class Outline(NamedTuple):
    spans: list[Span]
    headings: list[Heading]
    code: set[int]
    open_fence: str
    conflicts: list[Conflict]


def _tidy_title(words: str) -> str:
    return mask(" ".join(marker.without(words.strip()).split()))


def _title(rows: list[str]) -> str:
    if len(rows) > 1:  # The last line is the underline.
        return _tidy_title("\n".join(rows[:-1]))
    words = rows[0].strip().lstrip("#")
    unclosed = words.rstrip("#")
    return _tidy_title(unclosed if unclosed.endswith((" ", "\t")) else words)


def _open_fence(rows: list[str]) -> str:
    """The line that would close a fenced block, if its last line does not."""
    first = rows[0].lstrip(" ")
    fence = first.removesuffix(first.lstrip(first[0]))
    if len(rows) > 1 and indents.closes(rows[-1], fence):
        return ""
    return fence


def _spans(block: Block, rows: list[str]) -> list[Span]:
    """A block without its trailing blank lines. In a paragraph of timed lines, each time opens an entry."""
    end = block.end
    while end > block.start + 1 and not rows[end - 1].strip():
        end -= 1
    if block.name == "Paragraph" and re.match(_TIMED, rows[block.start]):
        starts = [number for number in range(block.start, end) if re.match(_TIMED, rows[number])]
        return [Span(*pair, Shape.PARAGRAPH) for pair in zip(starts, [*starts[1:], end], strict=True)]
    return [Span(block.start, end, _SHAPES[block.name])]


def outline(rows: list[str]) -> Outline:
    code = set(stand_ins.preformatted(rows))
    source = list(rows)
    for number in code:
        if rows[number].strip() != "</pre>":
            source[number] = "text"
    marks = conflicts.mark_lines(source)
    meant = stand_ins.find(source) | dict.fromkeys(marks, stand_ins.DIVIDER)
    for number in meant:
        source[number] = "***"  # As a rule, it ends what is above it, and inside a fence it changes nothing.

    spans: list[Span] = []
    written: list[WrittenHeading] = []
    open_fence = ""
    for block in blocks(indents.mended(source)):
        if block.name == "CodeBlock":
            code.update(range(block.start, block.end))
        if block.depth:
            continue
        own_rows = rows[block.start : block.end]
        stand_in = meant.get(block.start, stand_ins.DIVIDER)
        if block.name == "Heading":
            written.append(WrittenHeading(block.start, block.end, block.level, _title(own_rows)))
        elif stand_in.title:
            title = _tidy_title(stand_in.title)
            written.append(
                WrittenHeading(block.start, block.start + 1, stand_in.level, title, stand_in.ends_a_list)
            )
        else:
            spans += _spans(block, rows)
            if block.is_fenced:
                open_fence = _open_fence(own_rows)
            continue
        spans.append(Span(block.start, block.end, Shape.HEADING))
    return Outline(
        spans, heading_roles.understood(written), code, open_fence, conflicts.find(rows, marks, code)
    )
