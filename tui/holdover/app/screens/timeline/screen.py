"""The timeline's screen: reads the past, filters it, and takes the keys."""

from collections import Counter
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message

from holdover.app import help_pages, keys
from holdover.app.actions import undoing
from holdover.app.lines import Ink, Span, Spans
from holdover.app.panes.past_line import FATE_SIGNS
from holdover.app.screens.full_screen import FullScreen
from holdover.app.screens.timeline import second_thoughts
from holdover.app.screens.timeline.days import Chosen, DayList
from holdover.app.screens.timeline.months import MonthList
from holdover.app.widgets.bars import Hint, arrows_hint
from holdover.core.place import Place
from holdover.flows.looking_back import timeline
from holdover.flows.looking_back.filtering import Filter
from holdover.flows.looking_back.timeline import PastSession
from holdover.problems import Problem
from holdover.store.departures import Fate
from holdover.text.sections import Kind

if TYPE_CHECKING:
    from textual.widgets import Input

    from holdover.app.widgets.search_box import SearchBox

_FIRST_SESSIONS = 20  # are read before the first paint, and all others behind it
_TYPING_HINTS = [arrows_hint("choose"), Hint(keys.ENTER, "keep these"), Hint(keys.ESCAPE, "show all")]


@dataclass
class PastRead(Message):
    filter: Filter
    generation: int


