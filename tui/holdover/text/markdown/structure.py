"""Asks a CommonMark parser on which lines each block lies."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NamedTuple

import pyromark

from holdover.problems import Problem
from holdover.text.markdown.indents import as_list

MAX_NESTING = 28
_CONTAINERS = ("Item", "BlockQuote")
_LEAVES = ("Paragraph", "Heading", "CodeBlock", "Table", "Rule")
_WORDS = re.compile(r"[^ \n#>*_=`~|:\\.)0-9+-][^\n|`\\]*")
_OPENER = r"(?: {0,3}+(?:>|[-+*] |\d{1,9}[.)] ))"
_PAST_THE_LIMIT = re.compile(rf"(?m)^({_OPENER}{{{MAX_NESTING + 2}}}){_OPENER}++")


class Block(NamedTuple):
    name: str
    detail: Any
    depth: int  # how many items and quotes it lies in
    start: int
    end: int


def _skeleton(rows: list[str]) -> str:
    """The same blocks on the same lines, in ASCII. HTML and link definitions become the words they are."""
    source = "\n".join([*rows, ""]).expandtabs(4)  # The parser lets no tab follow a closing fence.
    return _PAST_THE_LIMIT.sub(r"\1", _WORDS.sub("x", source))


def _named(tag: Any) -> tuple[str, Any]:
    return (tag, None) if isinstance(tag, str) else next(iter(tag.items()))


def blocks(rows: list[str], nested: bool = False) -> Iterator[Block]:
    source = _skeleton(rows)
    ends = list(accumulate(len(row) + 1 for row in source.split("\n")))
    depth = 0
    for event, where in pyromark.events_with_range(source, options=pyromark.Options.ENABLE_TABLES):
        step, tag = _named(event)
        name, detail = _named(tag) if step in ("Start", "End") else (step, None)
        if step == "End":
            depth -= name in _CONTAINERS
        elif name in _CONTAINERS or name in _LEAVES:
            if depth + (name in _CONTAINERS) > MAX_NESTING:
                raise Problem(f"lists or quotes are nested past the limit of {MAX_NESTING} levels")
            start, end = where["start"], where["end"]
            text = source[start:end]  # A range can take in the blank space on either side.
            first, last = end - len(text.lstrip()), start + len(text.rstrip()) - 1
            top, bottom = bisect_right(ends, first), bisect_right(ends, last) + 1
            if detail == "Indented" and not depth and not nested and (listed := as_list(rows[top:bottom])):
                yield from (b._replace(start=top + b.start, end=top + b.end) for b in blocks(listed, True))
            else:
                yield Block(name, detail, depth, top, bottom)
            depth += name in _CONTAINERS
