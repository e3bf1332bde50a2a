"""Finds the line ranges of a body's headings, entries and code, with markdown-it."""

import re
from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token

from holdover.problems import Problem
from holdover.text import marker
from holdover.text.document import Heading
from holdover.text.headings import meaning_of
from holdover.text.secrets import mask

MAX_NESTING = 60
_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)>\s*$")
_BOLD_LINE = re.compile(r"(\*\*|__)([^*]{1,80}?)\1:?\s*$")
_TIMED = re.compile(r"\d?\d:\d\d ")
_SHAPES = {
    "list_item_open": "item",
    "paragraph_open": "paragraph",
    "blockquote_open": "paragraph",
    "fence": "attachment",
    "code_block": "attachment",
    "table_open": "attachment",
    "hr": "divider",
}


class Span(NamedTuple):
    start: int
    end: int
    shape: str


class Outline(NamedTuple):
    spans: list[Span]
    headings: list[Heading]
    code: set[int]
    open_fence: str


@cache
def _parser(underlines: bool, tables: bool) -> MarkdownIt:
    options = {"html": False, "maxNesting": MAX_NESTING}
    # These two rules look ahead from every paragraph, so they are on only where they could match.
    unused = ["inline", "reference", "text_join", *["lheading"] * (not underlines), *["table"] * (not tables)]
    return MarkdownIt("commonmark", options).enable("table").disable(unused)


def _stand_ins(rows: list[str]) -> dict[int, str]:
    """Lines that Markdown takes for text and people do not: a title for each heading, empty for the rest."""
    found: dict[int, str] = {}
    closed = {tag[2] for row in rows if row.startswith("</") and (tag := _TAG.match(row))}
    has_sections = any(row.startswith("##") for row in rows)
    comment, in_conflict = -1, False
    for number, row in enumerate(rows):
        if row.startswith("<<<<<<< ") or (
            in_conflict and row.startswith(("=======", "||||||| ", ">>>>>>> "))
        ):
            found[number], in_conflict = "", not row.startswith(">")
        if row.startswith("<!--"):
            comment = number
        if comment >= 0 and row.rstrip().endswith("-->"):
            found |= dict.fromkeys(range(comment, number + 1), "")
        if "-->" in row or row.lstrip().startswith(("```", "~~~")):
            comment = -1
        if (tag := _TAG.match(row)) and tag[2] in closed:
            if tag[1] or tag[2] not in ("details", "summary", "div", "p", "pre", "table"):
                found[number] = "" if tag[1] else tag[2]
        elif not has_sections and (bold := _BOLD_LINE.match(row)) and meaning_of(bold[2])[1]:
            found[number] = bold[2].rstrip(":")
    return found


def _with_roles(found: list[tuple[int, int, int, str]]) -> list[Heading]:
    meanings = [meaning_of(title) for *_, title in found]
    titled = bool(found) and found[0][2] == 1 and not meanings[0][1]
    top = min((level for _, _, level, _ in found[titled:]), default=2)
    return [
        Heading(*row, "", False, "title")
        if titled and number == 0
        else Heading(*row, *meanings[number], "section" if row[2] == top else "sub")
        for number, row in enumerate(found)
    ]


def _open_fence(token: Token, rows: list[str]) -> str:
    assert token.map
    start, end = token.map
    last = rows[end - 1].strip()
    shut = end - 1 > start and last.startswith(token.markup) and not last.strip(token.markup[0])
    return "" if shut and not rows[end - 1].startswith(("    ", "\t")) else token.markup


def outline(rows: list[str]) -> Outline:
    stand_ins = _stand_ins(rows)
    # As rules, stand-ins end what is above them, and inside a fence they change nothing.
    source = "".join("***\n" if number in stand_ins else row + "\n" for number, row in enumerate(rows))
    tokens = _parser(bool(re.search(r"[-=][ \t]*\n", source)), "|" in source).parse(source)
    spans: list[Span] = []
    headings: list[tuple[int, int, int, str]] = []
    code: set[int] = set()
    open_fence = ""
    for position, token in enumerate(tokens):
        if token.level >= MAX_NESTING - 2:
            raise Problem(f"lists or quotes are nested past the limit of {MAX_NESTING // 2 - 2} levels")
        if not token.map:
            continue
        start, end = token.map
        if token.type in ("fence", "code_block"):
            code.update(range(start, end))
        if token.level != (token.type == "list_item_open"):
            continue
        if token.type == "fence":
            open_fence = _open_fence(token, rows)
        while end > start + 1 and not rows[end - 1].strip():
            end -= 1
        if token.type == "heading_open":
            title = mask(" ".join(marker.without(tokens[position + 1].content).split()))
            headings.append((start, end, int(token.tag[1]), title))
            spans.append(Span(start, end, "heading"))
        elif stand_ins.get(start):
            headings.append((start, end, 2, stand_ins[start]))
            spans.append(Span(start, end, "heading"))
        elif token.type == "paragraph_open" and _TIMED.match(rows[start]):
            starts = [number for number in range(start, end) if _TIMED.match(rows[number])]
            spans += [Span(*pair, "paragraph") for pair in zip(starts, [*starts[1:], end], strict=True)]
        elif token.type in _SHAPES:
            spans.append(Span(start, end, _SHAPES[token.type]))
    return Outline(spans, _with_roles(headings), code, open_fence)
