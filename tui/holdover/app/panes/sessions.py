"""The list of sessions, or of a search's matches. Moving its cursor opens a session."""

from textual.content import Content

from holdover.app import help_pages, keys
from holdover.app.panes import session_rows
from holdover.app.panes.pane import Pane
from holdover.app.state.loading import Listing
from holdover.app.state.opened import Opened
from holdover.app.state.workspace_state import PaneName
from holdover.core.listing import Group
from holdover.problems import Problem


class SessionsPane(Pane):
    NAME = PaneName.SESSIONS
    KEY = keys.SESSIONS_PANE
    HELP_PAGE = help_pages.SESSIONS

    def on_mount(self) -> None:
        self.watch(self.state, "listing", self._fill)
        self.watch(self.state, "show_dealt_with", self._fill, init=False)
        self.watch(self.state, "matches", self._show_matches, init=False)
        self.watch(self.state, "opened", self._follow_opened, init=False)
        self.watch(self.state, "everywhere", self._show_titles, init=False)
        self.watch(self.state, "indexing", self._show_titles, init=False)

    def _fill(self) -> None:
        self.show(session_rows.rows(self.state))
        if self.current != self.state.opened.key:
            self.select(self.state.opened.key)
        self._show_titles()

    def _show_titles(self) -> None:
        title = "Matches" if self.state.matches else "Sessions"
        if self.state.everywhere:
            title += " · all projects"
        self.set_titles(Content(title), self.state.indexing)

    def _show_matches(self, before: Listing | None, matches: Listing | None) -> None:
        if matches and (before is None or before.query != matches.query):
            self.show(session_rows.rows(self.state), from_top=True)
            self._show_titles()
        else:
            self._fill()
        with self.state.showing_problems():
            self.cursor_moved()

    def _follow_opened(self, opened: Opened) -> None:
        if opened.row and opened.key != self.current:
            if opened.row.group == Group.DEALT_WITH:  # Such a row is listed only while it is open.
                self._fill()
            self.select(opened.key)

    def cursor_moved(self) -> None:
        state = self.state
        if (self.current or "") != state.opened.key:
            rows = (state.matches or state.listing).rows
            self.app.sync.open(next((row for row in rows if row.key == self.current), None))

    def switch_dealt_with(self) -> None:
        self.state.show_dealt_with = not self.state.show_dealt_with
        self.state.pane = self.NAME
        self.cursor_moved()

    def switch_everywhere(self) -> None:
        state, sync = self.state, self.app.sync
        state.everywhere = not state.everywhere
        if not state.everywhere and state.place.project != state.home.project:
            sync.open(None)
        sync.list_now()
        sync.lists.list_later()
        sync.lists.search(state.search_text)
        state.pane = self.NAME
        self.cursor_moved()

    def on_row_list_chosen(self) -> None:
        self.app.press_key(keys.APPLY)

    def action_open(self) -> None:
        row = self.state.opened.row
        if not row:
            raise Problem("There is no session to open.")
        if self.state.matched_turn() is not None:
            self.app.press_key(keys.READ)
            return
        self.state.pane = PaneName.BOARD if row.board or row.chat else PaneName.HANDOFF

    BINDINGS = [keys.APPLY.runs(action_open)]
