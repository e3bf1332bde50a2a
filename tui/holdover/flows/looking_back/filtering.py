"""Narrows the timeline to the entries that have some words."""

from collections.abc import Sequence
from typing import NamedTuple

from holdover.core.fates import PastEntry
from holdover.flows.looking_back.timeline import PastSession
from holdover.text import times
from holdover.text.letters import unaccented


class _Findable(NamedTuple):
    entry: PastEntry
    text: str  # A word may stand anywhere in this,
    labels: str  # but only at the start of one of these: the date, the fate, the kind and the section.


def _findable(session: PastSession) -> list[_Findable]:
    is_an_entry = any(entry.text.startswith(session.title.rstrip("…")) for entry in session.entries)
    title = "" if is_an_entry else session.title
    date = f"{times.written_day(session.at)} {times.day(session.at)}"
    return [
        _Findable(
            entry,
            text=unaccented(f"{entry.text}\n{title}"),
            labels=unaccented(f" {date} {entry.fate} {entry.kind} {entry.section}"),
        )
        for entry in session.entries
    ]


class Filter:
    """Prepared once, so that each key costs little."""

    def __init__(self, sessions: Sequence[PastSession]) -> None:
        self.sessions = sessions
        self._entries = [_findable(session) for session in sessions]

    def matching(self, query: str) -> list[PastSession]:
        """Each session with only those entries that have every word; none with no such entry."""
        words = unaccented(query).split()
        if not words:
            return list(self.sessions)
        matches = []
        for session, entries in zip(self.sessions, self._entries, strict=True):
            for word in words:
                label = f" {word}"
                entries = [each for each in entries if word in each.text or label in each.labels]
            if entries:
                matches.append(session._replace(entries=[each.entry for each in entries]))
        return matches
