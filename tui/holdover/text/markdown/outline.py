"""Finds the line ranges of a body's headings, entries and code."""

import re
from typing import NamedTuple

from holdover.text.heading_names import meaning_of
from holdover.text.markdown import conflicts, indents, marker
from holdover.text.markdown.document import Conflict, Heading, Role
from holdover.text.markdown.structure import blocks
from holdover.text.secrets import mask
from holdover.text.sections import Section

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
    conflicts: list[Conflict]


def _names_a_section(rows: list[str], number: int) -> bool:
    alone = number == 0 or (number > 0 and not rows[number - 1].strip())
    return alone and rows[number][:1] not in "#-*+>| \t" and meaning_of(rows[number])[1]


def _stand_ins(rows: list[str]) -> dict[int, str]:
    """Lines that Markdown takes for text and people do not: a title for each heading, empty for the rest."""
    found: dict[int, str] = {}
    closed = {tag[2] for row in rows if row.startswith("</") and (tag := _TAG.match(row))}
    has_sections = any(row.startswith("##") for row in rows)
    # `---` under a line is a separator, unless the file underlines a known section's name with it.
    dashes = [number for number, row in enumerate(rows) if row.rstrip() == "---"]
    if not any(_names_a_section(rows, number - 1) for number in dashes):
        found |= dict.fromkeys(dashes, "")
    comment = -1
    for number, row in enumerate(rows):
        if row.rstrip() == "-" and not "".join(rows[number + 1 : number + 2]).startswith((" ", "\t")):
            found[number] = ""  # An empty bullet underlines nothing.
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
    levels = [level for _, _, level, _ in found]
    # A later `# Appendix` does not make subheadings of the known sections above it.
    before_it = range(titled, levels.index(1, titled) if 1 in levels[titled:] else len(levels))
    known = any(meanings[number][1] for number in before_it)
    top = min([levels[number] for number in before_it] if known else levels[titled:], default=2)
    headings = []
    for number, row in enumerate(found):
        if titled and number == 0:
            headings.append(Heading(*row, Section.NONE, False, Role.TITLE))
        else:
            top = min(top, row[2])
            headings.append(Heading(*row, *meanings[number], Role.SECTION if row[2] == top else Role.SUB))
    return headings


def _title(rows: list[str]) -> str:
    words = rows[0].strip().lstrip("#") if len(rows) == 1 else "\n".join(rows[:-1])
    if len(rows) == 1 and (unclosed := words.rstrip("#")).endswith((" ", "\t")):
        words = unclosed
    return mask(" ".join(marker.without(words.strip()).split()))


def _open_fence(rows: list[str]) -> str:
    first = rows[0].lstrip(" ")
    fence = first.removesuffix(first.lstrip(first[0]))
    return "" if len(rows) > 1 and indents.closes(rows[-1], fence) else fence


def outline(rows: list[str]) -> Outline:
    marks = conflicts.mark_lines(rows)
    stand_ins = _stand_ins(rows) | dict.fromkeys(marks, "")
    spans: list[Span] = []
    headings: list[tuple[int, int, int, str]] = []
    code: set[int] = set()
    open_fence = ""
    # As rules, stand-ins end what is above them, and inside a fence they change nothing.
    ruled = ["***" if number in stand_ins else row for number, row in enumerate(rows)]
    for name, detail, depth, start, end in blocks(indents.mended(ruled)):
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
    return Outline(spans, _with_roles(headings), code, open_fence, conflicts.find(rows, marks, code))
