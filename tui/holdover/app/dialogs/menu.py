"""A few choices. One key picks each; so do the arrows and Enter."""

from collections.abc import Callable
from typing import NamedTuple

from textual import events

from holdover.app import keys
from holdover.app.base import BaseApp
from holdover.app.dialogs.dialog import ListDialog
from holdover.app.lines import Ink, Line, plain
from holdover.app.widgets.bars import Hint
from holdover.app.widgets.row_view import ListRow


class Choice(NamedTuple):
    letter: str
    label: str
    then: Callable[[], object]


class Menu(ListDialog[Choice]):
    def __init__(self, title: str, about: str, choices: list[Choice]) -> None:
        self.choices = {choice.letter: choice for choice in choices}
        rows = [ListRow(plain(about, Ink.MUTED, gap=True))]
        for letter, choice in self.choices.items():
            rows.append(
                ListRow(Line(((choice.label, Ink.PLAIN),), gutter=((f" {letter}  ", Ink.KEY),)), letter)
            )
        super().__init__(title, rows)

    def hints(self) -> list[Hint]:
        return [Hint(keys.ENTER, "choose"), *super().hints()]

    def on_key(self, event: events.Key) -> None:
        """This runs before any binding, so a choice's letter wins over a key that moves or quits."""
        if event.character in self.choices:
            event.stop()
            self.answer(self.choices[event.character])

    def action_choose(self) -> None:
        self.answer(self.choices[str(self.list.current)])

    BINDINGS = [keys.ENTER.runs(action_choose)]


def offer(app: BaseApp, title: str, about: str, choices: list[Choice]) -> None:
    app.ask(Menu(title, about, choices), lambda choice: choice.then())
