"""What every pane, screen and action may ask of the app."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode
from textual.screen import Screen

from holdover.app import keys, themes
from holdover.app.help_pages import Page
from holdover.app.lines import Ink
from holdover.app.state.disk_sync import DiskSync
from holdover.app.state.workspace_state import WorkspaceState
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.system import clipboard
from holdover.text.display import count

T = TypeVar("T")


class BaseApp(App[list[str]]):
    """Its result is the lines to print on leaving."""

    def __init__(self, place: Place) -> None:
        super().__init__(css_path=list(themes.stylesheets()))
        self.state = WorkspaceState(place)
        self.sync = DiskSync(self.state)
        self.copy_is_sure = False  # whether the last copy is known to have reached the clipboard

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """An action that cannot act raises a Problem, and the notice line says why."""
        with self.state.showing_problems():
            return await super().run_action(action, default_namespace, namespaces)
        return True

    def ask(self, screen: Screen[T | None], then: Callable[[T], object]) -> None:
        """Opens a screen, and calls `then` with its answer, unless the person backs out."""

        def answered(answer: T | None) -> None:
            if answer is not None:
                with self.state.showing_problems():
                    then(answer)

        self.push_screen(screen, answered)

    def show_help(self, *pages: Page) -> None:
        raise NotImplementedError

    def changed(self, message: str = "", ink: Ink = Ink.SUCCESS) -> None:
        """Call after writing: shows the change now, without waiting for the watcher."""
        self.state.just_noted = False
        self.state.say(message, ink)
        self.sync.list_now()
        self.sync.reload()

    def changed_undoably(self, message: str) -> None:
        self.changed(f"{message} {self.state.key_for(keys.UNDO)} takes it back.")

    def press_key(self, key: keys.Key) -> None:
        """For the mouse and the palette, which do what the key would do."""
        self.simulate_key(self.state.keymap.names(key)[0])

    def lend_terminal(self, run: Callable[[], T]) -> T:
        with self.suspend():
            try:
                return run()
            except (Problem, OSError) as error:
                failure = error  # Textual does not resume if this is raised through it.
        raise failure

    def copy_to_clipboard(self, text: str) -> None:
        super().copy_to_clipboard(text)
        self.copy_is_sure = clipboard.copy(text)
        self.state.say(f"Copied {count(len(text), 'character')}.", Ink.SUCCESS)
