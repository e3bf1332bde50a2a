"""Kept entries from many boards, as one list that gives verdicts."""

from collections.abc import Sequence
from datetime import date
from functools import partial
from itertools import groupby

from textual.reactive import var

from holdover.app.lines import Ink, Line, plain
from holdover.app.panes.entry_line import entry_line
from holdover.app.panes.replacing_list import ReplacingList
from holdover.app.panes.verdict_list import Judged
from holdover.app.state.opened import Opened
from holdover.app.state.staging import Staging
from holdover.app.widgets.row_view import ListRow
from holdover.core.place import Place
from holdover.flows.looking_back.review import MOST_AN_EVENING, Kept, KeptKey
from holdover.flows.triage.verdicts import FOLD, KEEP
from holdover.store.board import Board
from holdover.text import times
from holdover.text.display import count
from holdover.text.sections import Kind, Style


class KeptList(ReplacingList[KeptKey]):
    # Counts changes to the verdicts. Unlike a message, it costs no second frame.
    changes = var(0, init=False)

    def __init__(self, place: Place, staging: Staging[KeptKey]) -> None:
        super().__init__(id="kept")
        self.add_class("main")
        self.place, self._staging = place, staging
        self.entries: dict[KeptKey, Kept] = {}
        self._by_worktree: dict[str, Opened] = {}  # with only the handoff, which takes longest to read
        self._by_board: dict[str, Opened] = {}

    def fill(self, entries: Sequence[Kept], lead: Line) -> None:
        """`lead` stands above the entries."""
        self.entries = {kept.key: kept for kept in entries}
        self._by_worktree.clear()
        self._by_board.clear()
        rows, is_roomy = [ListRow(lead)], len(entries) <= MOST_AN_EVENING
        for month, group in groupby(entries, key=lambda kept: times.month(kept.board.active)):
            members = list(group)
            rows.append(ListRow(plain(month, Ink.HEADING)))
            for kept in members:
                rows.append(ListRow(partial(self._line, kept, gap=is_roomy or kept is members[-1]), kept.key))
        self.show(rows)

    @property
    def chosen(self) -> Kept | None:
        return self.entries[self.current] if isinstance(self.current, KeptKey) else None

    def _opened(self, board: Board) -> Opened:
        if board.path not in self._by_board:
            place = self.place.of_board(board)
            if place.worktree not in self._by_worktree:
                self._by_worktree[place.worktree] = Opened(place).read_again()
            self._by_board[board.path] = self._by_worktree[place.worktree].showing(board)
        return self._by_board[board.path]

    def _line(self, kept: Kept, *, gap: bool) -> Line:
        verdict, day = self.staging.of(kept.key), date.fromtimestamp(kept.board.active)
        when = f"{day:%a} {day.day:>2}  "
        line = entry_line(self.app.state, self._opened(kept.board), kept.entry, verdict, when)
        if verdict.action == KEEP:
            rest = kept.rest.doubled(day)
            line = line._replace(tail=((f"rests {count(rest.days, 'day')}", Ink.KEEP),))
        is_work = self._opened(kept.board).style == Style.WORK
        if is_work and verdict.action == FOLD and verdict.kind in (Kind.NEXT, Kind.STATE):
            # A narrow screen has no room for the handoff, which would show this.
            line = line._replace(below=((("takes the place of what that section says now", Ink.NOTICE),),))
        return line._replace(gap=gap)

    @property
    def staging(self) -> Staging[KeptKey]:
        return self._staging

    def staging_changed(self) -> None:
        self.lay_out()
        self.changes += 1

    def judged(self, key: KeptKey) -> Judged | None:
        if key not in self.entries:
            return None
        kept = self.entries[key]
        opened = self._opened(kept.board)
        return Judged(opened, opened.adviser, key.entry, kept.entry) if opened.adviser else None

    def entry_keys(self) -> list[KeptKey]:
        return list(self.entries)
