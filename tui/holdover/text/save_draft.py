"""Reads a save's draft, or pasted Markdown, as notes."""

import re
from collections.abc import Container, Iterator

from holdover.text import small_talk
from holdover.text.display import item
from holdover.text.handoff import check
from holdover.text.headings.meaning import meaning_of_title
from holdover.text.markdown import lines, standalone
from holdover.text.markdown.document import Document, Entry, Heading, Role, ancestry
from holdover.text.markdown.entry import take_apart
from holdover.text.markdown.parts import NO_HEADING
from holdover.text.sections import TITLES, Kind, Style

_FAULTS = ("long-first-line", "not-standalone", "backlog", "broken-header")
_SAYS_NOTHING = ("none", "n/a", "nothing", "-")
_ITEM = r"(?:[-*+]|\d+[.)]) "
_DIVIDER = r"(?m)^([-*_]) *\1 *\1"
_LONGEST_TITLE = 5  # in words


def _paragraph(line: int, text: str, kind: Kind = Kind.NONE, heading: int = NO_HEADING) -> Entry:
    """An entry for words that the parser does not count as one."""
    return Entry(
        start=line,
        end=line,
        bullet="",
        lead="",
        time="",
        kind=kind,
        text=text,
        current=False,
        heading=heading,
    )


def _words_of(heading: Heading, taken_along: Container[Heading]) -> str:
    """What a heading says beyond a section's name, unless its entries take that with them."""
    meaning = meaning_of_title(heading.title)
    if heading.meaning and meaning.is_plain:
        return meaning.entry
    if heading in taken_along:
        return ""
    return heading.title


def _in_headings(source: Document) -> Iterator[Entry]:
    chains = ancestry(source.headings)
    taken_along = {
        heading for entry in source.entries for heading in standalone.qualifiers(entry, chains[entry.heading])
    }
    for position, heading in enumerate(source.headings):
        yield _paragraph(heading.start, _words_of(heading, taken_along), heading.kind, position)


def _in_comments(source: Document) -> Iterator[Entry]:
    rows = lines.split(source.body)
    parts: list[Entry | Heading] = [*source.entries, *source.headings]
    for part in parts:
        rows[part.start : part.end] = ["\n"] * (part.end - part.start)
    rest = "".join(rows)
    line = position = 0
    for comment in re.finditer(r"(?s)<!--(?! was:| </)(.*?)(?:-->|$)", rest):
        line += rest.count("\n", position, comment.start())
        position = comment.start()
        yield _paragraph(line, comment[1].strip())


def _with_its_time(entry: Entry) -> Entry:
    """A time before a kind is a board's stamp. Any other is part of the sentence."""
    if entry.time and not take_apart(entry.words).kind:
        return entry._replace(lead="", time="", text=entry.words)
    return entry


def _ends_in_a_title(rule: Entry, rows: list[str]) -> bool:
    """A few words at the margin, between a finished sentence and another list."""
    text, _, last_line = rule.text.rpartition("\n")
    is_above_a_list = bool(re.match(_ITEM, "".join(rows[rule.end : rule.end + 1])))
    if not (
        rule.bullet and is_above_a_list and text.endswith((".", "!", "。")) and rows[rule.end - 1][0].strip()
    ):
        return False
    return len(last_line.split()) <= _LONGEST_TITLE and not last_line.endswith((".", "!", "。"))


def _without_last_line(rule: Entry, ends_in_a_title: bool) -> Iterator[Entry]:
    """With no blank line above it, Markdown reads a title or a sign-off as part of the last rule."""
    text, _, last_line = rule.text.rpartition("\n")
    if text and (ends_in_a_title or small_talk.is_small_talk(last_line)):
        yield rule._replace(end=rule.end - 1, text=text)
        yield _paragraph(rule.end - 1, last_line, heading=rule.heading)
    else:
        yield rule


