"""The open board, where verdicts are given, or the briefing of a chat that has none."""

from textual.content import Content

from holdover.app import help_pages, keys
from holdover.app.panes import board_hints, board_rows, proposal_rows
from holdover.app.panes.pane import Pane
from holdover.app.panes.replacing_list import ReplacingList
from holdover.app.panes.verdict_list import Judged
from holdover.app.state.opened import Opened
from holdover.app.state.staging import Staging
from holdover.app.state.workspace_state import BoardKey, PaneName
from holdover.app.widgets.bars import Hint
from holdover.flows.triage.verdicts import KEEP
from holdover.problems import Problem
from holdover.text.display import count
from holdover.text.markdown.document import EntryKey
from holdover.text.proposals.proposal import Proposal

_COLUMNS_FOR_LONG_HINTS = 100


class BoardPane(Pane, ReplacingList[BoardKey]):
    NAME = PaneName.BOARD
    KEY = keys.BOARD_PANE
    HELP_PAGE = help_pages.BOARD

    def __init__(self) -> None:
        super().__init__()
        self.proposed: dict[Proposal, Judged] = {}

    def on_mount(self) -> None:
        self.watch(self.state, "opened", self._show_opened)
        self.watch(self.state, "entry_to_show", self._go_to_entry, init=False)
        self.watch(self.state, "counts", self.lay_out, init=False)
        self.watch(self.state, "briefings", self._fill, init=False)
        self.watch(self.state, "offers", self._fill, init=False)
        self.watch(self.state, "matches", self._fill, init=False)
        self.watch(self.state, "stagings", self._show_verdicts, init=False)
        self.watch(self.state, "listing", self._show_titles, init=False)

    def _show_opened(self, before: Opened, opened: Opened) -> None:
        self._show_rows(from_top=before.key != opened.key)

    def _go_to_entry(self, key: EntryKey | None) -> None:
        self.select(key)

    def _fill(self) -> None:
        self._show_rows(from_top=False)

    def _show_rows(self, *, from_top: bool) -> None:
        state, offered = self.state, self.state.offered
        self.proposed = proposal_rows.as_entries(state.opened, offered.board, offered.proposals)
        proposals = proposal_rows.rows(state, self, self.proposed)
        self.show(board_rows.rows(state, self, proposals), from_top=from_top)
        self._show_titles()

    def _show_verdicts(self) -> None:
        self.lay_out()
        self._show_titles()

    def _show_titles(self) -> None:
        others = sum(row.key != self.state.opened.key for row in self.state.waiting())
        self.set_titles(Content(self._title()), f"{others} more to triage" if others else "")

    def _title(self) -> str:
        opened = self.state.opened
        if not self.proposed:
            return self._title_for_entries()
        proposals = count(len(self.proposed), "proposal")
        return f"{self._title_for_entries() if opened.entries else 'Board'} · {proposals}"

    def _title_for_entries(self) -> str:
        opened = self.state.opened
        if not opened.board:
            return "Briefing" if opened.chat else "Board"
        if not opened.entries:
            return "Board"
        judged = self.staging.judged() - sum(bool(self.staging.of(each).action) for each in self.proposed)
        if judged or opened.board.waiting:
            return f"Board · triage {judged}/{len(opened.entries)}"
        return f"Board · {count(len(opened.entries), 'entry', 'entries')}"

    def hints(self) -> list[Hint]:
        state, key = self.state, self.current
        if not isinstance(key, EntryKey | Proposal):
            return super().hints()
        discard_label = "turn down" if isinstance(key, Proposal) else "discard"
        hints = board_hints.for_an_entry(self.judged(key), discard_label=discard_label)
        if isinstance(key, EntryKey) and any(
            not self.staging.of(each).action for each in state.opened.entries
        ):
            hints.append(Hint(keys.ACCEPT, "accept", rank=2))
        if self.staging.steps:
            hints.append(Hint(keys.UNDO, "undo", rank=1))
        if not state.preview.obstacle:
            hints.append(board_hints.to_apply(self._to_apply()))
        if state.opened.handoff.conflicts:
            hints.append(Hint(keys.CONFORM, "settle merge", short="settle"))
        if state.opened.chat:
            hints.append(Hint(keys.READ, "read", rank=5))
        return [*hints, Hint(keys.OTHER_TAB, "next session", rank=4)]

    def _to_apply(self) -> str:
        parts = board_hints.tally(self.staging.verdicts.values())
        answers = [
            self.staging.of(each).action or KEEP for each in self.proposed if each in self.staging.verdicts
        ]
        if KEEP in answers:
            parts.append(f"{answers.count(KEEP)} taken")
        if not parts and self.state.opened.entries:
            parts = ["keep entries" if self.proposed else "keep all"]
        passed_over = len(self.proposed) - len(answers)
        if passed_over and (not parts or self.app.size.width >= _COLUMNS_FOR_LONG_HINTS):
            return ", ".join([*parts, f"pass over {passed_over}"])
        board = self.state.opened.board
        if board and board.document.markers and self.app.size.width >= _COLUMNS_FOR_LONG_HINTS:
            parts.append(count(len(board.document.markers), "marker"))
        return ", ".join(parts)

    @property
    def staging(self) -> Staging[BoardKey]:
        return self.state.staging

    def staging_changed(self) -> None:
        self.state.staging_changed()

    def judged(self, key: BoardKey) -> Judged | None:
        if isinstance(key, Proposal):
            return self.proposed.get(key)
        opened = self.state.opened
        if opened.adviser and key in opened.entries:
            return Judged(opened, opened.adviser, key, opened.entries[key])
        return None

    def entry_keys(self) -> list[BoardKey]:
        """No proposal is among them: each takes a key of its own."""
        self.state.require_something_to_judge()
        if not self.state.opened.entries:
            take = f"{self.state.key_for(keys.KEEP)} or {self.state.key_for(keys.FOLD)}"
            raise Problem(f"Proposals are taken one at a time, with {take}.")
        return list(self.state.opened.entries)

    def under_cursor(self) -> tuple[BoardKey, Judged]:
        self.state.require_something_to_judge()
        return super().under_cursor()
