"""Decides which headings of a plan are its blocks."""

import re
from bisect import bisect_left
from typing import NamedTuple

from holdover.text.blocks.parts import parts_of
from holdover.text.markdown.document import Document, Heading

_NAMES_THE_PLAN = (
    r"(?i)\W*(?:(?:the|our|my|project|work|build) )?(?:plan|blocks|roadmap|milestones|backlog)\W*"
)
_NAMES_A_PART = (
    r"(?i)\W*(?:notes?|steps|tasks|to ?do|items|goals?|purpose|why|scope|context|background|details|"
    r"description|files|approach|notizen|schritte|notas|pasos|étapes)\W*"
)


class Extent(NamedTuple):
    heading: Heading
    end: int


def _outermost(headings: list[Heading], end: int) -> list[Extent]:
    """The headings that lie under no other of these, each with the line where the next one starts."""
    outer: list[Heading] = []
    for heading in headings:
        if not outer or heading.level <= outer[-1].level:
            outer.append(heading)
    ends = [*(heading.start for heading in outer), end][1:]
    return [Extent(heading, end) for heading, end in zip(outer, ends, strict=True)]


def extents(document: Document, rows: list[str]) -> list[Extent]:
    """A title, and a `#` heading that groups blocks, is no block. Nor is a gate's own heading."""
    labels = [min(part.lines) for part in parts_of(document, rows, 0, len(rows)) if part.label]
    labelled = set(labels)
    headings = [heading for heading in document.headings if heading.start not in labelled]
    starts = [heading.start for heading in headings]

    def has_gate(start: int, end: int) -> bool:
        return bisect_left(labels, start) < bisect_left(labels, end)

    def blocks_in(extent: Extent, is_first: bool, is_alone: bool) -> list[Extent]:
        heading, end = extent
        inner = _outermost(headings[bisect_left(starts, heading.end) : bisect_left(starts, end)], end)
        gated = sum(has_gate(child.heading.start, child.end) for child in inner)
        has_own_gate = not gated and has_gate(heading.start, inner[0].heading.start if inner else end)
        is_block_in_parts = gated == 1 and any(
            re.fullmatch(_NAMES_A_PART, child.heading.title) and has_gate(child.heading.start, child.end)
            for child in inner
        )
        if is_block_in_parts and not re.fullmatch(_NAMES_THE_PLAN, heading.title):
            return [extent]
        if re.fullmatch(_NAMES_THE_PLAN, heading.title) and not "".join(rows[heading.end : end]).strip():
            return []
        if heading.level == 1:
            is_title = (is_first or bool(inner)) and not has_own_gate
        else:
            is_title = is_alone and gated > 1
        if not is_title:
            return [extent]
        return [
            block for child in inner for block in blocks_in(child, is_first=False, is_alone=len(inner) == 1)
        ]

    outer = _outermost(headings, len(rows))
    return [
        block
        for extent in outer
        for block in blocks_in(extent, is_first=extent is outer[0], is_alone=len(outer) == 1)
    ]