def _with_rules_ended(source: Document) -> Iterator[Entry]:
    """Ends a list of rules at the first heading, divider or paragraph that does not plainly carry it on.

    A handoff is read less strictly, since a rule that is in force there must not end on a guess.
    """
    chains = ancestry(source.headings)
    list_heading = None  # of the list of rules that was read last
    has_ended = False
    rows = lines.split(source.body)
    read_up_to = 0
    for entry in source.entries:
        named_by = next((heading for heading in reversed(chains[entry.heading]) if heading.sure), None)
        if named_by != list_heading:
            list_heading, has_ended = None, False
        if list_heading:
            nearest = source.headings[entry.heading]
            opening = entry.text if nearest == list_heading else nearest.title
            if not entry.bullet or nearest != list_heading:
                has_ended = not small_talk.is_instruction(opening)
            elif re.search(_DIVIDER, "".join(rows[read_up_to : entry.start])):
                has_ended = has_ended or not small_talk.is_instruction(opening)
        elif named_by and named_by.kind == Kind.RULE and entry.bullet:
            list_heading = named_by if named_by == source.headings[entry.heading] else None
        read_up_to = entry.end
        if entry.kind != Kind.RULE or take_apart(entry.words).kind:
            yield entry
        elif has_ended:
            yield entry._replace(kind=Kind.NONE)
        else:
            last_line = entry.text.rpartition("\n")[2]
            has_ended = _ends_in_a_title(entry, rows) and not small_talk.is_instruction(last_line)
            yield from _without_last_line(entry, ends_in_a_title=has_ended)


def _said(source: Document) -> list[Entry]:
    """Every word of the source, as entries that each stand alone."""
    worded = source._replace(entries=tuple(map(_with_its_time, _with_rules_ended(source))))
    entries = [*standalone.entries(worded), *_in_headings(worded), *_in_comments(source)]
    return sorted(entry for entry in entries if entry.text)


def pasted(source: Document) -> list[tuple[str, str]]:
    """(kind, text) for each entry. Plain lines are one note each."""
    said = _said(source)
    is_one_entry = len(said) == len(source.entries) == 1
    if is_one_entry and not (said[0].bullet or source.headings or "```" in source.body):
        rows = source.entries[0].words.split("\n")
        if not small_talk.is_lead_in(rows[0]):
            return [(Kind.NONE, row.lstrip("•·◦ \t")) for row in rows if row.strip()]
    return [(entry.kind, entry.text) for entry in said]


def notes(draft: Document, style: Style) -> list[tuple[str, str]]:
    """(kind, text) for each entry. A goal and its steps are one task, however they were written."""
    gathered: list[tuple[str, str]] = []
    task = None  # where in `gathered` the task is, while its steps go on
    for entry in _said(draft):
        if entry.kind and entry.text.casefold().strip(" .") in _SAYS_NOTHING:
            continue
        if style == Style.WORK and entry.kind == Kind.NEXT and task is not None and not entry.lead:
            _, so_far = gathered[task]
            gathered[task] = Kind.NEXT, so_far + "\n" + item(entry.text, entry.bullet.lstrip())
            continue
        if entry.kind == Kind.NEXT:
            task = len(gathered)
        elif entry.kind:
            task = None
        gathered.append((entry.kind, entry.text))
    return gathered


def faults(draft: Document, style: Style, has_task: bool) -> list[check.Finding]:
    if style == Style.CHAT:
        return []
    findings = [
        finding for finding in check.check(draft, Style.WORK, lambda _: True) if finding.code in _FAULTS
    ]
    known = ", ".join(TITLES[Style.WORK].values())
    for heading in draft.headings:
        if heading.role == Role.SECTION and not heading.kind:
            message = f"“{heading.title}” is not one of: {known}, Rules, Resolved"
            findings.append(check.Finding(draft.line_number(heading.start), "invented-heading", message))
    if not has_task:
        findings.append(check.Finding(1, "missing-section", "“Next task” is required"))
    return sorted(findings)
