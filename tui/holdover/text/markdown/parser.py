"""Builds a Document from text."""

import re

from holdover.text.markdown import entry, header, lines, marker
from holdover.text.markdown.document import Document, Entry, ancestry, kind_below
from holdover.text.markdown.outline import Span, outline
from holdover.text.secrets import holds_secret, mask
from holdover.text.sections import Kind

_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])(?:[ \t]+|$)(?:\[[ xX]\][ \t]+)?")


def _belongs(span: Span, previous: Span, rows: list[str], kind: str) -> bool:
    if span.shape == "attachment":
        return True
    if span.shape != "item" or previous.shape != "paragraph":
        return False
    row = rows[span.start]
    steps_of_a_goal = kind == "next" and row[0].isdigit()
    return steps_of_a_goal or (row[0] in " \t" and rows[previous.start][0] not in " \t")


def _entry(span: Span, rows: list[str], current: bool, heading: int, kind: Kind, has_secret: bool) -> Entry:
    first, *rest = rows[span.start : span.end]
    bullet = found[0] if span.shape == "item" and (found := _BULLET.match(first)) else ""
    margin = bullet.removesuffix(bullet.lstrip("\t"))
    indent = len(bullet[len(margin) :].partition("[")[0].expandtabs(4))
    rest = [row.removeprefix(margin) for row in rest]
    for number, row in enumerate(rest):
        spaces = len(row) - len(row.lstrip(" "))
        rest[number] = row[1:] if indent and row.startswith("\t") else row[min(indent, spaces) :]
    words = entry.unescaped(entry.tidy("\n".join([first[len(bullet) :], *rest])))
    words = mask(words) if has_secret else words
    lead, time, own_kind, text = entry.take_apart(words)
    return Entry(span.start, span.end, bullet, lead, time, own_kind or kind, text, current, heading)


def read(text: str) -> Document:
    head, body = header.cut(text)
    values: dict[str, str] = {}
    fault = ""
    if head.lstrip("\ufeff"):
        from holdover.text.markdown import header_values

        values, fault = header_values.read(head)
    rows = [lines.bare(row) for row in lines.split(body)]
    if "\xa0" in body:  # Text from a browser has no-break spaces where Markdown needs plain ones.
        rows = [
            re.sub(r"^\s*(?:[-*+]|#+|\d+[.)])\xa0", lambda found: found[0].replace("\xa0", " "), row)
            for row in rows
        ]
    spans, headings, code, open_fence, conflicts = outline(rows)
    markers = [n for n, row in enumerate(rows) if n not in code and marker.without(row) != row]
    for number in markers:
        rows[number] = marker.without(rows[number]) or " "

    kinds = [kind_below(chain) for chain in ancestry(headings)]
    joined: list[tuple[Span, int]] = []
    heading, previous = -1, None
    for span in spans:
        if span.shape in ("heading", "divider"):
            heading += span.shape == "heading"
            previous = None
        elif previous and _belongs(span, previous, rows, kinds[heading]):
            joined[-1] = previous._replace(end=span.end), heading
        else:
            joined.append((previous := span, heading))
    marked, has_secret = set(markers), holds_secret(text)
    entries = [
        _entry(
            span,
            rows,
            not marked.isdisjoint(range(span.start, span.end)),
            heading,
            kinds[heading],
            has_secret,
        )
        for span, heading in joined
    ]
    filled = tuple(found for found in entries if found.text)
    return Document(
        head, body, values, fault, tuple(headings), filled, tuple(markers), open_fence, tuple(conflicts)
    )
