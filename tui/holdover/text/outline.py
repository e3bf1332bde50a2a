"""Finds the line ranges of a body's headings, entries and code."""

import re
from typing import NamedTuple

from holdover.text import marker
from holdover.text.document import Heading
from holdover.text.headings import meaning_of
from holdover.text.secrets import mask
from holdover.text.structure import blocks

_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)>\s*$")
_BOLD_LINE = re.compile(r"(\*\*|__)([^*]{1,80}?)\1:?\s*$")
_TIMED = re.compile(r"\d?\d:\d\d ")
_SHAPES = {
    "Item": "item",
    "Paragraph": "paragraph",
    "BlockQuote": "paragraph",
    "CodeBlock": "attachment",
    "Table": "attachment",
    "Rule": "divider",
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


def _title(rows: list[str]) -> str:
    words = rows[0].strip().lstrip("#") if len(rows) == 1 else "\n".join(rows[:-1])
    if len(rows) == 1 and (unclosed := words.rstrip("#")).endswith((" ", "\t")):
        words = unclosed
    return mask(" ".join(marker.without(words.strip()).split()))


def _open_fence(rows: list[str]) -> str:
    first, last = rows[0].lstrip(" "), rows[-1].strip(" \t")
    fence = first.removesuffix(first.lstrip(first[0]))
    shut = len(rows) > 1 and last.startswith(fence) and not last.strip(fence[0])
    return "" if shut and not rows[-1].expandtabs(4).startswith("    ") else fence


def outline(rows: list[str]) -> Outline:
    stand_ins = _stand_ins(rows)
    spans: list[Span] = []
    headings: list[tuple[int, int, int, str]] = []
    code: set[int] = set()
    open_fence = ""
    # As rules, stand-ins end what is above them, and inside a fence they change nothing.
    ruled = ["***" if number in stand_ins else row for number, row in enumerate(rows)]
    for name, detail, depth, start, end in blocks(ruled):
        if name == "CodeBlock":
            code.update(range(start, end))
        if depth:
            continue
        if name == "CodeBlock" and detail != "Indented":
            open_fence = _open_fence(rows[start:end])
        if name == "Heading":
            headings.append((start, end, int(detail["level"][1]), _title(rows[start:end])))
            spans.append(Span(start, end, "heading"))
            continue
        while end > start + 1 and not rows[end - 1].strip():
            end -= 1
        if stand_ins.get(start):
            headings.append((start, end, 2, stand_ins[start]))
            spans.append(Span(start, end, "heading"))
        elif name == "Paragraph" and _TIMED.match(rows[start]):
            starts = [number for number in range(start, end) if _TIMED.match(rows[number])]
            spans += [Span(*pair, "paragraph") for pair in zip(starts, [*starts[1:], end], strict=True)]
        else:
            spans.append(Span(start, end, _SHAPES[name]))
    return Outline(spans, _with_roles(headings), code, open_fence)
