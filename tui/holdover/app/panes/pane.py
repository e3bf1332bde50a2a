"""What the workspace's panes have in common."""

from typing import ClassVar

from textual.content import Content

from holdover.app import keys
from holdover.app.help_pages import Page
from holdover.app.panes import browsing_hints
from holdover.app.state.workspace_state import PaneName, WorkspaceState
from holdover.app.widgets.bars import Hint
from holdover.app.widgets.row_list import RowList

COLUMNS_FOR_TWO = 70  # On a narrower screen, one pane has it all.


class Pane(RowList):
    """A pane watches the state to fill itself, and has the bindings that depend on its cursor."""

    NAME: ClassVar[PaneName]
    KEY: ClassVar[keys.Key]  # goes to this pane
    HELP_PAGE: ClassVar[Page]

    def __init__(self) -> None:
        super().__init__(id=self.NAME.value)
        self.auto_links = False  # A tab in the title can be clicked, and need not look like a link.
        self._titles = (Content(), "")

    @property
    def state(self) -> WorkspaceState:
        return self.app.state

    def watch_active(self) -> None:
        self.set_class(not self.active, "-resting")

    def set_titles(self, title: Content, subtitle: str = "") -> None:
        old_title, old_subtitle = self._titles
        self._titles = (title, subtitle)
        if not title.is_same(old_title):
            self.border_title = Content(f"{self.state.key_for(self.KEY)} ") + title
        if subtitle != old_subtitle:
            self.border_subtitle = Content(subtitle)

    def hints(self) -> list[Hint]:
        """The keys to name at the bottom while this pane has the focus. By default, those for browsing."""
        return browsing_hints.hints(self.state)
