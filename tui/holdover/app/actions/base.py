"""What every group of actions has to hand."""

from collections.abc import Awaitable, Callable
from typing import Any, Protocol, TypeVar

from textual.app import App

from holdover.app import dialogs
from holdover.app.dialogs import Act, Dialog, Overlay, Prompt
from holdover.app.follower import Follower
from holdover.app.painting import plain
from holdover.app.rows import Key, Rows
from holdover.problems import Problem
from holdover.store.board import Board
from holdover.store.draft import Draft

T = TypeVar("T")
Acts = dict[str, tuple[str, Callable[[Key], object]]]


class Host(Protocol):
    follower: Follower
    queue: list[str]
    leave_when_done: bool
    settling: Awaitable[object] | None

    def attempt(self, act: Act) -> None: ...
    def overlay(self, screen: Overlay) -> None: ...
    def do(self, name: str) -> None: ...


class Actions:
    """A key that cannot act raises a Problem, and the bottom line says why."""

    def __init__(self, host: Host) -> None:
        self.host, self.follower = host, host.follower
        self.desk, self.screen = host.follower.desk, host.follower.screen
        self.say = self.screen.say

    @property
    def app(self) -> App[Any]:
        return self.screen.app

    def board(self) -> Board:
        if not self.desk.board:
            chat = self.desk.row and self.desk.row.chat
            raise Problem(
                f"This chat has no board; {self.screen.key_for('make_board')} makes one."
                if chat
                else "No board is open."
            )
        return self.desk.board

    def changed(self, message: str, role: str = "fold") -> None:
        """After our own write: show it now, without waiting for the watcher."""
        self.desk.just_noted = False
        self.follower.list_now()
        self.follower.reload()
        self.say(message, role)

    def suspended(self, act: Callable[[], T]) -> T:
        """Lends the terminal to another program."""
        with self.app.suspend():
            try:
                return act()
            except (Problem, OSError) as error:
                failure = error  # Textual does not resume if this is raised through it.
        raise failure

    def menu(self, title: str, about: str, choices: dict[str, tuple[str, Act]]) -> None:
        self.host.overlay(dialogs.menu(title, about, choices, self.host.attempt))

    def dialog(self, title: str, rows: Rows, acts: Acts, width: str = "") -> Dialog:
        self.host.overlay(dialog := Dialog(title, rows, acts, self.host.attempt, width))
        return dialog

    def prompt(self, title: str, text: str, then: Callable[[str], object]) -> None:
        def keeping_the_words(typed: str) -> None:
            try:
                then(typed)
            except (Problem, OSError):
                if typed.strip() and typed != text:
                    self.prompt(title, typed, then)
                raise

        self.host.overlay(Prompt(title, text, keeping_the_words, self.host.attempt, self.desk.unsent))

    def confirm(self, title: str, notes: list[str], draft: Draft, path: str, then: Act) -> None:
        """Shows a change line by line before it is made."""
        from holdover.text.markdown.difference import difference

        rows: Rows = [(None, plain(note, gap=note is notes[-1])) for note in notes]
        for row in difference(draft.before[path], draft.after[path]):
            role = {"+": "fold", "-": "discard"}.get(row[0], "muted")
            rows.append(
                (None, plain("⋯", "faint") if row.startswith("@@") else plain(f"{row[0]} {row[1:]}", role))
            )
        self.dialog(title, rows, {"enter": ("apply", lambda _: then())}, "-wide")
