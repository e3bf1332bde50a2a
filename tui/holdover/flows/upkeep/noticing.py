"""Notices the items of a handoff that may have had their day. It only lists them, for a person to judge."""

from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from holdover.core.likeness import Like, Likeness
from holdover.core.place import Place
from holdover.core.sources import Sources
from holdover.store.board_folder import Sighting
from holdover.text import times
from holdover.text.handoff import plan_dates
from holdover.text.markdown import standalone
from holdover.text.markdown.document import Document, Entry, EntryKey
from holdover.text.sections import Kind

_SHARE_OF_A_REPEAT = 0.7  # of each item's words, in the other
_SHARE_OF_A_PART = 0.9  # of an item's words, in a later one that says more
_SHARE_OF_AN_ANSWER = 0.55  # of the question's words
_LEAST_WORDS = 2


class Reason(StrEnum):
    PASSED = "passed"
    ANSWERED = "answered"
    REPEATED = "repeated"


TITLES = {
    Reason.PASSED: "The date has passed",
    Reason.ANSWERED: "Seems answered",
    Reason.REPEATED: "Said again later",
}


class Item(NamedTuple):
    key: EntryKey
    entry: Entry
    at: float  # when it was said; 0 if that is not known


class Noticed(NamedTuple):
    reason: Reason
    item: Item
    other: Item | None = None  # the later item that answers or repeats it
    day: date | None = None  # the day that has passed


def sources_of(place: Place, handoff: Document) -> dict[EntryKey, Sighting]:
    """The session that each item came from, where that is known."""
    sources = Sources(place)
    sightings = zip(handoff.entry_keys(), map(sources.likely, handoff.entries), strict=True)
    return {key: sighting for key, sighting in sightings if sighting}


def _asks(item: Item) -> bool:
    return item.entry.kind == Kind.QUESTION or item.entry.text.endswith(("?", "？"))


def _passed(item: Item) -> Noticed | None:
    day = None
    if item.at:
        day = plan_dates.planned_for(item.entry.text, date.fromtimestamp(item.at))
    elif _asks(item):  # Anywhere else, a date of unknown age is as likely a memory as a plan.
        day = plan_dates.dated_in_full(item.entry.text)
    if day and day < date.fromtimestamp(times.now()):
        return Noticed(Reason.PASSED, item, day=day)
    return None


class _Comparer:
    def __init__(self, items: list[Item]) -> None:
        self.items = items
        self.likeness = Likeness([item.entry.text for item in items])

    def _answers(self, question: Item, like: Like) -> bool:
        answer = self.items[like.number]
        # Answers and questions are in different sections, so their places do not tell which came first.
        is_earlier = 0 < answer.at < question.at
        if not _asks(question) or _asks(answer) or is_earlier:
            return False
        missing = self.likeness.names_missing(question.entry.text, like.number)
        if len(missing) > question.entry.text.count(" or "):  # An answer names only one of the choices.
            return False
        return like.share >= _SHARE_OF_AN_ANSWER and (like.words >= _LEAST_WORDS or like.share == 1)

    def _repeats(self, number: int, like: Like) -> bool:
        """Only the older of two is listed, so removing all that are listed leaves the newest."""
        item, other = self.items[number], self.items[like.number]
        if (other.at, like.number) <= (item.at, number) or like.share < _SHARE_OF_A_REPEAT:
            return False
        if _asks(other) != _asks(item) or self.likeness.names_missing(item.entry.text, like.number):
            return False
        is_part = like.share >= _SHARE_OF_A_PART and like.words >= _LEAST_WORDS
        return is_part or self.likeness.share(other.entry.text, number) >= _SHARE_OF_A_REPEAT

    def overtaken(self, number: int) -> Noticed | None:
        item = self.items[number]
        for like in self.likeness.like(item.entry.text):
            if self._answers(item, like):
                return Noticed(Reason.ANSWERED, item, self.items[like.number])
            if self._repeats(number, like):
                return Noticed(Reason.REPEATED, item, self.items[like.number])
        return None


def notice(handoff: Document, sources: Mapping[EntryKey, Sighting]) -> list[Noticed]:
    """Each item at most once, grouped by reason, and otherwise in the file's order."""
    lead_ins = set(standalone.lead_ins(handoff).values())
    items = [
        Item(key, entry, sources[key].at if key in sources else 0)
        for key, entry in zip(handoff.entry_keys(), handoff.entries, strict=True)
        if entry not in lead_ins and not handoff.in_conflict(entry)
    ]
    comparer = _Comparer(items)
    noticed = (_passed(item) or comparer.overtaken(number) for number, item in enumerate(items))
    return sorted(filter(None, noticed), key=lambda each: list(Reason).index(each.reason))
