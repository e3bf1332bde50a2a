"""A box to type in, which never loses what was typed."""

from collections.abc import Callable

from textual.app import ComposeResult

from holdover.app import keys
from holdover.app.base import BaseApp
from holdover.app.dialogs.dialog import Dialog
from holdover.app.widgets.bars import Hint
from holdover.problems import Problem
from holdover.text.display import safe

_NEW_LINE = keys.Key("ctrl+j,shift+enter")


class Prompt(Dialog[str]):
    AUTO_FOCUS = "TextArea"

    def __init__(self, title: str, text: str) -> None:
        from textual.widgets import TextArea  # Slow to import, and most sittings never type.

        super().__init__(title)
        self.original = text
        self.draft_name = title + text
        draft = self.app.state.unsent.pop(self.draft_name, safe(text))
        self.area = TextArea(draft, highlight_cursor_line=False)

    def compose_body(self) -> ComposeResult:
        yield self.area

    def hints(self) -> list[Hint]:
        return [Hint(keys.ENTER, "save"), Hint(_NEW_LINE, "new line"), Hint(keys.ESCAPE, "leave for later")]

    def on_mount(self) -> None:
        self.area.move_cursor(self.area.document.end)

    def _is_edited(self) -> bool:
        return self.area.text != safe(self.original)

    def action_save(self) -> None:
        self.answer(self.area.text if self._is_edited() else self.original)

    def action_leave_for_later(self) -> None:
        if self._is_edited():
            self.app.state.unsent[self.draft_name] = self.area.text
        self.answer(None)

    def action_new_line(self) -> None:
        selection = self.area.selection
        self.area.replace("\n", selection.start, selection.end, maintain_selection_offset=False)

    BINDINGS = [
        keys.ENTER.runs(action_save, priority=True),
        keys.ESCAPE.runs(action_leave_for_later, priority=True),
        _NEW_LINE.runs(action_new_line, priority=True),
    ]


def prompt(app: BaseApp, title: str, text: str, then: Callable[[str], object]) -> None:
    """If `then` raises a Problem, the box opens again with the same words."""

    def keeping_the_words(typed: str) -> None:
        try:
            then(typed)
        except (Problem, OSError):
            if typed.strip() and typed != text:
                prompt(app, title, typed, then)
            raise

    app.ask(Prompt(title, text), keeping_the_words)
