"""Asks a CommonMark parser on which lines each block lies."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate, islice
from typing import Any, NamedTuple

import pyromark

from holdover.problems import Problem
from holdover.text.markdown.indents import as_list
from holdover.text.markdown.lines import TAB_WIDTH

MAX_NESTING = 28
MAX_BLOCKS = 250_000
_CONTAINERS = ("Item", "BlockQuote")
_LEAVES = ("Paragraph", "Heading", "CodeBlock", "Table", "Rule")
_WORDS = re.compile(r"[^ \n#>*_=`~|:\\.)0-9+-][^\n|`\\]*")
_OPENER = r"(?: {0,3}+(?:>|[-+*] |\d{1,9}[.)] ))"
_COUNTED = r">|[-+*] |\d[.)] |\|"
_PAST_THE_LIMIT = rf"(?m)^({_OPENER}{{{MAX_NESTING + 2}}}){_OPENER}++"


class Block(NamedTuple):
    name: str  # as the parser calls it
    detail: Any
    depth: int  # how many items and quotes it lies in
    start: int
    end: int

    @property
    def level(self) -> int:
        """Of a heading."""
        return int(self.detail["level"].removeprefix("H"))

    @property
    def is_fenced(self) -> bool:
        return self.name == "CodeBlock" and self.detail != "Indented"


def _skeleton(rows: list[str]) -> str:
    """The same blocks on the same lines, in ASCII. HTML and link definitions become the words they are."""
    source = "\n".join([*rows, ""]).expandtabs(TAB_WIDTH)  # The parser lets no tab follow a closing fence.
    # Nesting past the limit is cut short, since it is refused anyway and the parser is slow on it.
    return re.sub(_PAST_THE_LIMIT, r"\1", _WORDS.sub("x", source))


def _refuse_excess(source: str) -> None:
    """The parser holds about a kilobyte for each list item, quote and table cell."""
    if len(source) <= MAX_BLOCKS:
        return
    if sum(1 for _ in islice(re.finditer(_COUNTED, source), MAX_BLOCKS + 1)) > MAX_BLOCKS:
        raise Problem(f"past the limit of {MAX_BLOCKS:,} list items, quotes and table cells")


def _named(tag: Any) -> tuple[str, Any]:
    """The parser gives an event or a tag as a name, or as a mapping from its name to its details."""
    if isinstance(tag, str):
        return tag, None
    name, detail = next(iter(tag.items()))
    return name, detail


def _parsed(rows: list[str]) -> Iterator[Block]:
    source = _skeleton(rows)
    _refuse_excess(source)
    line_ends = list(accumulate(len(row) + 1 for row in source.split("\n")))
    depth = 0
    for event, where in pyromark.events_with_range(source, options=pyromark.Options.ENABLE_TABLES):
        step, tag = _named(event)
        name, detail = _named(tag) if step in ("Start", "End") else (step, None)
        if step == "End" and name in _CONTAINERS:
            depth -= 1
        if step == "End" or name not in _CONTAINERS + _LEAVES:
            continue
        text = source[where["start"] : where["end"]]  # A range can take in the blank space on either side.
        first = where["end"] - len(text.lstrip())
        last = where["start"] + len(text.rstrip()) - 1
        yield Block(name, detail, depth, bisect_right(line_ends, first), bisect_right(line_ends, last) + 1)
        if name in _CONTAINERS:
            depth += 1
        if depth > MAX_NESTING:
            raise Problem(f"lists or quotes are nested past the limit of {MAX_NESTING} levels")


def blocks(rows: list[str]) -> Iterator[Block]:
    """The blocks in order. A list that is indented as a whole is a list, and not code."""
    for block in _parsed(rows):
        is_indented_code = block.detail == "Indented" and not block.depth
        listed = is_indented_code and as_list(rows[block.start : block.end])
        if not listed:
            yield block
            continue
        for inner in _parsed(listed):
            yield inner._replace(start=block.start + inner.start, end=block.start + inner.end)
