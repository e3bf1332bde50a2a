"""Finds where a handoff keeps its next task: under a heading, in a journal's newest day, or after a label."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from holdover.text.handoff import item_wording, journal_days, own_headings
from holdover.text.markdown.document import Document, Entry, Heading, ancestry
from holdover.text.markdown.entry import FENCES
from holdover.text.sections import Fit, Kind, Section, Style, is_standard

# As in "**Next:** Ship it", "- Next step: Ship it" and "**Next step.** Ship it", or a label on its own line.
_LABELLED = r"[\W\d_]*(?P<label>[^\W\d_][^:：*.`]{1,40}?)(?:[*_]*[:：][*_]*|\.\*\*|[*_]*$)\s*(?P<rest>.*)"
_MAY_HOLD_A_LABEL = (Kind.NONE, Kind.STATE, Kind.NEXT)
_MOST_SEARCHED = 500  # A file with more entries is a log, in which one stray label says little.
_DAYS_SEARCHED = 10  # for a label; one from further back is unlikely to be live
_DEEPEST_TASK = 2  # Subheadings that lie deeper below the section only label the parts of a task.


class _Task(NamedTuple):
    words: str  # empty if all that is listed there is finished
    line: int
    heading: int  # the position of the nearest heading


def _announces_next_work(label: str) -> bool:
    from holdover.text.headings.guesses import announces_next_work

    return announces_next_work(label)


def _after_label(entries: Sequence[Entry], position: int) -> str | None:
    """The task that a label in one entry announces. None if it has no such label."""
    entry = entries[position]
    rows = entry.words.split("\n")
    for number, row in enumerate(rows):
        if row.lstrip().startswith((*FENCES, "|")):
            break
        labelled = re.match(_LABELLED, row)
        if not labelled:
            continue
        words = "\n".join([labelled["rest"], *rows[number + 1 :]]).strip("\n")
        if (entry.bullet and not words) or not _announces_next_work(labelled["label"]):
            continue
        following = entries[position + 1 :]
        listed = list(takewhile(lambda item: item.bullet and item.heading == entry.heading, following))
        if not words:
            return item_wording.first_live(listed)
        if not labelled["rest"]:
            return item_wording.first_live_in(words)
        return item_wording.first_live([entry._replace(lead="", bullet="", text=words), *listed])
    return None


def _labelled_tasks(document: Document, entries: Sequence[Entry]) -> Iterator[_Task]:
    for position, entry in enumerate(entries):
        is_over = entry.heading >= 0 and document.headings[entry.heading].is_over
        if is_over or entry.kind not in _MAY_HOLD_A_LABEL or entry.ticked:
            continue
        if (words := _after_label(entries, position)) is not None:
            yield _Task("" if document.in_conflict(entry) else words, entry.start, entry.heading)


def _task_in_title(heading: Heading) -> str:
    if not re.search(r"[:：—–]| - ", heading.title):
        return ""
    from holdover.text.headings.guesses import task_in

    task = task_in(heading.title)
    return "" if journal_days.date_in(task) or item_wording.is_finished(task) else task


def _is_shared(heading: Heading) -> bool:
    """Under "Status and next steps" or "Known issues / Future work", only a label tells the two apart."""
    is_mainly_traps = heading.fit(Section.TRAP) > heading.fit(Section.NEXT)
    return bool(heading.fit(Section.STATE) or heading.fit(Section.DONE) or is_mainly_traps)


def needs_a_label(heading: Heading) -> bool:
    """Whether a new first item under this heading would not be read as the next task without "Next:"."""
    serves_more = _is_shared(heading) or heading.kind not in (Kind.NONE, Kind.NEXT)
    return bool(heading.fit(Section.NEXT) < Fit.LIKELY or serves_more or _task_in_title(heading))


def _is_another_section(heading: Heading) -> bool:
    is_about_the_past = (
        heading.is_over or heading.fit(Section.DONE) or item_wording.is_finished(heading.title)
    )
    return bool(is_about_the_past) or (heading.sure and heading.meaning not in (Section.NEXT, Section.STATE))


def _under_subheadings(document: Document, heading: Heading, entries: list[Entry]) -> str:
    """A subheading may be the task, or turn its items round as "Do not" does, so it is given with them."""
    end = document.extent(heading)
    for position, chain in enumerate(ancestry(document.headings)):
        if not chain or not heading.start < chain[-1].start < end:
            continue
        subheadings = chain[chain.index(heading) + 1 :]
        if any(map(_is_another_section, subheadings)) or chain[-1].fit(Section.STATE) >= Fit.LIKELY:
            continue
        own = [entry for entry in entries if entry.heading == position]
        titles = [item_wording.unnumbered(sub.title) for sub in subheadings[:_DEEPEST_TASK] if not sub.sure]
        task = item_wording.first_live(
            own, keeps_lead_in=is_standard(heading.title, Section.NEXT, Style.WORK)
        )
        is_named_by_its_title = own == document.under(chain[-1]) and not any(entry.bullet for entry in own)
        if task or (titles and is_named_by_its_title):
            return ": ".join(filter(None, [*titles, task]))
    return ""


def _under(document: Document, heading: Heading) -> str:
    listed = document.under(heading)
    if document.in_conflict(heading) or (listed and document.in_conflict(listed[0])):
        return ""  # What follows the disputed task is not the next one either.
    entries = [entry for entry in listed if not document.in_conflict(entry)]
    position = document.headings.index(heading)
    own = [entry for entry in entries if entry.heading == position]
    if is_standard(heading.title, Section.NEXT, Style.WORK):
        return item_wording.first_live(own, keeps_lead_in=True) or _under_subheadings(
            document, heading, entries
        )
    if folded := _folded_in(own):
        return folded
    # "Start here" often opens with how things stand, and labels the task further down.
    opens_with_prose = own and not own[0].bullet and heading.fit(Section.NEXT) < Fit.STRONG
    if opens_with_prose and (labelled := next(_labelled_tasks(document, own), None)):
        return labelled.words
    if _is_shared(heading) and heading.title not in document.placed:
        return next((labelled.words for labelled in _labelled_tasks(document, entries)), "")
    in_title = _task_in_title(heading)
    if in_title and own and not own[0].bullet and not item_wording.is_lead_in(own[0].first_line):
        return in_title
    task = item_wording.first_live(own, joins_statement=True)
    if not task or item_wording.is_lead_in(task):
        task = _under_subheadings(document, heading, entries) or task
    return ": ".join(filter(None, [in_title, task]))


def _folded_in(entries: Sequence[Entry]) -> str:
    """A fold writes "Next: …" at the top of a section whose heading alone would not make it the task."""
    first = next(filter(item_wording.is_prose, entries), None)
    if first and first.lead and first.kind == Kind.NEXT:
        return item_wording.first_live([first._replace(lead="")])
    return ""


def _of_newest_day(document: Document, days: list[str]) -> _Task | None:
    headed: dict[str, list[int]] = defaultdict(list)  # by day, the positions of its headings for next work
    for position, heading in enumerate(document.headings):
        if document.fit(heading, Section.NEXT) >= Fit.LIKELY:
            headed[days[position]].append(position)
    others: dict[str, list[Entry]] = defaultdict(list)
    for entry in document.entries:
        if entry.heading not in headed[days[entry.heading]]:
            others[days[entry.heading]].append(entry)
    dates = [day for day in days if day]
    is_oldest_first = bool(dates) and dates[0] < dates[-1]
    for age, day in enumerate(sorted(set(dates), reverse=True)):
        headings = {position: document.headings[position] for position in headed[day]}
        tasks = [_Task(_under(document, each), each.start, position) for position, each in headings.items()]
        if age < _DAYS_SEARCHED:
            tasks += _labelled_tasks(document, others[day])
        if tasks:
            return sorted(tasks, key=lambda task: task.line, reverse=is_oldest_first)[0]
    return None


def _lone_label(document: Document, days: list[str]) -> str:
    """Of several labels in a file with no dates, only one in its opening lines is surely live."""
    undated = [entry for entry in document.entries if not days[entry.heading]]
    tasks = list(_labelled_tasks(document, undated)) if len(undated) <= _MOST_SEARCHED else []
    if tasks and (len(tasks) == 1 or tasks[0].heading <= 0):
        return tasks[0].words
    return ""


def headline(document: Document) -> str:
    """The next task in one line, or nothing if that cannot be told."""
    ranked = own_headings.ranked(document, Section.NEXT, Style.WORK)
    best = next(iter(ranked), None)
    if best and document.fit(best, Section.NEXT) >= Fit.LIKELY:
        if document.conflicts or is_standard(best.title, Section.NEXT, Style.WORK):
            return _under(document, best)
        likely = [each for each in ranked[1:] if document.fit(each, Section.NEXT) >= Fit.LIKELY]
        return next(filter(None, (_under(document, heading) for heading in [best, *likely])), "")
    if best and not document.conflicts and (folded := _folded_in(document.under(best))):
        return folded
    days = journal_days.days(document)
    if task := _of_newest_day(document, days):
        return task.words
    return _lone_label(document, days) or (_under(document, best) if best else "")
