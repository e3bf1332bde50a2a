"""The handoff, with staged changes shown in place. Its other tab is what the next session is told."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.content import Content
from textual.message import Message
from textual.reactive import var

from holdover.app import help_pages, keys
from holdover.app.actions import handoff_items
from holdover.app.actions.handoff_items import Item
from holdover.app.panes import brief_rows, handoff_hints, handoff_rows
from holdover.app.panes.handoff_rows import StagedKey
from holdover.app.panes.item_line import ItemLines
from holdover.app.panes.item_list import ItemList
from holdover.app.panes.pane import COLUMNS_FOR_TWO
from holdover.app.state.jobs import Jobs
from holdover.app.state.opened import Opened
from holdover.app.state.workspace_state import PaneName
from holdover.app.widgets.bars import Hint
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store.board_folder import Sighting
from holdover.text.display import count
from holdover.text.markdown.document import Document, EntryKey
from holdover.text.sections import Style

if TYPE_CHECKING:
    from holdover.flows.upkeep.noticing import Noticed

_ON_HANDOFF = Content.from_markup("Handoff[dim not bold] · [@click=click_tab]Next session[/][/]")
_ON_BRIEF = Content.from_markup("[dim not bold][@click=click_tab]Handoff[/] · [/]Next session")
_ON_NOTICED = Content("Handoff · worth a look")


@dataclass
class Studied(Message, bubble=False):
    handoff: Document
    sources: dict[EntryKey, Sighting]
    noticed: "list[Noticed] | None"
    upkeep: list[Hint]


class HandoffPane(ItemList):
    NAME = PaneName.HANDOFF
    KEY = keys.HANDOFF_PANE
    HELP_PAGE = help_pages.HANDOFF

    shows_brief = var(default=False, init=False)
    is_pruning = var(default=False, init=False)  # whether it lists only the items that pruning noticed

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self, self.state)
        self.sources: dict[EntryKey, Sighting] = {}
        self.noticed: list[Noticed] | None = None
        self.upkeep: list[Hint] = []
        self._was_wide = False

    def on_mount(self) -> None:
        self.watch(self.state, "opened", self._show_opened, init=False)
        self.watch(self.state, "preview", self._fill)
        self.watch(self.state, "counts", self._fill, init=False)
        self.watch(self.state, "gardens", self._show_changes, init=False)
        self.call_after_refresh(self._study)

    def watch_shows_brief(self) -> None:
        self._start_again()

    def watch_is_pruning(self) -> None:
        if self.is_pruning:
            self._was_wide, self.state.wide = self.state.wide, True
            self._study()
        else:
            self.state.wide = self._was_wide
        self.state.garden.unselect()
        self._start_again()

    def _show_opened(self, before: Opened, opened: Opened) -> None:
        is_elsewhere = before.place.project != opened.place.project
        if is_elsewhere or before.handoff.text != opened.handoff.text:
            with self.state.showing_problems():
                self.drop_stale_changes()
            self.upkeep = []
            self._study()
        if is_elsewhere:
            self.sources, self.noticed, self.is_pruning = {}, None, False
            self._start_again()
        elif before.key != opened.key or not before.has_same_text(opened):
            self._fill()

    def _study(self) -> None:
        handoff, is_pruning = self.state.opened.handoff, self.is_pruning

        def study(place: Place) -> Studied:
            from holdover.flows.upkeep import noticing

            sources = noticing.sources_of(place, handoff)
            noticed = noticing.notice(handoff, sources) if is_pruning else None
            upkeep = handoff_hints.for_upkeep(place) if place.style(handoff) == Style.WORK else []
            return Studied(handoff, sources, noticed, upkeep)

        if handoff.text or is_pruning:
            self.jobs.start("study", self.state.place, study)

    def on_studied(self, message: Studied) -> None:
        if message.handoff.text == self.state.opened.handoff.text:
            self.sources, self.noticed, self.upkeep = message.sources, message.noticed, message.upkeep
            self._fill()
            self.state.garden_changed()

    def _start_again(self) -> None:
        self.show([], from_top=True)
        self._fill()

    def _still_noticed(self) -> "list[Noticed] | None":
        """An item that has gone leaves the list at once, before the handoff is studied again."""
        if self.noticed is None:
            return None
        items = self.state.opened.items
        return [
            each for each in self.noticed if each.item.key in items and (each.other or each.item).key in items
        ]

    def _fill(self) -> None:
        known = {row.key for row in self.rows}
        lines = ItemLines(self.state, self, self.sources)
        if self.shows_brief:
            self.show(brief_rows.rows(self.state.preview.brief_parts))
        elif self.is_pruning:
            from holdover.app.panes import noticed_rows

            self.show(noticed_rows.rows(lines, self._still_noticed()))
        else:
            self.show(handoff_rows.rows(self.state, lines))
        self._show_titles()
        newly_staged = [
            row.key for row in self.rows if isinstance(row.key, StagedKey) and row.key not in known
        ]
        if newly_staged and not self.active:
            self.select(newly_staged[0])

    def _show_changes(self) -> None:
        self.lay_out()
        self._show_titles()

    def _show_titles(self) -> None:
        if self.shows_brief:
            self.set_titles(_ON_BRIEF, count(len(self.state.preview.brief), "character"))
            return
        facts = []
        if selected := self.state.garden.selected:
            facts.append(f"{len(selected)} selected")
        if staged := self.state.garden.changes:
            facts.append(f"{len(staged)} staged")
        title = _ON_NOTICED if self.is_pruning else _ON_HANDOFF
        self.set_titles(title, " · ".join(facts) or handoff_rows.summary(self.state))

    def switch_tab(self) -> None:
        self.shows_brief = not self.shows_brief

    def switch_pruning(self) -> None:
        self.state.pane = self.NAME
        self.is_pruning = self.shows_brief or not self.is_pruning
        self.shows_brief = False

    def hints(self) -> list[Hint]:
        if self.shows_brief:
            return [Hint(keys.COPY, "copy"), Hint(keys.OTHER_TAB, "handoff")]
        if self.state.garden.selected:
            return handoff_hints.for_a_selection(self.state)
        can_widen = self.app.size.width >= COLUMNS_FOR_TWO
        hints = handoff_hints.for_the_whole(
            self.state, self.upkeep, is_pruning=self.is_pruning, can_widen=can_widen
        )
        key, items = self.current, self.state.opened.items
        if not isinstance(key, EntryKey) or key not in items or self.state.opened.handoff.conflicts:
            return hints
        change = self.state.garden.changes.get(key)
        if change and change.into:
            return hints
        own = handoff_hints.for_an_item(
            items[key],
            has_source=key in self.sources,
            has_partner=self.partner(key) is not None,
            is_listed=self.is_pruning,
        )
        return own + hints

    def item_key(self) -> EntryKey:
        if self.shows_brief:
            key = self.state.key_for(keys.OTHER_TAB)
            raise Problem(f"The brief is made from the boards and the handoff; {key} shows the handoff.")
        if isinstance(self.current, StagedKey):
            raise Problem("That fold is only staged; change it on the board.")
        if not isinstance(self.current, EntryKey) or self.current not in self.state.opened.items:
            raise Problem("There is no item here.")
        return self.current

    def partner(self, key: EntryKey) -> EntryKey | None:
        noticed = self._still_noticed() if self.is_pruning else None
        return next((each.other.key for each in noticed or [] if each.item.key == key and each.other), None)

    def source(self) -> Sighting:
        """The session that the item under the cursor came from."""
        source = self.sources.get(self.item_key())
        if not source:
            raise Problem("No board knows where this item came from.")
        return source

    def _item(self) -> Item:
        key = self.item_key()
        return Item(key, self.state.opened.items[key])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return self.is_pruning or bool(self.state.garden.selected)
        return super().check_action(action, parameters)

    def action_click_tab(self) -> None:
        self.switch_tab()

    def action_edit(self) -> None:
        handoff_items.edit(self.app, self._item())

    def action_close(self) -> None:
        handoff_items.close(self.app, self._item())

    def action_back(self) -> None:
        if self.state.garden.selected:
            self.state.garden.unselect()
            self.state.garden_changed()
        else:
            self.is_pruning = False

    BINDINGS = [
        keys.EDIT.runs(action_edit),
        keys.CLOSE.runs(action_close),
        keys.ESCAPE.runs(action_back),
    ]
