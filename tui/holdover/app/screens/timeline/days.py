"""The timeline's main list: days, their sessions, and each session's entries."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from holdover.app import keys
from holdover.app.lines import Ink, Line, highlighted, plain
from holdover.app.panes.past_line import past_line
from holdover.app.widgets.row_list import RowList
from holdover.app.widgets.row_view import ListRow
from holdover.app.widgets.viewport import Position
from holdover.core.fates import PastEntry
from holdover.flows.looking_back.timeline import PastSession
from holdover.text import times
from holdover.text.display import days_ago

_COLUMNS_FOR_TIMES_AND_FATES = 84
_HEADING_ROWS = 1  # in front of a session's entries


class Chosen(NamedTuple):
    session: PastSession
    entry: PastEntry


class _Rows(Sequence[ListRow]):
    """Makes a row only when it is asked for: a year has thousands, and each key of a filter changes them."""

    def __init__(self, view: "DayList", sessions: Sequence[PastSession]) -> None:
        self.view, self.sessions = view, sessions
        self.starts = [0]  # the number of each session's first row, and then of all rows
        for session in sessions:
            self.starts.append(self.starts[-1] + _HEADING_ROWS + len(session.entries))

    def __len__(self) -> int:
        return self.starts[-1]

    def locate(self, row: int) -> tuple[int, int]:
        """The session's number, and the entry's within it, which is negative for a heading."""
        number = bisect_right(self.starts, row) - 1
        return number, row - self.starts[number] - _HEADING_ROWS

    def __getitem__(self, row: int) -> ListRow:  # type: ignore[override]  # Only a dialog slices its rows.
        if not 0 <= row < len(self):
            raise IndexError(row)
        number, entry_number = self.locate(row)
        session = self.sessions[number]
        if entry_number < 0:
            return ListRow(partial(self._heading, number))
        entry = session.entries[entry_number]
        return ListRow(partial(self._entry, session, entry), (session.path, entry.position))

    def _heading(self, number: int) -> Line:
        session = self.sessions[number]
        title = highlighted(session.title, self.view.words, Ink.STRONG)
        if number and times.day(self.sessions[number - 1].at) == times.day(session.at):
            return Line(title, tail=((times.clock(session.at), Ink.FAINT),), clipped=True)
        when = f"{days_ago(times.days_between(session.at, times.now()))} · {times.clock(session.at)}"
        day = ((times.written_day(session.at), Ink.HEADING),)
        return Line(day, tail=((when, Ink.FAINT),), below=(title,), clipped=True)

    def _entry(self, session: PastSession, entry: PastEntry) -> Line:
        line = past_line(
            entry, self.view.words, is_narrow=self.view.size.width < _COLUMNS_FOR_TIMES_AND_FATES
        )
        return line._replace(gap=entry is session.entries[-1])


class DayList(RowList):
    def __init__(self) -> None:
        super().__init__(id="days")
        self.add_class("main")
        self.words: list[str] = []  # to mark
        self._days = _Rows(self, [])

    @property
    def chosen(self) -> Chosen | None:
        if self.cursor is None:
            return None
        number, entry_number = self._days.locate(self.cursor)
        session = self._days.sessions[number]
        return Chosen(session, session.entries[entry_number])

    def fill(self, sessions: Sequence[PastSession], nothing: str, *, from_top: bool) -> None:
        """`nothing` is shown if there are no sessions."""
        days = _Rows(self, sessions)
        self.show(days or [ListRow(plain(nothing, Ink.MUTED))], from_top=from_top)
        self._days = days

    def on_row_list_chosen(self) -> None:
        self.app.press_key(keys.APPLY)

    def go_to_session(self, path: str) -> None:
        """Puts the session at the top of the view."""
        for session, start in zip(self._days.sessions, self._days.starts, strict=False):
            if session.path == path:
                self.viewport.top = Position(start)
                self.follows_cursor = False
                self.cursor = start + _HEADING_ROWS
                self.lay_out()
