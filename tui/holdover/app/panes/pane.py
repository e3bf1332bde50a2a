"""What the workspace's panes have in common."""

from typing import ClassVar

from textual.content import Content

from holdover.app import keys
from holdover.app.state.workspace_state import PaneName, WorkspaceState
from holdover.app.widgets.bars import Hint
from holdover.app.widgets.row_list import RowList


class Pane(RowList):
    """A pane watches the state to fill itself, and has the bindings that depend on its cursor."""

    NAME: ClassVar[PaneName]
    KEY: ClassVar[keys.Key]  # goes to this pane

    def __init__(self) -> None:
        super().__init__(id=self.NAME.value)
        self.auto_links = False  # A tab in the title can be clicked, and need not look like a link.
        self._titles = (Content(), "")

    @property
    def state(self) -> WorkspaceState:
        return self.app.state

    def watch_active(self) -> None:
        super().watch_active()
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
        opened = self.state.opened
        if opened.chat and not opened.entries:
            return [
                *([Hint(keys.APPLY, "open")] if self.state.offered.proposals else []),
                Hint(keys.READ, "read"),
                Hint(keys.MAKE_BOARD, "make a board"),
                Hint(keys.RESUME, "resume", rank=1),
                Hint(keys.CLOSE, "dismiss"),
                Hint(keys.SEARCH, "search", rank=1),
                Hint(keys.PROJECTS, "projects", rank=2),
            ]
        hints = [Hint(keys.UNDO, "undo", rank=1)]
        if opened.entries:
            hints = [Hint(keys.APPLY, "open"), Hint(keys.RENAME, "rename", rank=3)]
        if opened.chat:
            hints.append(Hint(keys.READ, "read", rank=1))
        return [
            *hints,
            Hint(keys.NOTE, "note"),
            Hint(keys.SEARCH, "search"),
            Hint(keys.PROJECTS, "projects", rank=1),
            Hint(keys.COPY, "copy brief", rank=1),
            Hint(keys.TIMELINE, "timeline", rank=1),
            Hint(keys.REVIEW, "review", rank=2),
            Hint(keys.DEALT_WITH, "dealt with", rank=5),
        ]
