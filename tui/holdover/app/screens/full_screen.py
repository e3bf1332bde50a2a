"""The frame of a screen that takes the workspace's place: a title, panes, the notice and the hints."""

from textual import getters
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from holdover.app import keys
from holdover.app.base import BaseApp
from holdover.app.lines import Ink, Line, Spans
from holdover.app.widgets.bars import Bar, HintBar, NoticeBar
from holdover.core.place import Place

COLUMNS_FOR_A_SIDE_PANE = 110
_PAUSE_SECONDS = 0.04


class FullScreen(Screen[str | None]):
    """A widget of the class `side` is shown only where there is room for it."""

    AUTO_FOCUS = ".main"

    app = getters.app(BaseApp)

    def __init__(self, place: Place, *panes: Widget) -> None:
        super().__init__()
        self.place, self.panes = place, panes
        self.title_bar, self.notice_bar, self.hint_bar = Bar(), NoticeBar(), HintBar()
        self._side_timer: Timer | None = None
        self._fit()

    def compose(self) -> ComposeResult:
        yield self.title_bar
        yield Horizontal(*self.panes)
        yield self.notice_bar
        yield self.hint_bar

    def on_resize(self) -> None:
        self._fit()
        self.show_side_soon()

    def _fit(self) -> None:
        for pane in self.panes:
            if pane.has_class("side"):
                pane.display = self.app.size.width >= COLUMNS_FOR_A_SIDE_PANE

    def show_side_soon(self) -> None:
        """Once the keys pause, so that the side pane delays none of them."""
        if self._side_timer:
            self._side_timer.stop()
        self._side_timer = self.set_timer(_PAUSE_SECONDS, self.show_side)

    def show_side(self) -> None:
        """Fills the side pane, on a screen whose side pane follows its main one."""

    def show_title(self, name: str, tail: Spans) -> None:
        title = (
            ("holdover  ", Ink.HEADING),
            (self.place.project.name, Ink.STRONG),
            (f" · {name}", Ink.MUTED),
        )
        self.title_bar.line = Line(title, tail=tail, clipped=True)

    def has_chat(self, session: str) -> bool:
        return any(chat.session == session for chat in self.app.state.chats)

    def close(self, answer: str | None = None) -> None:
        if self.is_active:
            self.dismiss(answer)

    def action_back(self) -> None:
        self.close()

    def action_help(self) -> None:
        from holdover.app.screens.help import HelpScreen

        self.app.push_screen(HelpScreen(self.app.state.keymap, self.app.state.opened.style))

    BINDINGS = [keys.ESCAPE.runs(action_back), keys.QUIT.runs(action_back), keys.HELP.runs(action_help)]
