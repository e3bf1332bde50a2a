"""Shortens a work handoff. Detail decays; whatever a cold reader could not rebuild stays."""

import os
import re
from typing import NamedTuple

from holdover.text import matching
from holdover.text.display import clip, count
from holdover.text.handoff import boundaries, check, placing, reading, superseded
from holdover.text.markdown import edits, entry, lines
from holdover.text.markdown.document import Document, Entry, Role, edited
from holdover.text.sections import LINE_LIMIT, Kind, Section, Style, is_standard, kind_under

RECENT_SESSIONS = 2
GROUP_LENGTH = 240
_GIST_LENGTH = 60  # of each session within a month's group
_QUOTED = 70  # how much of an item the report repeats
_DATED_WITHIN = 40  # A date further into a line is what the item talks about, not when it was written.
_BARE_NAME_WORDS = 3
_SECTIONS_NAMED = 3
_MAY_STILL_HOLD = (
    r"(?im)unverified|\b(?:blocker|blocked|decision|decided|rule|trap|gotcha|question)s?\b|[?？](?:\s|$)"
)
_GROUP = r"(?:\d{4}-\d\d|Earlier) · \d+ sessions: "
_BEFORE_DETAIL = r"\n\s*(?=\n|[-*+|>] |\d+[.)] |```|~~~)"


class Pruned(NamedTuple):
    document: Document
    removed: list[str]
    remains: str  # why the file is still long, if it is


def _items(document: Document, section: Section) -> list[Entry]:
    """What surely is an item of one of our own sections."""
    heading = reading.find(document, section, Style.WORK)
    if not heading or not is_standard(heading.title, section, Style.WORK):
        return []
    whole = set(boundaries.whole_items(document))
    items = [item for item in document.under(heading) if item.kind == kind_under(section) and item in whole]
    if doubt := boundaries.section_doubt(document, heading):
        return [item for item in items if item.end <= doubt.line]
    return items


def _date(document: Document, item: Entry) -> str:
    near = f"{item.first_line[:_DATED_WITHIN]} {document.headings[item.heading].title}"
    date = re.search(r"\d{4}-\d\d(?:-\d\d)?", near)
    return date[0] if date else ""


def _old_done(document: Document) -> list[Entry]:
    heading = reading.find(document, Section.DONE, Style.WORK)
    if not heading:
        return []
    was_conformed = "<!-- was" in "".join(lines.split(document.body)[heading.end : heading.end + 1])

    def is_a_session(item: Entry) -> bool:
        # With no date, only the section's own list is one item a session. Prose and conformed text are not.
        in_own_list = item.bullet and document.headings[item.heading] == heading and not was_conformed
        return bool(_date(document, item) or in_own_list)

    done = list(filter(is_a_session, _items(document, Section.DONE)))
    dates = [_date(document, item) for item in done]
    if all(dates) and len(set(dates)) > RECENT_SESSIONS:
        newest = sorted(set(dates))[-RECENT_SESSIONS:]
        old = [item for item, date in zip(done, dates, strict=True) if date not in newest]
    elif done and all(dates) and dates[0] < dates[-1]:
        old = done[:-RECENT_SESSIONS]
    else:
        old = done[RECENT_SESSIONS:]
    return [item for item in old if not re.search(_MAY_STILL_HOLD, item.words)]


def _collapse_done(document: Document, removed: list[str]) -> Document:
    changes = []
    for item in _old_done(document):
        if "\n" in item.words and not item.words.startswith((*entry.FENCES, "|")):
            # A sentence that was only wrapped is joined; what stands beneath it goes.
            sentence, *detail = re.split(_BEFORE_DETAIL, item.words, maxsplit=1)
            line = clip(sentence, GROUP_LENGTH)
            changes.append(edits.rewording(item, line, ""))
            what = "detail under" if detail or line.endswith("…") else "line breaks in"
            removed.append(f"Done: the {what} “{clip(sentence, _QUOTED)}”")
    return edited(document, changes)


