"""The handoff, with staged folds shown in place. Its other tab is what the next session is told."""

from textual.content import Content
from textual.reactive import var

from holdover.app import keys
from holdover.app.actions import handoff_items
from holdover.app.actions.handoff_items import Item
from holdover.app.panes import brief_rows, handoff_rows
from holdover.app.panes.handoff_rows import StagedKey
from holdover.app.panes.pane import Pane
from holdover.app.state.opened import Opened
from holdover.app.state.workspace_state import PaneName
from holdover.app.widgets.bars import Hint
from holdover.problems import Problem
from holdover.text.display import count

_ON_HANDOFF = Content.from_markup("Handoff[dim not bold] · [@click=click_tab]Next session[/][/]")
_ON_BRIEF = Content.from_markup("[dim not bold][@click=click_tab]Handoff[/] · [/]Next session")


class HandoffPane(Pane):
    NAME = PaneName.HANDOFF
    KEY = keys.HANDOFF_PANE

    shows_brief = var(default=False, init=False)

    def on_mount(self) -> None:
        self.watch(self.state, "opened", self._show_opened, init=False)
        self.watch(self.state, "preview", self._fill)
        self.watch(self.state, "counts", self._fill, init=False)

    def watch_shows_brief(self) -> None:
        self._start_again()

    def _show_opened(self, before: Opened, opened: Opened) -> None:
        if before.place.project != opened.place.project:
            self._start_again()
        elif before.key != opened.key or not before.has_same_text(opened):
            self._fill()

    def _start_again(self) -> None:
        self.show([], from_top=True)
        self._fill()

    def _fill(self) -> None:
        known = {row.key for row in self.rows}
        if self.shows_brief:
            self.show(brief_rows.rows(self.state.preview.brief_parts))
            self.set_titles(_ON_BRIEF, count(len(self.state.preview.brief), "character"))
            return
        self.show(handoff_rows.rows(self.state))
        self.set_titles(_ON_HANDOFF, handoff_rows.summary(self.state))
        newly_staged = [
            row.key for row in self.rows if isinstance(row.key, StagedKey) and row.key not in known
        ]
        if newly_staged and not self.active:
            self.select(newly_staged[0])

    def switch_tab(self) -> None:
        self.shows_brief = not self.shows_brief

    def hints(self) -> list[Hint]:
        if self.shows_brief:
            return [Hint(keys.COPY, "copy"), Hint(keys.OTHER_TAB, "handoff")]
        return [
            Hint(keys.CLOSE, "close"),
            Hint(keys.EDIT, "edit"),
            Hint(keys.DISCARD, "remove"),
            Hint(keys.UNDO, "undo", rank=1),
            Hint(keys.CONFORM, "conform", rank=2),
            Hint(keys.PRUNE, "prune", rank=2),
            Hint(keys.OTHER_TAB, "next session", rank=1),
        ]

    def _item(self) -> Item:
        if self.shows_brief:
            key = self.state.key_for(keys.OTHER_TAB)
            raise Problem(f"The brief is made from the boards and the handoff; {key} shows the handoff.")
        if isinstance(self.current, StagedKey):
            raise Problem("That fold is only staged; change it on the board.")
        handoff = self.state.opened.handoff
        for item in map(Item, handoff.entry_keys(), handoff.entries):
            if item.key == self.current:
                return item
        raise Problem("The handoff has no items yet.")

    def action_click_tab(self) -> None:
        self.switch_tab()

    def action_edit(self) -> None:
        handoff_items.edit(self.app, self._item())

    def action_remove(self) -> None:
        handoff_items.remove(self.app, self._item())

    def action_close(self) -> None:
        handoff_items.close(self.app, self._item())

    BINDINGS = [keys.EDIT.runs(action_edit), keys.DISCARD.runs(action_remove), keys.CLOSE.runs(action_close)]
