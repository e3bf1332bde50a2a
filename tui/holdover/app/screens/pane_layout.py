"""The three panes side by side: which has the focus, and which there is room for."""

from textual import getters
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from holdover.app import keys
from holdover.app.base import BaseApp
from holdover.app.panes.board import BoardPane
from holdover.app.panes.exchange import ExchangePane
from holdover.app.panes.handoff import HandoffPane
from holdover.app.panes.pane import COLUMNS_FOR_TWO, Pane
from holdover.app.panes.sessions import SessionsPane
from holdover.app.state.workspace_state import PaneName
from holdover.problems import Problem
from holdover.text.proposals.proposal import Proposal

_COLUMNS_FOR_THREE = 110


class PaneLayout(Horizontal):
    app = getters.app(BaseApp)

    def __init__(self) -> None:
        super().__init__()
        self.sessions, self.board, self.handoff = SessionsPane(), BoardPane(), HandoffPane()
        self.exchange = ExchangePane()
        self.right_column = Vertical(id="right-column")
        self.panes: dict[PaneName, Pane] = {
            pane.NAME: pane for pane in (self.sessions, self.board, self.handoff)
        }

    @property
    def current(self) -> Pane:
        return self.panes[self.app.state.pane]

    def compose(self) -> ComposeResult:
        yield self.sessions
        yield self.board
        with self.right_column:
            yield self.exchange
            yield self.handoff

    def on_mount(self) -> None:
        self.watch(self.app.state, "pane", self._focus_current)
        self.watch(self.app.state, "opened", self._fit_soon, init=False)
        self.watch(self.app.state, "wide", self._fit, init=False)
        self.watch(self.app.state, "offers", self._fit_soon, init=False)
        self.watch(self.handoff, "shows_brief", self._fit, init=False)
        self.watch(self.board, "cursor", self._fit, init=False)
        self.watch(self.app.state, "opened", self._land_soon, init=False)
        self.watch(self.app.state, "matches", self._land_soon, init=False)

    def _land_soon(self) -> None:
        """Once the panes have their rows."""
        if self.app.state.matches and self.current is self.sessions:
            self.call_after_refresh(self._land_on_match)

    def _land_on_match(self) -> None:
        state = self.app.state
        if key := state.matched_entry():
            pane = self.board if state.opened.board else self.handoff
            pane.select(key)

    def on_resize(self) -> None:
        self._fit()

    def _focus_current(self) -> None:
        self._fit()
        for pane in self.panes.values():
            pane.active = pane is self.current
        self.screen.set_focus(self.current, scroll_visible=False)

    def _fit(self) -> None:
        shown = self._with_room()
        for pane in self.panes.values():
            pane.display = pane in shown
        self.set_class(len(shown) == 1, "-one-pane")
        self.set_class(len(shown) < len(self.panes), "-fewer-panes")
        self._show_exchange()
        self.right_column.display = self.handoff.display or self.exchange.display

    def _fit_soon(self) -> None:
        """Once the board has its rows."""
        self.board.call_later(self._fit)

    def _show_exchange(self) -> None:
        proposal, exchanges = self.board.current, self.app.state.offered.exchanges
        has_room = self.current is self.board and self.app.size.width >= COLUMNS_FOR_TWO
        if has_room and isinstance(proposal, Proposal) and not self.handoff.shows_brief:
            self.exchange.fill(proposal, exchanges.get(proposal, []))
            self.exchange.display = True
        else:
            self.exchange.display = False

    def _with_room(self) -> list[Pane]:
        columns, opened = self.app.size.width, self.app.state.opened
        if self.app.state.wide or columns < COLUMNS_FOR_TWO:
            return [self.current]
        if columns >= _COLUMNS_FOR_THREE:
            return list(self.panes.values())
        if self.current is not self.sessions:
            return [self.board, self.handoff]
        if opened.handoff.text and not (opened.board or opened.chat or opened.board_fault):
            return [self.sessions, self.handoff]
        return [self.sessions, self.board]

    def turn(self, step: int, *, wrap: bool) -> None:
        names = list(self.panes)
        number = names.index(self.app.state.pane) + step
        if wrap or 0 <= number < len(names):
            self.app.state.pane = names[number % len(names)]

    def action_left(self) -> None:
        self.turn(-1, wrap=False)

    def action_right(self) -> None:
        self.turn(1, wrap=False)

    def action_widen(self) -> None:
        self.app.state.wide = not self.app.state.wide

    def action_go_to(self, name: str) -> None:
        self.app.state.pane = PaneName(name)

    def action_handoff_pane(self) -> None:
        if self.current is self.handoff:
            self.handoff.switch_tab()
        self.app.state.pane = PaneName.HANDOFF

    def action_other_tab(self) -> None:
        self.handoff.switch_tab()
        if not self.handoff.display:
            self.app.state.pane = PaneName.HANDOFF

    async def action_on_board(self, action: str) -> None:
        """One of the board's keys, pressed in another pane that has no use of its own for it."""
        state = self.app.state
        if not state.opened.board:
            state.require_something_to_judge()
        if self.current is self.handoff:
            raise Problem(f"Verdicts are for the board; {state.key_for(keys.BOARD_PANE)} goes there.")
        if state.opened.entries or state.offered.proposals:
            state.pane = PaneName.BOARD
        await self.app.run_action(action, self.board)

    BINDINGS = [
        keys.LEFT.runs(action_left),
        keys.RIGHT.runs(action_right),
        keys.SESSIONS_PANE.runs(action_go_to, PaneName.SESSIONS.value),
        keys.BOARD_PANE.runs(action_go_to, PaneName.BOARD.value),
        keys.HANDOFF_PANE.runs(action_handoff_pane),
        keys.OTHER_TAB.runs(action_other_tab),
        keys.WIDEN.runs(action_widen),
        keys.REPLACE.runs(action_on_board, "replace"),
        keys.KEEP.runs(action_on_board, "keep"),
        keys.FOLD.runs(action_on_board, "fold"),
        keys.DISCARD.runs(action_on_board, "discard"),
        keys.SECTION.runs(action_on_board, "section"),
        keys.UNVERIFIED.runs(action_on_board, "unverified"),
        keys.EDIT.runs(action_on_board, "reword"),
        keys.KEEP_REST.runs(action_on_board, "keep_rest"),
        keys.DISCARD_REST.runs(action_on_board, "discard_rest"),
        keys.ACCEPT.runs(action_on_board, "accept"),
    ]
