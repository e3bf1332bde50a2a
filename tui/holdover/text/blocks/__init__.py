"""Reads Blocks.md, and the commands that files ask to have run."""

import re
from collections import Counter
from typing import NamedTuple

from holdover.text.blocks import gates, stamps
from holdover.text.blocks.gates import Point
from holdover.text.blocks.layout import Extent, extents
from holdover.text.blocks.parts import parts_of
from holdover.text.blocks.stamps import Stamp
from holdover.text.markdown import lines
from holdover.text.markdown.document import Document
from holdover.text.secrets import mask

COUNT = r"`count:\s*([^`\n]+?)\s*`"
_AFTER = r"(?i) {0,3}(?:[-*+]\s+)?[*_]*after[*_]*\s?[:：][*_]*\s*(\S.*?)\s*"


class Block(NamedTuple):
    title: str
    purpose: str
    items: list[Point]
    checks: list[str]  # commands that must exit 0, exactly as written: mask them to show or store them
    sign_offs: list[Point]  # what a person must tick
    after: list[str]  # what its `After:` lines say
    stamp: Stamp | None
    first_row: int  # the line of the body that follows its heading

    @property
    def prose(self) -> str:
        """All the text that may hold a `count:` span."""
        return "\n".join([self.purpose, *(point.text for point in self.items + self.sign_offs)])


def count_commands(text: str) -> list[str]:
    return re.findall(COUNT, text) if "`count:" in text else []


def _description(document: Document, extent: Extent, kept: dict[int, str]) -> tuple[str, list[Point]]:
    """The purpose and the items. `kept` has what is left of each line that was read as something else."""
    purpose, items = [], []
    for entry in document.under(extent.heading):
        rows = [kept.get(number, row) for number, row in enumerate(entry.words.split("\n"), entry.start)]
        text = "\n".join(rows).strip()
        if text and entry.start < extent.end:
            if entry.bullet:
                items.append(Point(text, entry.ticked))
            else:
                purpose.append(text)
    return "\n\n".join(purpose), items


def _block(document: Document, rows: list[str], extent: Extent, title: str) -> Block:
    own_parts = parts_of(document, rows, extent.heading.end, extent.end)
    kept: dict[int, str] = {}
    after, stamp = [], None
    for part in [part for part in own_parts if not part.is_code]:
        for number in part.lines:
            if order := re.fullmatch(_AFTER, rows[number]):
                after.append(mask(order[1]))
                kept[number] = ""
            elif stamped := stamps.read(rows[number], number):
                if not stamp or not stamp.is_finished:  # A merge keeps the stamps of both branches.
                    stamp = stamped
                kept[number] = ""
    gate = gates.read([part.without(kept) for part in own_parts])
    purpose, items = _description(document, extent, gate.rows | kept)
    return Block(
        title=title,
        purpose=purpose,
        items=items,
        checks=gate.checks,
        sign_offs=gate.sign_offs,
        after=after,
        stamp=stamp,
        first_row=extent.heading.end,
    )


def read(document: Document) -> list[Block]:
    rows = lines.bare_rows(document.body)
    blocks = []
    seen: Counter[str] = Counter()
    for extent in extents(document, rows):
        title = extent.heading.title
        seen[title] += 1
        if seen[title] > 1:
            title += f" ({seen[title]})"
        blocks.append(_block(document, rows, extent, title))
    return blocks
