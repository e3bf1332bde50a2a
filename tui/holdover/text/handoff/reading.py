"""Reads a handoff: its task, its rules and its three headlines."""

from holdover.text.handoff import item_wording, journal_days, next_task, own_headings, superseded
from holdover.text.letters import caseless
from holdover.text.markdown import standalone
from holdover.text.markdown.document import Document, Entry, Heading
from holdover.text.sections import Fit, Kind, Section, Style

CANNOT_TELL = "holdover could not tell from the handoff."


def find(document: Document, section: Section, style: Style) -> Heading | None:
    """The file's own heading for a section: the standard one, or else the best of the others."""
    return next(iter(own_headings.ranked(document, section, style)), None)


def _newest_dated(document: Document, section: Section) -> Heading | None:
    days = {
        heading: day
        for heading, day in zip(document.headings, journal_days.days(document), strict=False)
        if document.fit(heading, section) >= Fit.LIKELY
    }
    return max(filter(days.get, days), key=lambda heading: days[heading], default=None)


def items(document: Document, section: Section) -> list[Entry]:
    """A section's items; in a journal, the newest day's. Neither side of a conflict is among them."""
    heading = find(document, section, Style.WORK) or _newest_dated(document, section)
    if not heading or document.in_conflict(heading):
        return []
    if not document.conflicts:
        return document.under(heading)
    return [item for item in document.under(heading) if not document.in_conflict(item)]


def rules_in_force(document: Document) -> list[Entry]:
    over = {item.start for item in document.entries if item.kind == Kind.RULE and superseded.mark(item)}
    every_rule = standalone.entries(document, Kind.RULE)
    return [rule for rule in every_rule if rule.start not in over and not document.in_conflict(rule)]


def rules(document: Document) -> list[str]:
    return [rule.text for rule in rules_in_force(document)]


def _first_sentence(document: Document, section: Section) -> str:
    first = next(filter(item_wording.is_prose, items(document, section)), None)
    return item_wording.opening(first.words) if first else ""


def headlines(document: Document) -> dict[str, str]:
    """How Done, Next task and Blocker open, word for word."""
    return {
        Section.DONE: _first_sentence(document, Section.DONE),
        Section.NEXT: next_task.headline(document),
        Section.BLOCKER: _first_sentence(document, Section.BLOCKER),
    }


def has_task(document: Document, goal: str) -> bool:
    wanted = caseless(goal).split()
    return any(caseless(item.text.partition("\n")[0]).split() == wanted for item in document.entries)


def marks_unverified(text: str) -> bool:
    return "UNVERIFIED" in text or "(unverified" in text.lower()


def is_unverified(item: Entry) -> bool:
    return marks_unverified(item.words) or item.kind == Kind.UNVERIFIED
