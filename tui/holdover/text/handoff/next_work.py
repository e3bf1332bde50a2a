"""Finds the work that comes next: the first live item, whole, from a journal's newest day."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from holdover.text.handoff import journal_days
from holdover.text.markdown.document import Document, Entry, Heading, parse
from holdover.text.markdown.entry import FENCES
from holdover.text.sections import Kind, Section, Style, is_standard

_OPENS_A_BLOCK = r"\s*(?:$|[-*+|>] |\d+[.)] |#+ |```|~~~)"
_LIST_ITEM = r"(?m)^ *(?:[-*+]|\d+[.)]) "
_FINISHED = (
    r"(?i)^[*_]*(?:[✅✔✓☑]|~~(?:(?!~~).)+~~[*_]*(?:\s*$|\s*[^\w\s→]|\s+done\b)|\[?done\]?[*_]*:)"
    r"|(?:[✅✔✓☑]\W*(?:done)?|[(\[—–] ?(?:done|completed?|finished))\W*$"
)
_WRAPPED_FROM = 60  # A line that is shorter than this was ended on purpose, unless the sentence runs on.


class _WorkList(NamedTuple):
    day: str  # empty outside a journal
    heading: Heading | None  # None for a list under a mere label, such as "**Next:**"
    entries: list[Entry]


def opening(words: str) -> str:
    """The first line of some words, with the lines that its sentence was wrapped onto."""
    sentence, *rest = words.split("\n")
    previous = sentence
    for row in rest:
        has_ended = previous.rstrip("*_").endswith((".", "!", "?", ":", "。", "："))
        runs_on = row.lstrip()[:1].islower() or len(previous) >= _WRAPPED_FROM
        if has_ended or not runs_on or re.match(_OPENS_A_BLOCK, row):
            break
        sentence += " " + row.strip()
        previous = row
    return sentence


def is_prose(entry: Entry) -> bool:
    return not entry.words.startswith(("|", *FENCES))


def _is_lead_in(words: str) -> bool:
    return words.rstrip("*_").endswith((":", "："))


def _is_next_label(entry: Entry) -> bool:
    if entry.bullet or not _is_lead_in(entry.first_line):
        return False
    from holdover.text.heading_names import meaning_of

    meaning, sure = meaning_of(entry.first_line.strip("*_:： "))
    return sure and meaning == Section.NEXT


def _labelled_lists(document: Document, days: list[str]) -> Iterator[_WorkList]:
    """The lists that a journal's days keep under "Next:" and the like, with no heading of their own."""
    listed: list[Entry] | None = None
    for entry in document.entries:
        day = days[entry.heading]
        if listed and entry.bullet and entry.heading == listed[0].heading:
            listed.append(entry)
        elif day and (_is_next_label(entry) or (entry.lead and entry.kind == Kind.NEXT)):
            first = entry._replace(lead="")
            listed = [first]
            yield _WorkList(day, None, listed)
        else:
            listed = None


def _newest_list(document: Document, own_heading: Heading | None) -> _WorkList | None:
    if own_heading:
        return _WorkList("", own_heading, document.under(own_heading))
    days = journal_days.days(document)
    lists = [
        _WorkList(day, heading, document.under(heading))
        for heading, day in zip(document.headings, days, strict=False)
        if day and heading.meaning == Section.NEXT
    ]
    lists += list(_labelled_lists(document, days))
    dates = [day for day in days if day]
    is_oldest_first = bool(dates) and dates[0] < dates[-1]
    lists.sort(key=lambda work: work.entries[0].start if work.entries else 0, reverse=is_oldest_first)
    return max(lists, key=lambda work: work.day, default=None)


def _first_live(entries: Sequence[Entry], keeps_lead_in: bool) -> str:
    lead_in = ""
    for entry in filter(is_prose, entries):
        sentence = opening(entry.words)
        if entry.ticked or re.search(_FINISHED, sentence):
            continue
        steps = re.search(_LIST_ITEM, entry.words)
        if not _is_lead_in(sentence) or (entry.bullet and not steps):
            return f"{lead_in} {sentence}".strip()
        # The words before a list item's own sublist, or above the steps of our own Next task, are the goal.
        if entry.bullet or keeps_lead_in:
            lead_in = sentence
        if steps and (step := _first_live(parse(entry.words[steps.start() :]).entries, keeps_lead_in=False)):
            return f"{lead_in} {step}".strip()
        if steps:
            lead_in = ""
    return lead_in


def _first_under(document: Document, heading: Heading, entries: list[Entry]) -> str:
    is_ours = is_standard(heading.title, Section.NEXT, Style.WORK)
    for position, group in groupby(entries, key=lambda entry: entry.heading):
        nearest = document.headings[position]
        if nearest != heading and (nearest.sure and nearest.meaning != Section.NEXT):
            continue
        if task := _first_live(list(group), keeps_lead_in=is_ours):
            # A subheading may turn its items round, as "Do not" does.
            return f"{nearest.title}: {task}" if is_ours and nearest.meaning != Section.NEXT else task
    return ""


def headline(document: Document, own_heading: Heading | None) -> str:
    """The next task in one line. `own_heading` is the file's undated heading for it, if it has one."""
    work = _newest_list(document, own_heading)
    if not work:
        return ""
    entries = [entry for entry in work.entries if not document.in_conflict(entry)]
    if work.entries and document.in_conflict(work.entries[0]):
        return ""  # What follows the disputed task is not the next one either.
    if not work.heading:
        return _first_live(entries, keeps_lead_in=False)
    if document.in_conflict(work.heading):
        return ""
    in_title = re.search(r"[:：]\s*(.*\w.*)", work.heading.title)
    if in_title and not journal_days.date_in(in_title[1]) and not re.search(_FINISHED, in_title[1]):
        return in_title[1].strip("*_ ")
    return _first_under(document, work.heading, entries)