class TimelineScreen(FullScreen):
    HELP_PAGE = help_pages.TIMELINE

    def __init__(self, place: Place, start_at: str = "") -> None:
        """`start_at` is the path of the board to show first."""
        self.months, self.days = MonthList(), DayList()
        super().__init__(place, self.months, self.days)
        self.start_at = start_at
        self.search_box: SearchBox | None = None
        self.shown: list[PastSession] = []
        self.generation = 0  # rises with each change, which a reading that is under way would not show
        self.is_whole = False
        self.filter = self._read(place, newest=_FIRST_SESSIONS)

    def _read(self, place: Place, newest: int = -1) -> Filter:
        chats = {chat.session: chat for chat in self.app.state.chats}
        return Filter(timeline.timeline([place], newest=newest, chats=chats))

    def on_mount(self) -> None:
        self.show_title("timeline")
        if self.start_at and all(session.path != self.start_at for session in self.filter.sessions):
            self._read_again()
        self._fill()
        self.watch(self.days, "cursor", self._follow_cursor, init=False)
        self.call_after_refresh(self._after_first_paint)

    def _after_first_paint(self) -> None:
        self.days.go_to_session(self.start_at)
        self.follow_the_disk()
        if not self.is_whole:
            self.disk_changed()

    def disk_changed(self) -> None:
        generation = self.generation
        self.jobs.start("past", self.place, lambda place: PastRead(self._read(place), generation))

    def on_past_read(self, message: PastRead) -> None:
        if message.generation == self.generation:
            self.filter, self.is_whole = message.filter, True
            self._fill()

    def _read_again(self) -> None:
        self.generation += 1
        self.place.store.look_again()
        self.filter, self.is_whole = self._read(self.place), True
        self._fill()

    def _fill(self, *, from_top: bool = False) -> None:
        query = self.search_box.value if self.search_box else ""
        self.shown = self.filter.matching(query)
        self.days.words = query.split()
        self.days.fill(self.shown, self._why_empty(), from_top=from_top)
        self._follow_cursor()
        self.show_side_soon()

    def show_side(self) -> None:
        if self.is_whole:
            self.months.fill(self.filter.sessions, self.shown)
            self.show_title("timeline", self._tally(with_words=True), self._tally(with_words=False))
            self._follow_cursor()

    def _why_empty(self) -> str:
        if not self.is_whole:
            return "Reading…"
        return "No entry has all those words." if self.filter.sessions else "No entries yet."

    def _tally(self, *, with_words: bool) -> Spans:
        fates = Counter(entry.fate for session in self.shown for entry in session.entries)
        spans: list[Span] = []
        for fate, (sign, ink) in FATE_SIGNS.items():
            if fates[fate]:
                words = f"{fates[fate]:,} {fate}" if with_words else f"{fates[fate]:,}"
                spans += [(f"  {sign}", ink), (words, Ink.MUTED)]
        return tuple(spans)

    def _follow_cursor(self) -> None:
        chosen = self.days.chosen
        month = chosen.session.month if chosen else "Timeline"
        if month != self.days.border_title:
            self.days.border_title = month
        if month != self.months.current:
            self.months.select(month)
        if self._is_typing:
            self.hint_bar.hints = _TYPING_HINTS
        else:
            self.show_hints(self._hints(chosen), "show all" if self.days.words else "back")

    def _hints(self, chosen: Chosen | None) -> list[Hint]:
        hints = [Hint(keys.SEARCH, "filter")]
        if not chosen:
            return hints
        entry = chosen.entry
        hints.append(Hint(keys.LEFT, "month", rank=2, opposite=keys.RIGHT))
        closed_an_item = entry.kind == Kind.RESOLVED and entry.item
        if entry.fate in (Fate.FOLDED, Fate.DISCARDED) and not closed_an_item:
            hints.append(Hint(keys.RESTORE, "restore"))
        if not entry.item:
            hints += [Hint(keys.FOLD, "fold"), Hint(keys.SECTION, "section", rank=4)]
        if self.has_chat(chosen.session.session):
            hints.append(Hint(keys.READ, "read", rank=1))
        return [*hints, Hint(keys.APPLY, "board", rank=3)]

    @property
    def _is_typing(self) -> bool:
        return self.search_box is not None and self.focused is self.search_box

    def on_descendant_focus(self) -> None:
        self._follow_cursor()

    async def action_filter(self) -> None:
        from holdover.app.widgets.search_box import SearchBox

        if self.search_box is None:
            self.search_box = SearchBox(self.days, "Words, a month, a year, a fate or a section")
            await self.mount(self.search_box, before=self.notice_bar)
            # `Input.Changed` would come a frame after the letter itself.
            self.watch(self.search_box, "value", self._narrow, init=False)
        self.search_box.display = True
        self.set_focus(self.search_box)

    def _narrow(self, query: str) -> None:
        # When the filter is cleared, the cursor stays on its entry, which is then seen among its neighbours.
        self._fill(from_top=bool(query))

    def on_input_submitted(self, event: "Input.Submitted") -> None:
        self.set_focus(self.days)
        event.input.display = bool(event.value)

    def on_search_box_cancelled(self) -> None:
        self._end_filter()

    def _end_filter(self) -> None:
        self.set_focus(self.days)
        if self.search_box is not None:
            self.search_box.value = ""
            self.search_box.display = False

    def action_back(self) -> None:
        if self.search_box is not None and self.search_box.display:
            self._end_filter()
        else:
            self.close()

    def _chosen(self) -> Chosen:
        if self.days.chosen is None:
            raise Problem("There is no entry here.")
        return self.days.chosen

    def _go_to_month(self, month: object) -> None:
        if newest := next((session for session in self.shown if session.month == month), None):
            self.days.go_to_session(newest.path)
        self._follow_cursor()

    def _turn_month(self, step: int) -> None:
        if not self.is_whole:
            self._read_again()
        months = list(dict.fromkeys(session.month for session in self.shown))
        number = months.index(self._chosen().session.month) + step
        self._go_to_month(months[max(0, min(number, len(months) - 1))])

    def on_month_list_picked(self) -> None:
        self._go_to_month(self.months.current)

    def action_earlier_month(self) -> None:
        self._turn_month(1)

    def action_later_month(self) -> None:
        self._turn_month(-1)

    def action_restore(self) -> None:
        second_thoughts.restore(self.app, self.place, self._chosen(), self._read_again)

    def action_fold(self) -> None:
        second_thoughts.fold(self.app, self.place, self._chosen(), self._read_again)

    def action_section(self) -> None:
        second_thoughts.fold_into_a_section(self.app, self.place, self._chosen(), self._read_again)

    def action_open_board(self) -> None:
        state, (session, entry) = self.app.state, self._chosen()
        self.app.sync.open_path(session.path)
        same = (key for key in state.opened.entries if (key.time, key.text) == (entry.time, entry.text))
        state.entry_to_show = next(same, None)
        self.close()

    def action_read(self) -> None:
        from holdover.app.screens.reader.opening import open_chat
        from holdover.flows.reading.locating import Spot

        session, entry = self._chosen()
        open_chat(self.app, self.place, session.session, Spot(words=entry.text))

    def action_undo(self) -> None:
        undoing.undo(self.app, self._read_again)

    def action_redo(self) -> None:
        undoing.redo(self.app, self._read_again)

    BINDINGS = [
        keys.SEARCH.runs(action_filter),
        keys.LEFT.runs(action_earlier_month),
        keys.RIGHT.runs(action_later_month),
        keys.RESTORE.runs(action_restore),
        keys.FOLD.runs(action_fold),
        keys.SECTION.runs(action_section),
        keys.APPLY.runs(action_open_board),
        keys.READ.runs(action_read),
        keys.TIMELINE.runs(action_back),
        keys.UNDO.runs(action_undo),
        keys.REDO.runs(action_redo),
    ]
