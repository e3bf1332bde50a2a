"""The floor for a three-pane Textual app."""

from textual.app import App
from textual.containers import Horizontal
from textual.widgets import Static


class Empty(App):
    CSS = "Static { width: 1fr; height: 1fr; border: round white; }"

    def compose(self):
        yield Horizontal(Static("Ready"), Static(), Static())


Empty().run()
