"""The frame of every screen that opens over the workspace."""

from collections.abc import Sequence
from typing import TypeVar

from textual import getters
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.screen import ModalScreen

from holdover.app import keys
from holdover.app.base import BaseApp
from holdover.app.help_pages import Page
from holdover.app.lines import Ink
from holdover.app.state.workspace_state import Notice
from holdover.app.widgets.bars import HELP_HINT, Hint, HintBar, NoticeBar
from holdover.app.widgets.row_list import RowList
from holdover.app.widgets.row_view import ListRow
from holdover.text.display import safe

T = TypeVar("T")


class ProblemBar(NoticeBar):
    """Says why a key did nothing. The workspace's own notice line is dimmed behind a dialog."""

    def show_notice(self, notice: Notice) -> None:
        self.display = notice.ink == Ink.ERROR
        super().show_notice(notice)


class Dialog(ModalScreen[T | None]):
    """It is dismissed with its answer, or with None if the person backs out. Open it with `app.ask`."""

    app = getters.app(BaseApp)

    def __init__(self, title: str) -> None:
        super().__init__()
        self.frame = Container(classes="frame")
        self.frame.border_title = Content(safe(title))
        self.hint_bar = HintBar()

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.compose_body()
            yield ProblemBar()
            yield self.hint_bar

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> list[Hint]:
        raise NotImplementedError

    def on_mount(self) -> None:
        self.show_hints()

    def show_hints(self) -> None:
        self.hint_bar.hints = self.hints()

    def answer(self, answer: T | None) -> None:
        if self.is_active:  # A double click and a key can both answer.
            self.dismiss(answer)


class ListDialog(Dialog[T]):
    """A dialog that holds a list. A subclass adds its keys, and what Enter does."""

    AUTO_FOCUS = "RowList"

    def __init__(self, title: str, rows: Sequence[ListRow] = ()) -> None:
        super().__init__(title)
        self.list = RowList()
        self.first_rows = rows

    def compose_body(self) -> ComposeResult:
        yield self.list

    def on_compose(self) -> None:
        self.list.show(self.first_rows)

    def show(self, rows: Sequence[ListRow]) -> None:
        """The cursor keeps its place, and the frame grows or shrinks to fit."""
        self.list.show(rows)
        self.list.refresh(layout=True)
        self.show_hints()

    def show_hints(self) -> None:
        *own, back = self.hints()
        self.hint_bar.hints = [*own, HELP_HINT, back]

    def hints(self) -> list[Hint]:
        return [Hint(keys.ESCAPE, "back", rank=1)]

    def help_page(self) -> Page:
        return Page("Here", {hint.key: hint.label for hint in self.hints()})

    def action_help(self) -> None:
        self.app.show_help(self.help_page())

    def on_row_list_chosen(self) -> None:
        self.app.press_key(keys.ENTER)

    def action_back(self) -> None:
        self.answer(None)

    BINDINGS = [keys.ESCAPE.runs(action_back), keys.QUIT.runs(action_back), keys.HELP.runs(action_help)]
