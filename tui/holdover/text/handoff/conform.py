"""Moves a drifted handoff's sections under the standard headings, and drops nothing."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from holdover.problems import Problem
from holdover.text.handoff import placing
from holdover.text.markdown import lines
from holdover.text.markdown.document import Document, Heading, parse
from holdover.text.sections import TITLES, is_standard, section_for

STAYS = "stays"


class Conformed(NamedTuple):
    document: Document
    moves: list[tuple[str, str]]  # old title, standard title
    unplaced: list[str]


def _place(document: Document, heading: Heading, style: str, task_taken: bool) -> str:
    """The section that a heading surely belongs in, or nothing."""
    if is_standard(heading.title, heading.meaning, style):
        return heading.meaning
    section = heading.meaning if heading.meaning in TITLES[style] else ""
    if heading.meaning == "rule":
        section = section_for("rule", style)
    if not heading.sure or (section == "next" and task_taken) or not document.under(heading):
        return ""
    if section == "done":
        # A log whose newest day holds the next step would bury it.
        live = r"(?im)^\W*(?:next(?: steps?| task| up)?|todo|blocked|blocker)\W*[:：]"
        inside = document.under(heading)
        if any(
            found.kind in ("next", "blocker", "question") or re.search(live, found.words) for found in inside
        ):
            return ""
    return section


def _trimmed(rows: list[str]) -> list[str]:
    filled = [number for number, row in enumerate(rows) if row.strip()]
    return rows[filled[0] : filled[-1] + 1] if filled else []


def _content(
    document: Document, heading: Heading, rows: list[str], standard: bool, shared: bool
) -> list[str]:
    """A section's lines for its new place. Its old heading stays: as a subheading if it says more."""
    line_end = document.line_end
    content = _trimmed(rows[heading.end : document.extent(heading)])
    if rows[heading.start].startswith("<"):
        closing = f"</{heading.title}>"
        content = [f"<!-- {closing} -->{line_end}" if row.strip() == closing else row for row in content]
    if standard and not rows[heading.start].startswith("<"):
        return content
    old = " ".join(row.strip() for row in rows[heading.start : max(heading.end - 1, heading.start + 1)])
    if content and (shared or heading.meaning == "rule" or re.search(r"[(（—–/:：]", heading.title)):
        return [f"#{placing.heading_line(document, old.strip('# '))}{line_end}", line_end, *content]
    return [f"<!-- was: {old} -->{line_end}", line_end, *content]


def _require_whole(heading: Heading, text: str) -> None:
    for tag in ("details", "pre"):
        opened, closed = re.findall(rf"<{tag}\b", text), re.findall(rf"(?m)</{tag}>\s*$", text)
        if len(opened) < len(closed):
            raise Problem(f"“{heading.title}” lies inside a <{tag}> block, so no section was moved")


def conform(document: Document, style: str, answers: Mapping[str, str]) -> Conformed:
    """`answers` has the person's own placing of headings, by title: a section, or STAYS."""
    line_end = document.line_end
    sections = [heading for heading in document.headings if heading.role == "section"]
    placed: dict[str, list[Heading]] = {meaning: [] for meaning in TITLES[style]}
    others: list[Heading] = []
    task_taken = any(is_standard(h.title, "next", style) and document.under(h) for h in sections)
    for heading in sections:
        section = answers.get(heading.title) or _place(document, heading, style, task_taken)
        task_taken = task_taken or (section == "next" and bool(document.under(heading)))
        placed.get(section, others).append(heading)
    unplaced = [heading.title for heading in others if answers.get(heading.title) != STAYS]

    def standard(heading: Heading) -> bool:
        return is_standard(heading.title, heading.meaning, style)

    ordered = [heading for group in placed.values() for heading in group]
    tidy = all(standard(heading) and document.under(heading) for heading in ordered)
    if not ordered or (tidy and ordered + others == sections and max(map(len, placed.values())) == 1):
        return Conformed(document, [], unplaced)

    fence = document.open_fence + line_end if document.open_fence else ""
    whole = parse(document.head + lines.closed(document.body, line_end) + fence)
    rows = lines.split(whole.body)
    for heading in sections:
        _require_whole(heading, "".join(rows[heading.start : whole.extent(heading)]))
    parts = [_trimmed(rows[: sections[0].start])]
    moves = []
    for meaning, group in placed.items():
        group.sort(key=lambda heading: not standard(heading))
        contents = [
            _content(
                whole, heading, rows, standard(heading) and heading.title == group[0].title, len(group) > 1
            )
            for heading in group
        ]
        if not any(contents):
            continue
        title = group[0].title if standard(group[0]) else TITLES[style][meaning]
        first = [placing.heading_line(document, title) + line_end]
        if contents[0] and contents[0][0].startswith("<!-- was"):
            first.append(contents[0].pop(0))
        parts += [first, *map(_trimmed, contents)]
        moves += [(heading.title, title) for heading in group if not standard(heading)]
    parts += [_trimmed(rows[heading.start : whole.extent(heading)]) for heading in others]
    gap = line_end if document.fields else ""
    body = gap + line_end.join("".join(part) for part in parts if part)
    return Conformed(parse(document.head + body), moves, unplaced)
