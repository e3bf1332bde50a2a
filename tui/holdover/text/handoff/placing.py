"""Puts new items into a handoff's sections, and takes old ones out."""

import re
from itertools import takewhile

from holdover.text.handoff import reading
from holdover.text.markdown import edits, entry, lines, standalone
from holdover.text.markdown.document import Document, Entry, Heading, edited
from holdover.text.secrets import mask
from holdover.text.sections import TITLES, is_standard


def _defines_a_link(found: Entry) -> bool:
    return not found.bullet and bool(re.match(r"\[[^\]\n]+\]: ", found.words))


def _insert(document: Document, line: int, new: list[str], joins_above: bool, joins_below: bool) -> Document:
    rows = lines.split(document.body)
    if document.open_fence and line >= document.entries[-1].end:
        line, new = len(rows), [document.open_fence, "", *new]
    elif not joins_above and (rows[line - 1].strip() if line else document.fields):
        new = ["", *new]
    if line < len(rows) and rows[line].strip() and not joins_below:
        new = [*new, ""]
    return edited(document, [(line, line, new)])


def heading_line(document: Document, title: str) -> str:
    level = next((heading.level for heading in document.headings if heading.role == "section"), 2)
    return f"{'#' * level} {title}"


def _with_section(document: Document, meaning: str, style: str, content: list[str]) -> Document:
    order = list(TITLES[style])
    later = order[order.index(meaning) + 1 :]
    sections = [heading for heading in document.headings if heading.role == "section"]
    standard = [heading for heading in sections if is_standard(heading.title, heading.meaning, style)]
    line = len(lines.split(document.body))
    if following := [heading for heading in standard if heading.meaning in later]:
        line = following[0].start
    elif len(standard) > 1:
        line = document.extent(standard[-1])
    title = TITLES[style][meaning]
    # Among bold-line headings, one # heading would turn the others back into text.
    bold = sections and lines.split(document.body)[sections[0].start].startswith(("**", "__"))
    return _insert(
        document,
        line,
        [f"**{title}**" if bold else heading_line(document, title), "", *content],
        False,
        False,
    )


def _as_task(text: str) -> list[str]:
    """A goal line and its steps stand bare. Anything else stays one list item, which holds any text."""
    goal, *steps = text.split("\n")
    bare = goal[0].isalpha() and all(re.match(r"\d+[.)] | {3}\S|$", step) for step in steps)
    return [goal, *steps] if bare and not any(f in text for f in entry.FENCES) else entry.written(text)


def _open_to_more(document: Document, own: list[Entry]) -> list[Entry]:
    """The entries before any that would claim a new item, such as a collapsed block or "Never:"."""
    lead_ins = standalone.lead_ins(document)
    binds = own and own[-1].start in lead_ins and own[-1].kind in ("rule", "decision")
    openers = set(lead_ins.values()) if binds else set()

    def is_plain(found: Entry) -> bool:
        opens_html = not found.bullet and re.match(r"<(?:details|pre)\b", found.words)
        return not (opens_html or _defines_a_link(found) or found in openers)

    return list(takewhile(is_plain, own))


def add(document: Document, heading: Heading | None, meaning: str, style: str, texts: list[str]) -> Document:
    """Adds items under `heading`, or under a new section when there is none."""
    is_task = (meaning, style) == ("next", "work")
    position = document.headings.index(heading) if heading else None
    own = _open_to_more(document, [found for found in document.entries if found.heading == position])
    if is_task and not own and len(texts) == 1:
        content = _as_task(texts[0])
    else:
        content = [row for text in texts for row in entry.written(text)]
    if not heading:
        return _with_section(document, meaning, style, content)
    if not own:
        rows = lines.split(document.body)
        line = heading.end + (heading.end < len(rows) and rows[heading.end].startswith("<!-- was"))
        return _insert(document, line, content, False, False)

    # The first line under Next task or Done is the one that the brief and the status lift.
    on_top = is_task or ((meaning, style) == ("done", "work") and not own[0].bullet[:1].isdigit())
    # A table or fence at the top would become part of an item put above it.
    on_top = on_top and bool(own[0].bullet or not own[0].words.startswith((*entry.FENCES, "|")))
    neighbour = own[0] if on_top else own[-1]
    listed = re.match(r"([ \t]*)(?:([-*+])|(\d+)([.)]))", neighbour.bullet)
    listed = None if on_top and listed and listed[3] else listed
    if listed:
        indent, sign, number, stop = listed.groups()
        bullets = [f"{indent}{sign or f'{int(number) + n + 1}{stop}'} " for n in range(len(texts))]
        content = [row for text, b in zip(texts, bullets, strict=True) for row in entry.written(text, "", b)]
    if on_top:
        return _insert(document, neighbour.start, content, True, bool(listed))
    return _insert(document, neighbour.end, content, bool(listed), False)


def remove(document: Document, gone: list[Entry], style: str) -> Document:
    """Removes items, and with them any of our own headings, or subheadings, that they leave empty."""
    changes = edits.removals(document, gone)
    rows = lines.split(document.body)
    leaving = set(gone)
    for heading in document.headings:
        ours = heading.role == "sub" or is_standard(heading.title, heading.meaning, style)
        if ours and (inside := document.under(heading)) and leaving.issuperset(inside):
            end = inside[-1].end
            while end < len(rows) and not rows[end].strip():
                end += 1
            at_the_end = end == len(rows) and heading.start > 0 and not rows[heading.start - 1].strip()
            changes.append((heading.start - at_the_end, end, []))
    return edited(document, changes)


def _split_off(document: Document, heading: Heading, texts: list[str]) -> tuple[list[lines.Edit], str]:
    """Edits that empty a section of all but what must stay, and the text that they take out."""
    rows = lines.split(document.body)
    changes: list[lines.Edit] = []
    gone: list[Entry] = []
    taken: dict[int, str] = {}
    for found in document.under(heading):
        belongs = found.kind == heading.meaning or (heading.meaning == "next" and found.kind != "rule")
        if not belongs or found.words in texts or found.kind == "unverified":
            continue
        if _defines_a_link(found):
            continue  # It serves the whole file.
        marked = [row.strip() for row in found.words.split("\n") if reading.marks_unverified(row)]
        if marked and (heading.meaning != "next" or "\n" not in found.words):
            continue
        if marked:  # The steps leave with their task.
            changes.append((found.start, found.end, [row for text in marked for row in entry.written(text)]))
        else:
            gone.append(found)
        taken[found.start] = mask("".join(rows[found.start : found.end])) if taken else found.words
    for sub in document.headings:
        if heading.start < sub.start < document.extent(heading) and set(gone).issuperset(document.under(sub)):
            changes.append((sub.start, sub.end, []))
            taken[sub.start] = f"{sub.title}:"
    return changes + edits.removals(document, gone), "\n".join(
        entry.tidy(taken[line]) for line in sorted(taken)
    )


def replace(document: Document, meaning: str, texts: list[str]) -> tuple[Document, str]:
    """Replaces a work section's items, apart from what is marked UNVERIFIED. Also returns what went."""
    gone = ""
    if heading := reading.find(document, meaning, "work"):
        present = {found.words for found in document.under(heading)}
        changes, gone = _split_off(document, heading, texts)
        document, texts = edited(document, changes), [text for text in texts if text not in present]
        heading = reading.find(document, meaning, "work")
    return (add(document, heading, meaning, "work", texts) if texts else document), gone