def _group_done(document: Document, removed: list[str]) -> Document:
    if check.length(document) <= LINE_LIMIT:
        return document
    months: dict[str, list[Entry]] = {}
    for item in _old_done(document):
        if not re.match(_GROUP, item.words) and document.headings[item.heading].role == Role.SECTION:
            month = _date(document, item)[: len("YYYY-MM")]
            months.setdefault(month or "Earlier", []).append(item)
    changes: list[lines.Edit] = []
    for month, group in months.items():
        if len(group) > 1:
            gist = "; ".join(clip(item.first_line.split(" · ", 2)[-1], _GIST_LENGTH) for item in group)
            summary = clip(f"{month} · {len(group)} sessions: {gist}", GROUP_LENGTH)
            changes += [edits.rewording(group[0], summary, ""), *edits.removals(document, group[1:])]
            removed += [f"Done, now grouped under {month}: {item.first_line}" for item in group]
    return edited(document, changes)


def _mentions(text: str, path: str) -> bool:
    names = f"{re.escape(path)}|{re.escape(os.path.basename(path))}"
    return bool(re.search(rf"(?<![\w./-])(?:{names})(?![\w/-]|\.\w)", text))


def _drop_finished_files(document: Document, removed: list[str]) -> Document:
    def text_of(*kinds: Kind) -> str:
        return "\n".join(item.words for item in document.entries if item.kind in kinds)

    live, done = text_of(Kind.NEXT, Kind.BLOCKER, Kind.UNVERIFIED, Kind.QUESTION), text_of(Kind.DONE)
    gone = []
    for item in _items(document, Section.FILE):
        paths = [path.rstrip("/") for path in check.paths_in(item)]
        if any(os.path.basename(path) in live for path in paths) or re.search(_MAY_STILL_HOLD, item.words):
            continue
        names_one_file = item.words.count("`") <= len("``")
        is_in_done = names_one_file and any(_mentions(done, path) for path in paths)
        if is_in_done or re.search(r"(?i)\((?:done|finished)\)", item.text):
            gone.append(item)
    removed += [f"Key files, of finished work: {item.first_line}" for item in gone]
    return placing.remove(document, gone, Style.WORK)


def _standing_alone(winner: str, item: Entry, mark: re.Match[str]) -> str:
    """A bare name such as "ADR-9" means nothing without what it replaced."""
    old = item.text[: mark.start()].strip(" .")
    if not old and "~" in mark[0]:
        old = mark[0].strip("~ ")
    if old and len(winner.split()) <= _BARE_NAME_WORDS:
        return f"{winner.rstrip('.')}, in place of “{old}”"
    return winner


def _drop_superseded(document: Document, removed: list[str]) -> Document:
    rules = [item for item in boundaries.whole_items(document) if item.kind == Kind.RULE]
    decisions = _items(document, Section.DECISION) + rules
    in_force = [item for item in decisions if not superseded.mark(item)]
    changes, gone = [], []
    for item in decisions:
        mark = superseded.mark(item)
        if not mark or reading.is_unverified(item):
            continue
        winner = superseded.winner(item)
        stands_elsewhere = re.search(r"(?i)\b(?:above|below)\W*$", winner) or any(
            matching.plain(winner).casefold() in matching.plain(other.text).casefold() for other in in_force
        )
        if winner and not stands_elsewhere:
            winner = _standing_alone(winner, item, mark)
            changes.append(edits.rewording(item, winner, item.lead))
            removed.append(f"Decisions, superseded: {item.first_line} (now “{clip(winner, _QUOTED)}”)")
        elif in_force:
            gone.append(item)
            removed.append(f"Decisions, superseded: {item.first_line}")
    return edited(document, changes + edits.removals(document, gone))


def _why_still_long(document: Document) -> str:
    sections = [heading for heading in document.headings if heading.role == Role.SECTION]
    sizes = sorted(((document.extent(each) - each.start, each.title) for each in sections), reverse=True)
    largest = ", ".join(
        f"{clip(title, _QUOTED)} ({count(size, 'line')})" for size, title in sizes[:_SECTIONS_NAMED]
    )
    return (
        f"Still {check.length(document)} lines. Pruning cannot shorten: {largest or 'text with no sections'}."
    )


def prune(document: Document) -> Pruned:
    boundaries.require_no_conflict(document)
    removed: list[str] = []
    for step in (_drop_finished_files, _drop_superseded, _collapse_done, _group_done):
        document = step(document, removed)
    if check.length(document) <= LINE_LIMIT:
        return Pruned(document, removed, "")
    return Pruned(document, removed, _why_still_long(document))
