"""A handoff as a tree of its own lines: sections hold items, and items hold sublists or a table's rows."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import groupby, pairwise

from holdover.text import matching
from holdover.text.handoff import boundaries, reading
from holdover.text.markdown import lines
from holdover.text.markdown.document import Document, Heading, Role
from holdover.text.markdown.entry import FENCES
from holdover.text.sections import TITLES, Section, Style

PICKED_SECTIONS = (Section.NEXT, Section.STATE)
_BULLET = r"\s*(?:[-*+]|\d+[.)])\s+"
_TABLE_ROW = r"\s*\|"

Key = tuple[str, int]
"""A node's wording, and how many of its siblings above have the same."""


class Shape(Enum):
    LISTED = auto()  # a list item, or a table's row
    PROSE = auto()
    HEADING = auto()


@dataclass
class Node:
    rows: list[str]  # its own, without those of its children
    shape: Shape
    wording: str  # the same for two nodes that say the same
    start: int = 0
    gap: list[str] = field(default_factory=list)  # the blank lines above it
    children: list["Node"] = field(default_factory=list)
    section: Section = Section.NONE  # if it is the file's own heading for one
    is_picked: bool = False  # it is part of the Next task or State, of which a person picks one side

    def every_row(self) -> Iterator[str]:
        yield from self.rows
        for child in self.children:
            yield from child.gap
            yield from child.every_row()

    def every_wording(self) -> list[str]:
        return [self.wording, *(wording for child in self.children for wording in child.every_wording())]

    def by_key(self) -> dict[Key, "Node"]:
        seen = Counter[str]()
        keyed = {}
        for child in self.children:
            keyed[child.wording, seen[child.wording]] = child
            seen[child.wording] += 1
        return keyed


def wording_of(rows: list[str]) -> str:
    return matching.plain(re.sub(f"^{_BULLET}", "", "\n".join(rows)))


def _leaf(rows: list[str], start: int) -> Node:
    shape = Shape.LISTED if re.match(_BULLET, rows[0]) else Shape.PROSE
    return Node(rows, shape, wording_of(rows), start)


def _inner_starts(rows: list[str]) -> list[int]:
    """Where an item's sub-items or table rows begin; nowhere, if it holds anything less regular."""
    indents = {
        number: len(row) - len(row.lstrip())
        for number, row in enumerate(rows)
        if number and re.match(f"{_BULLET}|{_TABLE_ROW}", row)
    }
    if not indents or any(fence in row for row in rows for fence in FENCES):
        return []
    first = min(indents)
    if not all(row.strip() for row in rows[first:]):
        return []
    return [number for number, indent in indents.items() if indent <= indents[first]]


def _item(rows: list[str], start: int) -> Node:
    cuts = [*_inner_starts(rows), len(rows)]
    item = _leaf(rows[: cuts[0]], start)
    for begin, end in pairwise(cuts):
        item.children.append(Node(rows[begin:end], Shape.LISTED, wording_of(rows[begin:end])))
    return item


def _heading(heading: Heading, rows: list[str], section: Section) -> Node:
    wording = f"{heading.level} {heading.title.casefold()}"
    if section and heading.sure:  # The two sides may word one section's heading differently.
        wording = f"{heading.level} {section}"
    return Node(rows[heading.start : heading.end], Shape.HEADING, wording, heading.start, section=section)


def _picked_lines(document: Document, heading: Heading) -> set[int]:
    """The lines that a fold would replace."""
    items = boundaries.own_items(document, heading)
    if not items:
        return set()
    if heading.meaning == Section.NEXT:
        picked = set(range(heading.end, items[-1].end))
    else:
        doubt = boundaries.section_doubt(document, heading)
        picked = {item.start for item in items if not doubt or item.end <= doubt.line}
    return picked - {item.start for item in items if item.bullet and reading.is_unverified(item)}


def _other_text(rows: list[str], covered: set[int]) -> Iterator[Node]:
    """What is neither section nor item, such as the title, a comment or a divider."""
    runs = groupby(range(len(rows)), key=lambda number: number not in covered and bool(rows[number].strip()))
    for is_text, run in runs:
        if is_text:
            numbers = list(run)
            yield _leaf([rows[number] for number in numbers], numbers[0])


def tree(document: Document, style: Style) -> Node:
    rows = lines.bare_rows(document.body)
    own_headings = filter(None, (reading.find(document, section, style) for section in TITLES[style]))
    sections = {heading: heading.meaning for heading in own_headings}
    picked: set[int] = set()
    for heading, section in sections.items():
        if section in PICKED_SECTIONS:
            picked |= _picked_lines(document, heading)

    headings = [heading for heading in document.headings if heading.role != Role.TITLE]
    levels = {heading.start: heading.level for heading in headings}
    nodes = [_heading(heading, rows, sections.get(heading, Section.NONE)) for heading in headings]
    nodes += [_item(rows[entry.start : entry.end], entry.start) for entry in document.entries]
    covered = {node.start + offset for node in nodes for offset, _ in enumerate(node.every_row())}
    nodes += _other_text(rows, covered)

    root = Node([], Shape.HEADING, wording="")
    open_sections: list[Node] = []
    previous_end = 0
    for node in sorted(nodes, key=lambda node: node.start):
        node.gap, node.is_picked = rows[previous_end : node.start], node.start in picked
        previous_end = node.start + len(list(node.every_row()))
        if node.shape is Shape.HEADING:
            open_sections = [above for above in open_sections if levels[above.start] < levels[node.start]]
        [root, *open_sections][-1].children.append(node)
        if node.shape is Shape.HEADING:
            open_sections.append(node)
    return root
