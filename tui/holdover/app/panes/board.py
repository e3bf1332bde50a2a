"""The open board, where verdicts are given, or the briefing of a chat that has none."""

from collections import Counter

from textual.content import Content

from holdover.app import keys
from holdover.app.panes import board_rows
from holdover.app.panes.pane import Pane
from holdover.app.panes.replacing_list import ReplacingList
from holdover.app.panes.verdict_list import Judged
from holdover.app.state.opened import Opened
from holdover.app.state.staging import Staging
from holdover.app.state.workspace_state import PaneName
from holdover.app.widgets.bars import Hint
from holdover.flows.triage.verdicts import DISCARD, FOLD
from holdover.problems import Problem
from holdover.text.display import count
from holdover.text.markdown.document import EntryKey

_COLUMNS_FOR_LONG_HINTS = 100


class BoardPane(Pane, ReplacingList[EntryKey]):
    NAME = PaneName.BOARD
    KEY = keys.BOARD_PANE

    def on_mount(self) -> None:
        self.watch(self.state, "opened", self._show_opened)
        self.watch(self.state, "counts", self.lay_out, init=False)
        self.watch(self.state, "briefings", self._fill, init=False)
        self.watch(self.state, "matches", self._fill, init=False)
        self.watch(self.state, "stagings", self._show_verdicts, init=False)
        self.watch(self.state, "listing", self._show_titles, init=False)

    def _show_opened(self, before: Opened, opened: Opened) -> None:
        self.show(board_rows.rows(self.state, self), from_top=before.key != opened.key)
        self._show_titles()

    def _fill(self) -> None:
        self.show(board_rows.rows(self.state, self))

    def _show_verdicts(self) -> None:
        self.lay_out()
        self._show_titles()

    def _show_titles(self) -> None:
        others = sum(row.key != self.state.opened.key for row in self.state.waiting())
        self.set_titles(Content(self._title()), f"{others} more to triage" if others else "")

    def _title(self) -> str:
        opened = self.state.opened
        if not opened.board:
            return "Briefing" if opened.chat else "Board"
        judged = self.staging.judged()
        if judged or opened.board.waiting:
            return f"Board · triage {judged}/{len(opened.entries)}"
        return f"Board · {count(len(opened.entries), 'entry', 'entries')}"

    def hints(self) -> list[Hint]:
        if not self.state.opened.entries:
            return super().hints()
        return [
            Hint(keys.KEEP, "keep"),
            Hint(keys.FOLD, "fold"),
            Hint(keys.DISCARD, "discard"),
            Hint(keys.SECTION, "section", rank=3),
            Hint(keys.EDIT, "edit", rank=4),
            Hint(keys.ACCEPT, "accept", rank=1),
            Hint(keys.UNDO, "undo", rank=1),
            Hint(keys.APPLY, f"apply: {self._to_apply()}"),
            Hint(keys.OTHER_TAB, "next session", rank=5),
        ]

    def _to_apply(self) -> str:
        tally = Counter(verdict.action for verdict in self.staging.verdicts.values())
        parts = [f"{tally[action]} {action}" for action in (FOLD, DISCARD) if tally[action]] or ["keep all"]
        board = self.state.opened.board
        if board and board.document.markers and self.app.size.width >= _COLUMNS_FOR_LONG_HINTS:
            parts.append(count(len(board.document.markers), "marker"))
        return ", ".join(parts)

    @property
    def staging(self) -> Staging[EntryKey]:
        return self.state.staging

    def staging_changed(self) -> None:
        self.state.staging_changed()

    def judged(self, key: EntryKey) -> Judged | None:
        opened = self.state.opened
        if opened.adviser and key in opened.entries:
            return Judged(opened, opened.adviser, key, opened.entries[key])
        return None

    def entry_keys(self) -> list[EntryKey]:
        self._require_entries()
        return list(self.state.opened.entries)

    def under_cursor(self) -> tuple[EntryKey, Judged]:
        self._require_entries()
        return super().under_cursor()

    def _require_entries(self) -> None:
        self.state.require_board()
        if not self.state.opened.entries:
            raise Problem("This board has no entries.")
