"""Puts new items into a handoff's sections, and takes old ones out."""

import re
from itertools import dropwhile, takewhile

from holdover.text.handoff import boundaries, journal_days
from holdover.text.markdown import edits, entry, lines, standalone
from holdover.text.markdown.document import Document, Entry, Heading, Role, edited
from holdover.text.sections import TITLES, Kind, Section, Style, is_standard

_USUAL_LEVEL = 2
_ENDS_A_LIST = "<!-- -->"
_BULLET = r"(?P<indent>[ \t]*)(?:(?P<sign>[-*+])|(?P<number>\d+)(?P<stop>[.)]))"


def _insert(
    document: Document, line: int, new: list[str], *, joins_above: bool = False, joins_below: bool = False
) -> Document:
    rows = lines.split(document.body)
    has_text_above = rows[line - 1].strip() if line else document.fields
    if document.open_fence and line >= document.entries[-1].end:
        line, new = len(rows), [document.open_fence, "", *new]
    elif has_text_above and not joins_above:
        new = ["", *new]
    if not joins_below:
        following = next((row for row in rows[line:] if row.strip()), "")
        # An indented heading, a fence or a table would become part of the new item.
        if following.startswith(("  ", "\t", "|", *entry.FENCES)):
            new = [*new, "", _ENDS_A_LIST]
        if line < len(rows) and rows[line].strip():
            new = [*new, ""]
    return edited(document, [(line, line, new)])


def heading_line(document: Document, title: str) -> str:
    levels = (heading.level for heading in document.headings if heading.role == Role.SECTION)
    return f"{'#' * next(levels, _USUAL_LEVEL)} {title}"


def _with_section(document: Document, section: Section, style: Style, content: list[str]) -> Document:
    rows = lines.split(document.body)
    order = list(TITLES[style])
    later = order[order.index(section) + 1 :]
    sections = [heading for heading in document.headings if heading.role == Role.SECTION]
    standard = [heading for heading in sections if is_standard(heading.title, heading.meaning, style)]
    line = len(rows)
    if following := [heading for heading in standard if heading.meaning in later]:
        line = following[0].start
    elif len(standard) > 1:
        line = document.extent(standard[-1])
    title = TITLES[style][section]
    # Among bold-line headings, one # heading would turn the others back into text.
    uses_bold = sections and rows[sections[0].start].startswith(("**", "__"))
    heading_row = f"**{title}**" if uses_bold else heading_line(document, title)
    dated = zip(document.headings, journal_days.days(document), strict=False)
    if any(day and heading.level == 1 for heading, day in dated):
        heading_row = f"# {title}"  # Any deeper, it would be part of the day above it.
    return _insert(document, line, [heading_row, "", *content])


def _as_task(text: str) -> list[str]:
    """A goal line and its steps stand bare. Anything else stays one list item, which holds any text."""
    goal, *steps = text.split("\n")
    is_goal_and_steps = goal[0].isalpha() and all(re.match(r"\d+[.)] | {3}\S|$", step) for step in steps)
    if is_goal_and_steps and not any(fence in text for fence in entry.FENCES):
        return [goal, *steps]
    return entry.written(text)


def _open_to_more(document: Document, heading: Heading) -> list[Entry]:
    """A heading's items before any that would claim a new one, such as a collapsed block or "Never:"."""
    position = document.headings.index(heading)
    own = [item for item in document.entries if item.heading == position]
    lead_ins = standalone.lead_ins(document)
    binds = own and own[-1].start in lead_ins and own[-1].kind in (Kind.RULE, Kind.DECISION)
    openers = set(lead_ins.values())
    doubt = boundaries.section_doubt(document, heading)

    def is_plain(item: Entry) -> bool:
        # An open fence with no heading in it is closed above the new item.
        reaches_doubt = doubt and doubt.cause != boundaries.NEVER_CLOSED and item.end > doubt.line
        return not (reaches_doubt or boundaries.defines_a_link(item) or (binds and item in openers))

    return list(takewhile(is_plain, own))


