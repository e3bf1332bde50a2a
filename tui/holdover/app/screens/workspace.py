"""The main screen, and the keys that work in each of its panes."""

from typing import TYPE_CHECKING

from textual import events, getters
from textual.app import ComposeResult
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from holdover.app import help_pages, keys
from holdover.app.actions import (
    boards,
    chats,
    claims,
    copying,
    editor,
    leaving,
    triage,
    undoing,
    upkeep,
)
from holdover.app.base import BaseApp
from holdover.app.lines import Ink
from holdover.app.panes.pane import Pane
from holdover.app.screens.pane_layout import PaneLayout
from holdover.app.screens.review import opening as review
from holdover.app.screens.title_bar import TitleBar
from holdover.app.state.workspace_state import PaneName
from holdover.app.widgets.bars import HELP_HINT, Hint, HintBar, NoticeBar, arrows_hint
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store.projects import Project
from holdover.text.display import count
from holdover.text.proposals.proposal import Proposal
from holdover.text.sections import Style

if TYPE_CHECKING:
    from textual.widgets import Input

    from holdover.app.widgets.search_box import SearchBox

_SEARCH_HINTS = [arrows_hint("choose"), Hint(keys.ENTER, "keep these"), Hint(keys.ESCAPE, "end the search")]


class Workspace(Screen[None]):
    """Other screens are imported when their key is pressed, so that none of them delays the first rows."""

    AUTO_FOCUS = ""

    app = getters.app(BaseApp)
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)  # Only the two panes need drawing again.

    def __init__(self) -> None:
        super().__init__()
        self.search_box: SearchBox | None = None

    def compose(self) -> ComposeResult:
        self.panes, self.notice_bar, self.hint_bar = PaneLayout(), NoticeBar(), HintBar()
        yield self.app.sync
        yield TitleBar()
        yield self.panes
        yield self.notice_bar
        yield self.hint_bar

    def on_mount(self) -> None:
        self.watch(self, "focused", self._follow_focus)
        self.watch(self.app.state, "opened", self._show_hints_soon)
        self.watch(self.app.state, "stagings", self._show_hints)
        for name in ("gardens", "wide", "preview", "listing", "matches"):
            self.watch(self.app.state, name, self._show_hints, init=False)
        self.watch(self.app.state, "offers", self._show_hints_soon, init=False)
        self.watch(self.panes.board, "cursor", self._show_hints, init=False)
        self.watch(self.app.state, "first_offer", self._offer_repeated_rules, init=False)
        for name in ("shows_brief", "is_pruning", "cursor"):
            self.watch(self.panes.handoff, name, self._show_hints, init=False)

    def on_resize(self) -> None:
        self._show_hints()

    @property
    def is_typing(self) -> bool:
        return self.search_box is not None and self.focused is self.search_box

    def _follow_focus(self, focused: Widget | None) -> None:
        if isinstance(focused, Pane):
            if focused is not self.panes.current:  # It was clicked.
                self.app.state.pane = focused.NAME
            if self.search_box is not None:
                self.search_box.display = bool(self.search_box.value)
        self._show_hints()

    def _show_hints_soon(self) -> None:
        """Once the board has its rows."""
        self.panes.board.call_later(self._show_hints)

    def _show_hints(self) -> None:
        if self.is_typing:
            self.hint_bar.hints = _SEARCH_HINTS
            return
        own = self.panes.current.hints()
        if self.panes.handoff.shows_brief:
            own = [hint._replace(label="handoff") if hint.key == keys.OTHER_TAB else hint for hint in own]
        leaving = [hint for hint in own if hint.key == keys.ESCAPE]  # It follows help on every screen.
        others = [hint for hint in own if hint not in leaving]
        self.hint_bar.hints = [*others, HELP_HINT, *leaving, Hint(keys.QUIT, "quit", rank=6)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not self.is_typing or action in ("next_pane", "previous_pane", "copy_text")

    async def action_search(self) -> None:
        from holdover.app.widgets.search_box import SearchBox

        if self.search_box is None:
            self.search_box = SearchBox(self.panes.sessions, "Search boards, handoffs and chats")
            await self.mount(self.search_box, before=self.notice_bar)
        self.app.state.pane = PaneName.SESSIONS
        self.search_box.display = True
        self.set_focus(self.search_box)
        self.app.sync.lists.build_search_index()

    def on_input_changed(self, event: "Input.Changed") -> None:
        self.app.sync.lists.search(event.value.strip())

    def on_input_submitted(self) -> None:
        self.stop_typing()

    def on_search_box_cancelled(self) -> None:
        self.action_end_search()

    def stop_typing(self) -> None:
        self.set_focus(self.panes.current)

    def action_end_search(self) -> None:
        self.clear_selection()
        if self.search_box is not None:
            self.search_box.value = ""
            self.search_box.display = False
        self.stop_typing()
        self.app.sync.lists.search("")

    def on_paste(self, event: events.Paste) -> None:
        if not self.is_typing:
            boards.add_note(self.app, event.text)

    def action_next_pane(self) -> None:
        self.panes.turn(1, wrap=True)

    def action_previous_pane(self) -> None:
        self.panes.turn(-1, wrap=True)

    def action_dealt_with(self) -> None:
        self.panes.sessions.switch_dealt_with()

    def action_everywhere(self) -> None:
        self.panes.sessions.switch_everywhere()

    def action_projects(self) -> None:
        from holdover.app.screens.projects import ProjectsScreen

        self.app.ask(ProjectsScreen(self.app.state.home), self._open_project)

    def _open_project(self, project: Project) -> None:
        home = self.app.state.home
        if project.folder != home.project.folder:
            self.action_end_search()
            self.app.sync.move_home(Place(home.store, project))

    def action_blocks(self) -> None:
        from holdover.app.screens.blocks import BlocksScreen

        self.app.push_screen(BlocksScreen(self.app.state.place))

    def action_discarded(self) -> None:
        from holdover.app.screens.discarded import DiscardedScreen

        self.app.ask(DiscardedScreen(self.app.state.place), lambda entry: boards.restore(self.app, entry))

    def action_timeline(self) -> None:
        from holdover.app.screens.timeline.screen import TimelineScreen

        opened = self.app.state.opened
        is_looking_at_a_past = opened.board and not opened.entries
        self.app.push_screen(TimelineScreen(opened.place, opened.path if is_looking_at_a_past else ""))

    def action_source(self) -> None:
        from holdover.app.screens.timeline.screen import TimelineScreen

        state = self.app.state
        if state.pane != PaneName.HANDOFF:
            raise Problem(f"That is for the handoff's items; {state.key_for(keys.HANDOFF_PANE)} goes there.")
        self.app.push_screen(TimelineScreen(state.place, self.panes.handoff.source().path))

    def action_review(self) -> None:
        review.open_whole(self.app)

    def action_read(self) -> None:
        from holdover.app.screens.reader.opening import open_chat, open_session
        from holdover.flows.reading.locating import Spot

        board, handoff = self.panes.board, self.panes.handoff
        if self.panes.current is handoff:
            spot = Spot(words=handoff.item_key().text)
            open_chat(self.app, self.app.state.place, handoff.source().session, spot)
            return
        open_session(self.app, board.current if self.panes.current is board else None)

    def _offer_repeated_rules(self, rules: list[Proposal]) -> None:
        """The screen opens by itself only if it takes no key that was meant for something else."""
        from holdover.app.screens.repeated import RepeatedScreen

        state = self.app.state
        if rules and (state.touched or state.waiting()):
            key = state.key_for(keys.REPEATED)
            state.say(f"You keep repeating {count(len(rules), 'rule')}. {key} shows what.", Ink.NOTICE)
        elif rules:
            self.app.push_screen(RepeatedScreen(state.home, rules))

    def action_repeated(self) -> None:
        from holdover.app.screens.repeated import RepeatedScreen

        self.app.push_screen(RepeatedScreen(self.app.state.home))

    def action_help(self) -> None:
        self.app.show_help(self.panes.current.HELP_PAGE, help_pages.WORKSPACE)

    def action_undo(self) -> None:
        state = self.app.state
        if state.garden.steps and (state.pane == PaneName.HANDOFF or not state.staging.steps):
            self.panes.handoff.take_back()
        elif state.staging.steps:
            self.panes.board.take_back()
        else:
            undoing.undo(self.app)

    def action_redo(self) -> None:
        state = self.app.state
        if state.garden.taken_back and (state.pane == PaneName.HANDOFF or not state.staging.taken_back):
            self.panes.handoff.put_again()
        elif state.staging.taken_back:
            self.panes.board.put_again()
        else:
            undoing.redo(self.app)

    def action_apply(self) -> None:
        triage.apply(self.app, review.open_tonight)

    def action_finished(self) -> None:
        triage.switch_finished(self.app)

    def action_waiting(self) -> None:
        triage.open_next_waiting(self.app, review.open_tonight)

    def action_note(self) -> None:
        boards.add_note(self.app)

    def action_clear_markers(self) -> None:
        boards.clear_markers(self.app)

    def action_rename(self) -> None:
        boards.rename(self.app)

    def action_make_board(self) -> None:
        chats.make_board(self.app)

    def action_resume(self) -> None:
        chats.resume(self.app)

    def action_dismiss_chat(self) -> None:
        chats.dismiss(self.app)

    def action_claim(self) -> None:
        claims.offer_choices(self.app)

    def action_copy_brief(self) -> None:
        copying.copy_brief(self.app, full=False)

    def action_copy_full(self) -> None:
        copying.copy_brief(self.app, full=True)

    def action_conform(self) -> None:
        upkeep.conform(self.app, {})

    def action_prune(self) -> None:
        if self.app.state.opened.style == Style.CHAT:
            self.panes.handoff.switch_pruning()
        else:
            upkeep.prune(self.app)

    def action_editor(self) -> None:
        editor.edit(self.app)

    def action_leave(self) -> None:
        leaving.leave(self.app)

    BINDINGS = [
        keys.SEARCH.runs(action_search),
        keys.ESCAPE.runs(action_end_search),
        keys.NEXT_PANE.runs(action_next_pane),
        keys.PREVIOUS_PANE.runs(action_previous_pane),
        keys.DEALT_WITH.runs(action_dealt_with),
        keys.EVERYWHERE.runs(action_everywhere),
        keys.PROJECTS.runs(action_projects),
        keys.BLOCKS.runs(action_blocks),
        keys.DISCARDED.runs(action_discarded),
        keys.TIMELINE.runs(action_timeline),
        keys.REVIEW.runs(action_review),
        keys.READ.runs(action_read),
        keys.SOURCE.runs(action_source),
        keys.REPEATED.runs(action_repeated),
        keys.HELP.runs(action_help),
        keys.UNDO.runs(action_undo),
        keys.REDO.runs(action_redo),
        keys.APPLY.runs(action_apply),
        keys.FINISHED.runs(action_finished),
        keys.WAITING.runs(action_waiting),
        keys.NOTE.runs(action_note),
        keys.CLEAR_MARKERS.runs(action_clear_markers),
        keys.RENAME.runs(action_rename),
        keys.MAKE_BOARD.runs(action_make_board),
        keys.RESUME.runs(action_resume),
        keys.CLOSE.runs(action_dismiss_chat),
        keys.CLAIM.runs(action_claim),
        keys.COPY.runs(action_copy_brief),
        keys.COPY_FULL.runs(action_copy_full),
        keys.CONFORM.runs(action_conform),
        keys.PRUNE.runs(action_prune),
        keys.EDITOR.runs(action_editor),
        keys.QUIT.runs(action_leave),
    ]
