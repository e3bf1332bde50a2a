"""What opens over the workspace: a list with its keys, and a box to type in."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.screen import ModalScreen

from holdover.app import keys
from holdover.app.painting import Bar, Hint, Line, plain
from holdover.app.rows import Key, RowList, Rows
from holdover.text.display import safe

if TYPE_CHECKING:
    pass

Act = Callable[[], object]
Attempt = Callable[[Act], None]


class Overlay(ModalScreen[None]):
    """Takes its keys straight from the app, in order, so that a burst cannot overtake it."""

    def __init__(self, title: str, attempt: Attempt, width: str = "") -> None:
        super().__init__()
        self.frame = Container(classes=f"frame {width}")
        self.frame.border_title = Content(safe(title))
        self.attempt = attempt
        self.bar = Bar()

    def take_key(self, key: str, character: str) -> bool:
        raise NotImplementedError

    def leave(self, then: Act | None = None) -> None:
        if self.app.screen is self:
            self.app.pop_screen()
            if then:
                self.attempt(then)

    def offer(self, hints: dict[str, str]) -> None:
        def press(key: str) -> Act:
            return lambda: self.take_key(key, "")

        self.bar.offer(
            [Hint(keys.shown(key), label, press(key)) for key, label in hints.items() if label], False
        )


class Dialog(Overlay):
    """`acts` maps a key to its hint and what it does with the row under the cursor."""

    def __init__(
        self,
        title: str,
        rows: Rows,
        acts: dict[str, tuple[str, Callable[[Key], object]]],
        attempt: Attempt,
        width: str = "",
    ) -> None:
        super().__init__(title, attempt, width)
        self.acts = acts
        self.rows = RowList()
        self.rows.active = True
        self.rows.show_rows(rows)
        self.offer({key: label for key, (label, _) in acts.items()} | {"escape": "back"})

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self.rows
            yield self.bar

    def take_key(self, key: str, character: str) -> bool:
        if act := self.acts.get(key) or self.acts.get(character):
            row = self.rows.current
            self.leave(lambda: act[1](row))
        elif key in keys.MOVES:
            self.rows.move(key)
        elif key in ("escape", "q", "question_mark"):
            self.leave()
        return key != "ctrl+q"

    def on_row_list_clicked(self, event: RowList.Clicked) -> None:
        if event.twice:
            self.take_key("enter", "")


def menu(title: str, about: str, choices: dict[str, tuple[str, Act]], attempt: Attempt) -> Dialog:
    """One key picks a choice; so do the arrows and Enter."""
    rows: Rows = [(None, plain(about, "muted", gap=True))] if about else []
    rows += [(key, Line(((label, ""),), ((f" {key}  ", "key"),))) for key, (label, _) in choices.items()]

    def choose(key: Key) -> object:
        return choices[str(key)][1]()

    def by_key(key: str) -> Callable[[Key], object]:
        return lambda _: choose(key)

    return Dialog(
        title,
        rows,
        {key: ("", by_key(key)) for key in choices} | {"enter": ("choose", choose)},
        attempt,
        "-narrow",
    )


class Prompt(Overlay):
    def __init__(
        self, title: str, text: str, then: Callable[[str], object], attempt: Attempt, unsent: dict[str, str]
    ) -> None:
        from textual.widgets import TextArea

        super().__init__(title, attempt)
        self.original, self.then = text, then
        self.unsent, self.name_of_draft = unsent, title + text
        self.area: TextArea = TextArea(
            unsent.pop(self.name_of_draft, safe(text)), highlight_cursor_line=False
        )
        self.offer({"enter": "save", "ctrl+j": "new line", "escape": "leave for later"})

    def compose(self) -> ComposeResult:
        with self.frame:
            yield self.area
            yield self.bar

    def on_mount(self) -> None:
        self.set_focus(self.area)
        self.area.move_cursor(self.area.document.end)

    def take_key(self, key: str, character: str) -> bool:
        if key == "enter":
            text = self.original if self.area.text == safe(self.original) else self.area.text
            self.leave(lambda: self.then(text))
        elif key in ("escape", "ctrl+q"):
            if self.area.text != safe(self.original):
                self.unsent[self.name_of_draft] = self.area.text
            self.leave()
        elif key == "backspace":
            self.area.action_delete_left()
        elif key in ("ctrl+j", "shift+enter") or (character and character.isprintable()):
            selection = self.area.selection
            typed = character if character and character.isprintable() else "\n"
            self.area.replace(typed, selection.start, selection.end, maintain_selection_offset=False)
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self.area.insert(
            safe(text.replace("\r\n", "\n").replace("\r", "\n")), maintain_selection_offset=False
        )