def _listed(texts: list[str], beside: re.Match[str] | None = None) -> list[str]:
    """The texts as list items, with the same kind of bullet as the item that they go beside."""
    rows = []
    for step, text in enumerate(texts, 1):
        bullet = "- "
        if beside:
            sign = beside["sign"] or f"{int(beside['number']) + step}{beside['stop']}"
            bullet = f"{beside['indent']}{sign} "
        rows += entry.written(text, "", bullet)
    return rows


def _is_table_or_fence(item: Entry) -> bool:
    """Either would become part of an item that is put above it."""
    return not item.bullet and item.words.startswith((*entry.FENCES, "|"))


def _goes_on_top(section: Section, style: Style, first: Entry) -> bool:
    """The first line under Next task or Done is the one that the brief and the status lift."""
    if _is_table_or_fence(first):
        return False
    is_numbered = first.bullet[:1].isdigit()
    return style == Style.WORK and (section == Section.NEXT or (section == Section.DONE and not is_numbered))


def _later_days(own: list[Entry], text: str) -> list[Entry]:
    """The items at the top of Done that are newer than a session which is triaged late."""
    day = journal_days.day_of_item(text)
    return list(takewhile(lambda item: day and journal_days.day_of_item(item.words) > day, own))


def add(
    document: Document,
    heading: Heading | None,
    section: Section,
    style: Style,
    texts: list[str],
    *,
    outdates: bool = False,
) -> Document:
    """Adds items under `heading`, or under a new section when there is none.

    What `outdates` the items that are there goes above them, so that it is read first.
    """
    content = _listed(texts)
    is_task = (section, style) == (Section.NEXT, Style.WORK) and len(texts) == 1
    if is_task and not (heading and document.under(heading)):
        content = _as_task(texts[0])
    if not heading:
        return _with_section(document, section, style, content)
    own = _open_to_more(document, heading)
    if not own:
        rows, line = lines.split(document.body), heading.end
        if line < len(rows) and rows[line].startswith("<!-- was"):
            line += 1
        if not "".join(rows[line:]).strip():
            line = len(rows)
        return _insert(document, line, content)
    on_top = _goes_on_top(section, style, own[0])
    if outdates and (from_first_prose := list(dropwhile(_is_table_or_fence, own))):
        own, on_top = from_first_prose, True
    if on_top and section == Section.DONE and (newer := _later_days(own, texts[0])):
        older = list(takewhile(lambda item: item.bullet, own[len(newer) :]))
        own, on_top = older or newer, bool(older)
    if on_top:
        bullet = re.match(_BULLET, own[0].bullet)
        if bullet and bullet["number"]:
            bullet = None
        content = _listed(texts, bullet)
        return _insert(document, own[0].start, content, joins_above=True, joins_below=bool(bullet))
    bullet = re.match(_BULLET, own[-1].bullet)
    return _insert(document, own[-1].end, _listed(texts, bullet), joins_above=bool(bullet))


def remove(document: Document, gone: list[Entry], style: Style) -> Document:
    """Removes items, and with them any of our own headings, or subheadings, that they leave empty."""
    changes = edits.removals(document, gone)
    rows = lines.split(document.body)
    leaving = set(gone)
    covered = {line for item in gone for line in range(item.start, item.end)}
    covered |= {line for heading in document.headings for line in range(heading.start, heading.end)}
    for heading in document.headings:
        is_ours = heading.role == Role.SUB or is_standard(heading.title, heading.meaning, style)
        inside = document.under(heading)
        if not is_ours or not inside or not leaving.issuperset(inside):
            continue
        end = inside[-1].end
        others = [rows[line] for line in range(heading.end, end) if line not in covered]
        if any(row.strip() and not row.startswith("<!-- was") for row in others):
            continue  # A comment is no item, but it is the person's text.
        while end < len(rows) and not rows[end].strip():
            end += 1
        start = heading.start
        if end == len(rows) and start > 0 and not rows[start - 1].strip():
            start -= 1
        changes.append((start, end, []))
    return edited(document, changes)
