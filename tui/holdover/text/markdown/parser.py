"""Reads a file's body as headings and entries."""

import re
from itertools import groupby
from operator import attrgetter

from holdover.text import small_talk
from holdover.text.headings.meaning import says_over
from holdover.text.markdown import entry, lines, marker, stand_ins
from holdover.text.markdown.outline import Shape, Span, outline
from holdover.text.markdown.parts import NO_HEADING, Body, Entry
from holdover.text.secrets import holds_secret, mask
from holdover.text.sections import Kind

_BULLET = re.compile(r"\s*(?:[-*+]|\d+[.)])(?:[ \t]+|$)(?:\[[ xX]\][ \t]+)?")


def _rows(body: str) -> list[str]:
    rows = lines.bare_rows(body)
    if "\xa0" not in body:
        return rows
    # Text from a browser has no-break spaces where Markdown needs plain ones.
    opening = re.compile(r"^\s*(?:[-*+]|#+|\d+[.)])\xa0")
    return [opening.sub(lambda match: match[0].replace("\xa0", " "), row) for row in rows]


def _take_markers(rows: list[str], code: set[int]) -> list[int]:
    """Takes the markers out of the rows, and returns the lines that had one."""
    marked = []
    for number, row in enumerate(rows):
        if number in code:
            continue
        unmarked = marker.without(row)
        if unmarked != row:
            marked.append(number)
        rows[number] = marker.unescaped(unmarked) or " "
    return marked


def _belongs(span: Span, previous: Span, rows: list[str], kind: Kind) -> bool:
    if span.shape == Shape.ATTACHMENT:
        return True
    if span.shape != Shape.ITEM or previous.shape != Shape.PARAGRAPH:
        return False
    row = rows[span.start]
    is_step_of_a_goal = kind == Kind.NEXT and row[0].isdigit()
    return is_step_of_a_goal or (row[0] in " \t" and rows[previous.start][0] not in " \t")


def _joined(spans: list[Span], rows: list[str], kinds: list[Kind]) -> list[tuple[Span, int]]:
    """The lines of each entry, with the position of its heading."""
    joined: list[tuple[Span, int]] = []
    heading = NO_HEADING
    previous = None
    for span in spans:
        if span.shape == Shape.HEADING:
            heading += 1
            previous = None
        elif span.shape == Shape.DIVIDER:
            previous = None
        elif previous and _belongs(span, previous, rows, kinds[heading]):
            joined[-1] = previous._replace(end=span.end), heading
        else:
            joined.append((span, heading))
            previous = span
    return joined


def _dedented(row: str, bullet: str) -> str:
    margin = bullet.removesuffix(bullet.lstrip("\t"))
    indent = entry.indent_under(bullet[len(margin) :])
    row = row.removeprefix(margin)
    if indent and row.startswith("\t"):
        return row[1:]
    spaces = len(row) - len(row.lstrip(" "))
    return row[min(indent, spaces) :]


def _bullet_and_words(span: Span, rows: list[str]) -> tuple[str, str]:
    first, *rest = rows[span.start : span.end]
    bullet = ""
    if span.shape == Shape.ITEM and (match := _BULLET.match(first)):
        bullet = match[0]
    words = "\n".join([first[len(bullet) :], *(_dedented(row, bullet) for row in rest)])
    return bullet, entry.unescaped(entry.tidy(words))


def _rules_only(section: list[Entry], put_away: set[int]) -> list[Entry]:
    """Under a heading of rules, takes the kind from small talk, closing remarks and ended rules."""
    entries = []
    is_after_list = is_over = False
    for candidate in section:
        is_rule = not is_over
        if not candidate.bullet:
            is_lead_in = small_talk.is_lead_in(candidate.text)
            is_over = is_lead_in and says_over(candidate.text)
            is_remark = is_after_list and not is_lead_in and not small_talk.is_instruction(candidate.text)
            is_needed_by_list = is_lead_in and small_talk.holds_an_instruction(candidate.text)
            is_small_talk = small_talk.is_small_talk(candidate.text) and not is_needed_by_list
            is_rule = not (is_over or is_remark or is_small_talk)
        is_after_list = is_after_list or bool(candidate.bullet)
        if is_rule and candidate.start not in put_away:
            entries.append(candidate)
        else:
            entries.append(candidate._replace(kind=entry.take_apart(candidate.words).kind))
    return entries


def read_body(body: str) -> Body:
    rows = _rows(body)
    layout = outline(rows)
    markers = _take_markers(rows, layout.code)
    marked = set(markers)
    has_secret = holds_secret(body)
    kinds = [*(heading.kind for heading in layout.headings), Kind.NONE]  # The last serves NO_HEADING.
    entries = []
    for span, heading in _joined(layout.spans, rows, kinds):
        bullet, words = _bullet_and_words(span, rows)
        wording = entry.take_apart(mask(words) if has_secret else words)
        if wording.text:
            entries.append(
                Entry(
                    start=span.start,
                    end=span.end,
                    bullet=bullet,
                    lead=wording.lead,
                    time=wording.time,
                    kind=wording.kind or kinds[heading],
                    text=wording.text,
                    current=not marked.isdisjoint(range(span.start, span.end)),
                    heading=heading,
                )
            )
    checked: list[Entry] = []
    put_away = stand_ins.put_away(rows) if "<details" in body else set()
    for heading, section in groupby(entries, key=attrgetter("heading")):
        own = list(section)
        checked += _rules_only(own, put_away) if kinds[heading] == Kind.RULE else own
    return Body(
        tuple(layout.headings), tuple(checked), tuple(markers), layout.open_fence, tuple(layout.conflicts)
    )
