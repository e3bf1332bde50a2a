"""Shortens a work handoff. Detail decays; whatever a cold reader could not rebuild stays."""

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from holdover.text import matching
from holdover.text.display import clip, count
from holdover.text.handoff import check, placing, reading
from holdover.text.markdown import edits, entry, lines
from holdover.text.markdown.document import Document, Entry, edited
from holdover.text.sections import LINE_LIMIT, is_standard

RECENT_SESSIONS = 2
GROUP_LENGTH = 240
_MAY_STILL_HOLD = (
    r"(?im)unverified|\b(?:blocker|blocked|decision|decided|rule|trap|gotcha|question)s?\b|[?？](?:\s|$)"
)
_GROUP = r"(?:\d{4}-\d\d|Earlier) · \d+ sessions: "


class Pruned(NamedTuple):
    document: Document
    removed: list[str]
    remains: str  # why the file is still long, if it is


def _items(document: Document, meaning: str) -> list[Entry]:
    heading = reading.find(document, meaning, "work")
    inside = document.under(heading) if heading and is_standard(heading.title, meaning, "work") else []
    return [found for found in inside if found.kind == meaning]


def _date(document: Document, found: Entry) -> str:
    date = re.search(
        r"\d{4}-\d\d(?:-\d\d)?", f"{found.first_line[:40]} {document.headings[found.heading].title}"
    )
    return date[0] if date else ""


def _old_done(document: Document) -> list[Entry]:
    heading = reading.find(document, "done", "work")
    # With no date, only the section's own list is one item a session. Prose and conformed text are not.
    own = heading and "<!-- was" not in "".join(lines.split(document.body)[heading.end : heading.end + 1])
    done = [
        found
        for found in _items(document, "done")
        if _date(document, found) or (own and found.bullet and document.headings[found.heading] == heading)
    ]
    dates = [_date(document, found) for found in done]
    newest = sorted(set(dates), reverse=True)[:RECENT_SESSIONS]
    if all(dates) and len(set(dates)) > RECENT_SESSIONS:
        old = [found for found, date in zip(done, dates, strict=True) if date not in newest]
    else:
        oldest_first = bool(done) and all(dates) and dates[0] < dates[-1]
        old = done[:-RECENT_SESSIONS] if oldest_first else done[RECENT_SESSIONS:]
    return [found for found in old if not re.search(_MAY_STILL_HOLD, found.words)]


def _collapse_done(document: Document, removed: list[str]) -> Document:
    changes = []
    for found in _old_done(document):
        if "\n" in found.words and not found.words.startswith((*entry.FENCES, "|")):
            # A sentence that was only wrapped is joined; what stands beneath it goes.
            sentence, *detail = re.split(r"\n\s*(?=\n|[-*+|>] |\d+[.)] |```|~~~)", found.words, maxsplit=1)
            line = clip(sentence, GROUP_LENGTH)
            changes.append(edits.rewording(found, line, ""))
            what = "detail under" if detail or line.endswith("…") else "line breaks in"
            removed.append(f"Done: the {what} “{clip(sentence, 70)}”")
    return edited(document, changes)


def _group_done(document: Document, removed: list[str]) -> Document:
    if check.length(document) <= LINE_LIMIT:
        return document
    months: dict[str, list[Entry]] = {}
    for found in _old_done(document):
        if not re.match(_GROUP, found.words) and document.headings[found.heading].role == "section":
            months.setdefault(_date(document, found)[:7] or "Earlier", []).append(found)
    changes: list[lines.Edit] = []
    for month, group in months.items():
        if len(group) > 1:
            gist = "; ".join(clip(found.first_line.split(" · ", 2)[-1], 60) for found in group)
            changes.append(
                edits.rewording(group[0], clip(f"{month} · {len(group)} sessions: {gist}", GROUP_LENGTH), "")
            )
            changes += edits.removals(document, group[1:])
            removed += [f"Done, now grouped under {month}: {found.first_line}" for found in group]
    return edited(document, changes)


def _drop_finished_files(document: Document, removed: list[str]) -> Document:
    def text_of(*kinds: str) -> str:
        return "\n".join(found.words for found in document.entries if found.kind in kinds)

    live, done = text_of("next", "blocker", "unverified", "question"), text_of("done")
    gone = []
    for found in _items(document, "file"):
        paths = [path.rstrip("/") for path in check.paths_in(found)]
        named = [
            rf"(?<![\w./-])(?:{re.escape(p)}|{re.escape(os.path.basename(p))})(?![\w/-]|\.\w)" for p in paths
        ]
        finished = re.search("|".join(named), done) if named else None
        needed = any(os.path.basename(path) in live for path in paths) or re.search(
            _MAY_STILL_HOLD, found.words
        )
        finished = finished if found.words.count("`") <= 2 else None  # It may name other files too.
        if (finished or re.search(r"(?i)\((?:done|finished)\)", found.text)) and not needed:
            gone.append(found)
    removed += [f"Key files, of finished work: {found.first_line}" for found in gone]
    return placing.remove(document, gone, "work")


def _drop_superseded(document: Document, removed: list[str]) -> Document:
    decisions = _items(document, "decision") + [found for found in document.entries if found.kind == "rule"]
    in_force = [found for found in decisions if not reading.superseded_at(found)]
    changes, gone = [], []
    for found in decisions:
        mark = reading.superseded_at(found)
        if not mark or reading.is_unverified(found):
            continue
        by = re.search(r"(?is)(?:superseded(?:(?: on)? [\d-]{7,10})? by\b:?|~~ *(?:→|->)) (.+)", found.text)
        winner = by[1].strip() if by else ""
        winner = re.sub(r"[)\]]", "", winner, count=1) if re.match(r"[^(\[]*[)\]]", winner) else winner
        stands_elsewhere = re.search(r"(?i)\b(?:above|below)\W*$", winner) or any(
            matching.plain(winner) in matching.plain(other.text) for other in in_force
        )
        if not stands_elsewhere and winner:
            # A bare name such as "ADR-9" means nothing without what it replaced.
            old = found.text[: mark.start()].strip(" .") or mark[0].strip("~ ") * ("~" in mark[0])
            is_bare = len(winner.split()) < 4 and old
            winner = f"{winner.rstrip('.')}, in place of “{old}”" if is_bare else winner
            changes.append(edits.rewording(found, winner, found.lead))
            removed.append(f"Decisions, superseded: {found.first_line} (now “{clip(winner, 70)}”)")
        elif in_force:
            gone.append(found)
            removed.append(f"Decisions, superseded: {found.first_line}")
    return edited(document, changes + edits.removals(document, gone))


_STEPS: tuple[Callable[[Document, list[str]], Document], ...] = (
    _drop_finished_files,
    _drop_superseded,
    _collapse_done,
    _group_done,
)


def prune(document: Document) -> Pruned:
    removed: list[str] = []
    for step in _STEPS:
        document = step(document, removed)
    if (length := check.length(document)) <= LINE_LIMIT:
        return Pruned(document, removed, "")
    sizes = [(document.extent(h) - h.start, h.title) for h in document.headings if h.role == "section"]
    largest = ", ".join(f"{clip(title, 40)} ({count(size, 'line')})" for size, title in sorted(sizes)[:-4:-1])
    return Pruned(
        document,
        removed,
        f"Still {length} lines. Pruning cannot shorten: {largest or 'text with no sections'}.",
    )
