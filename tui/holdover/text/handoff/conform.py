"""Moves a drifted handoff's sections under the standard headings, and drops nothing."""

import re
from collections.abc import Mapping
from itertools import takewhile
from typing import NamedTuple

from holdover.problems import Problem
from holdover.text.handoff import boundaries, placing
from holdover.text.markdown import lines
from holdover.text.markdown.document import Document, Heading, Role, parse
from holdover.text.sections import NO_SECTION, STAYS, TITLES, Kind, Section, Style, is_standard, section_for

_LIVE_LABEL = r"(?im)^\W*(?:next(?: steps?| task| up)?|todo|blocked|blocker)\W*[:：]"


class Move(NamedTuple):
    old_title: str
    new_title: str


class Conformed(NamedTuple):
    document: Document
    moves: list[Move]
    unplaced: list[str]


def _is_standard(heading: Heading, style: Style) -> bool:
    return is_standard(heading.title, heading.meaning, style)


def _holds_live_work(document: Document, heading: Heading) -> bool:
    return any(
        item.kind in (Kind.NEXT, Kind.BLOCKER, Kind.QUESTION) or re.search(_LIVE_LABEL, item.words)
        for item in document.under(heading)
    )


def _sure_section(document: Document, heading: Heading, style: Style, task_taken: bool) -> Section:
    """The section that a heading surely belongs in, or none."""
    section = heading.meaning
    if _is_standard(heading, style):
        return section
    if section == Section.RULE:
        section = Section(section_for(Kind.RULE, style))
    if section not in TITLES[style] or not heading.sure or not document.under(heading):
        return Section.NONE
    is_second_task = section == Section.NEXT and task_taken
    would_bury_work = section == Section.DONE and _holds_live_work(document, heading)
    if is_second_task or would_bury_work:
        return Section.NONE
    return section


def _trimmed(rows: list[str]) -> list[str]:
    filled = [number for number, row in enumerate(rows) if row.strip()]
    return rows[filled[0] : filled[-1] + 1] if filled else []


def _content(document: Document, heading: Heading, *, keeps_title: bool, shared: bool) -> list[str]:
    """A section's lines for its new place. Its old heading stays: as a subheading if it says more."""
    rows, line_end = lines.split(document.body), document.line_end
    content = _trimmed(rows[heading.end : document.extent(heading)])
    if rows[heading.start].startswith("<"):
        closing = f"</{heading.title}>"
        content = [f"<!-- {closing} -->{line_end}" if row.strip() == closing else row for row in content]
    elif keeps_title:
        return content
    title_end = max(heading.end - 1, heading.start + 1)  # An underline is no part of the title.
    old = " ".join(row.strip() for row in rows[heading.start : title_end])
    if content and (shared or heading.meaning == Section.RULE or re.search(r"[(（—–/:：]", heading.title)):
        return [f"#{placing.heading_line(document, old.strip('# '))}{line_end}", line_end, *content]
    return [f"<!-- was: {old} -->{line_end}", line_end, *content]


def _merged(document: Document, group: list[Heading], title: str, style: Style) -> list[list[str]]:
    """One standard section made of a group of the file's own, as runs of lines."""
    contents = []
    for heading in group:
        keeps_title = _is_standard(heading, style) and heading.title == title
        contents.append(_content(document, heading, keeps_title=keeps_title, shared=len(group) > 1))
    if not any(contents):
        return []
    top = [placing.heading_line(document, title) + document.line_end]
    if contents[0] and contents[0][0].startswith("<!-- was"):
        top.append(contents[0].pop(0))
    return [top, *map(_trimmed, contents)]


def _require_whole(heading: Heading, text: str) -> None:
    for tag in ("details", "pre"):
        opened, closed = re.findall(rf"<{tag}\b", text), re.findall(rf"(?m)</{tag}>\s*$", text)
        if len(opened) < len(closed):
            raise Problem(f"“{heading.title}” lies inside a <{tag}> block, so no section was moved")


def _grouped(
    document: Document, sections: list[Heading], style: Style, answers: Mapping[str, str]
) -> dict[str, list[Heading]]:
    """For each standard section, in order, the headings that belong in it. Its own heading comes first."""
    groups: dict[str, list[Heading]] = {section: [] for section in TITLES[style]}
    tasks = [heading for heading in sections if is_standard(heading.title, Section.NEXT, style)]
    task_taken = any(map(document.under, tasks))
    for heading in sections:
        section = answers.get(heading.title) or _sure_section(document, heading, style, task_taken)
        if section == Section.NEXT and document.under(heading):
            task_taken = True
        if section in groups:
            groups[section].append(heading)
    for group in groups.values():
        group.sort(key=lambda heading: not _is_standard(heading, style))
    return {section: group for section, group in groups.items() if group}


def conform(document: Document, style: Style, answers: Mapping[str, str]) -> Conformed:
    """`answers` has the person's own placing of headings, by title: a section, STAYS or NO_SECTION."""
    boundaries.require_no_conflict(document)
    sections = [heading for heading in document.headings if heading.role == Role.SECTION]
    groups = _grouped(document, sections, style, answers)
    placed = [heading for group in groups.values() for heading in group]
    others = [heading for heading in sections if heading not in placed]
    unplaced = [heading.title for heading in others if answers.get(heading.title) not in (STAYS, NO_SECTION)]
    # What the file says before its first known section introduces it, and stays in front.
    introduction = list(takewhile(lambda heading: heading in others, sections))
    appendix = others[len(introduction) :]
    is_tidy = all(_is_standard(heading, style) and document.under(heading) for heading in placed)
    if is_tidy and len(groups) == len(placed) and introduction + placed + appendix == sections:
        return Conformed(document, [], unplaced)

    line_end = document.line_end
    closed = lines.closed(document.body, line_end)
    if document.open_fence:
        closed += document.open_fence + line_end
    whole = parse(document.head + closed)
    rows = lines.split(whole.body)
    intact = {heading: _trimmed(rows[heading.start : whole.extent(heading)]) for heading in sections}
    for heading, own_rows in intact.items():
        _require_whole(heading, "".join(own_rows))
    parts = [_trimmed(rows[: sections[0].start]), *(intact[heading] for heading in introduction)]
    moves = []
    for section, group in groups.items():
        title = TITLES[style][Section(section)]
        if _is_standard(group[0], style):
            title = group[0].title
        if merged := _merged(whole, group, title, style):
            parts += merged
            moves += [Move(heading.title, title) for heading in group if not _is_standard(heading, style)]
    parts += [intact[heading] for heading in appendix]
    body = line_end.join("".join(part) for part in parts if part)
    if document.fields:
        body = line_end + body
    return Conformed(parse(document.head + body), moves, unplaced)
