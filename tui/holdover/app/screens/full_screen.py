"""The frame of a screen that takes the workspace's place: a title, panes, the notice and the hints."""

import os
from dataclasses import dataclass
from typing import ClassVar

from textual import getters
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget

from holdover.app import keys
from holdover.app.base import BaseApp
from holdover.app.help_pages import Page
from holdover.app.lines import Ink, Spans
from holdover.app.state.jobs import Jobs
from holdover.app.widgets.bars import HELP_HINT, Hint, HintBar, NoticeBar, TitleLine
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store.files import MARKDOWN
from holdover.store.index import file_signature

COLUMNS_FOR_A_SIDE_PANE = 110
_PAUSE_SECONDS = 0.04


@dataclass
class FilesSeen(Message):
    signatures: dict[str, str]


def _signatures(place: Place) -> dict[str, str]:
    folders = [each.folder for each in place.board_folders() if os.path.isdir(each.folder)]
    names = [os.path.join(folder, name) for folder in folders for name in os.listdir(folder)]
    paths = [place.handoff_path, *(name for name in names if name.lower().endswith(MARKDOWN))]
    return {path: file_signature(path) for path in paths}


class FullScreen(Screen[str | None]):
    """A widget of the class `side` is shown only where there is room for it."""

    AUTO_FOCUS = ".main"
    HELP_PAGE: ClassVar[Page]

    app = getters.app(BaseApp)

    def __init__(self, place: Place, *panes: Widget) -> None:
        super().__init__()
        self.place, self.panes = place, panes
        self.title_bar, self.notice_bar, self.hint_bar = TitleLine(), NoticeBar(), HintBar()
        self._side_timer: Timer | None = None
        self.jobs = Jobs(self, self.app.state)
        self._files: dict[str, str] = {}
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

    def show_title(self, name: str, *tails: Spans) -> None:
        title = (
            ("holdover  ", Ink.HEADING),
            (self.place.project.name, Ink.STRONG),
            (f" · {name}", Ink.MUTED),
        )
        self.title_bar.show(title, *tails)

    def show_hints(self, hints: list[Hint], leaving: str = "back") -> None:
        self.hint_bar.hints = [*hints, HELP_HINT, Hint(keys.ESCAPE, leaving, rank=1)]

    def follow_the_disk(self) -> None:
        """From now on, `disk_changed` is called when a board or the handoff has changed."""
        self.watch(self.app.state, "disk_reads", self._look_at_files)

    def _look_at_files(self) -> None:
        self.jobs.start("files", self.place, lambda place: FilesSeen(_signatures(place)))

    def on_files_seen(self, message: FilesSeen) -> None:
        before, self._files = self._files, message.signatures
        if before and before != message.signatures:
            with self.app.state.showing_problems():
                self.disk_changed()

    def disk_changed(self) -> None:
        raise NotImplementedError

    def has_chat(self, session: str) -> bool:
        return any(chat.session == session for chat in self.app.state.chats)

    def close(self, answer: str | None = None) -> None:
        if self.is_active:
            self.dismiss(answer)

    def action_back(self) -> None:
        self.close()

    def action_help(self) -> None:
        self.app.show_help(self.HELP_PAGE)

    def action_elsewhere(self) -> None:
        raise Problem(
            f"That key is for the workspace; {self.app.state.key_for(keys.ESCAPE)} goes back there."
        )

    BINDINGS = [
        keys.ESCAPE.runs(action_back),
        keys.QUIT.runs(action_back),
        keys.HELP.runs(action_help),
        keys.TIMELINE.runs(action_elsewhere),
        keys.REVIEW.runs(action_elsewhere),
        keys.PROJECTS.runs(action_elsewhere),
        keys.NOTE.runs(action_elsewhere),
        keys.SEARCH.runs(action_elsewhere),
        keys.COPY.runs(action_elsewhere),
    ]
