"""The keys that select a handoff's items and stage changes to them. Nothing is written until Enter."""

from functools import partial
from itertools import takewhile

from holdover.app import keys
from holdover.app.dialogs.menu import Choice, offer
from holdover.app.dialogs.prompt import prompt
from holdover.app.lines import Ink
from holdover.app.panes.pane import Pane
from holdover.app.panes.section_menu import section_choices
from holdover.core import session as sessions
from holdover.flows import note
from holdover.problems import Problem
from holdover.text.display import clip, count
from holdover.text.handoff import rearranging
from holdover.text.handoff.rearranging import Action, Destination, ItemChange, ItemChanges
from holdover.text.markdown.document import EntryKey, Role
from holdover.text.sections import Kind

_MOST_OWN_SECTIONS = 9  # Each has a digit.
_SENTENCE_ENDS = (".", "!", "?", "。")


def _joined(texts: list[str]) -> str:
    joined = texts[0]
    for text in texts[1:]:
        joined += f" {text}" if joined.endswith(_SENTENCE_ENDS) else f"; {text}"
    return joined


class ItemList(Pane):
    """A key acts on the selected items or, if there are none, on the one under the cursor."""

    def item_key(self) -> EntryKey:
        """Of the item under the cursor. Raises a Problem if there is none."""
        raise NotImplementedError

    def partner(self, key: EntryKey) -> EntryKey | None:
        """The item that this one is shown beside, if any, and would be merged into."""
        raise NotImplementedError

    def _chosen(self) -> list[EntryKey]:
        under_cursor, garden = self.item_key(), self.state.garden
        if not garden.selected:
            return [under_cursor]
        return [key for key in self.state.opened.items if key in garden.selected]

    def _stage(self, changes: ItemChanges) -> None:
        garden = self.state.garden
        if any(garden.changes[key].into for key in changes if key in garden.changes):
            raise Problem(f"An item is in a staged merge; {self.state.key_for(keys.UNDO)} takes that back.")
        rearranging.picked(self.state.opened.handoff, garden.changes | dict(changes))
        moves_on = not garden.selected
        garden.put(changes)
        if moves_on:
            self.step(1)
        self.state.garden_changed()

    def take_back(self) -> None:
        self.select(self.state.garden.take_back())
        self.state.garden_changed()

    def put_again(self) -> None:
        self.select(self.state.garden.put_again())
        self.state.garden_changed()

    def drop_stale_changes(self) -> None:
        """Call when the handoff has changed. Words that were typed for a merge become an entry."""
        state = self.state
        if not state.opened.handoff.text:  # Some editors empty a file for a moment as they save.
            return
        dropped = state.garden.keep_only(state.opened.items)
        if not dropped:
            return
        message = f"{count(len(dropped), 'item')} changed on disk, and must be judged again."
        wordings = dict.fromkeys(change.text for change in dropped if change.text)
        if wordings:
            note.add(state.place, sessions.manual(), [(Kind.NONE, text) for text in wordings], "")
            message += " Your merged wording is on today's board."
        state.say(message, Ink.NOTICE)
        state.garden_changed()

    def _toggle(self, row_keys: list[object]) -> None:
        garden = self.state.garden
        items = {key for key in row_keys if isinstance(key, EntryKey)}
        if items <= garden.selected:
            garden.selected -= items
        else:
            garden.selected |= items
        garden.anchor = self.item_key()
        self.state.garden_changed()

    def action_select(self) -> None:
        self._toggle([self.item_key()])
        self.step(1)

    def action_select_range(self) -> None:
        """With nothing selected yet, the range starts at the top of the section."""
        self.item_key()
        cursor, start = self.cursor or 0, self._number_of(self.state.garden.anchor)
        if start is None:
            self._toggle(self._section_from(cursor, -1))
        else:
            self._toggle([row.key for row in self.rows[min(start, cursor) : max(start, cursor) + 1]])

    def action_select_section(self) -> None:
        self.item_key()
        self._toggle(self._section_from(self.cursor or 0, -1) + self._section_from(self.cursor or 0, 1))

    def _section_from(self, number: int, direction: int) -> list[object]:
        return list(takewhile(bool, (row.key for row in self.rows[number::direction])))

    def action_remove(self) -> None:
        self._stage(dict.fromkeys(self._chosen(), ItemChange(Action.REMOVE)))

    def action_send_back(self) -> None:
        self._stage(dict.fromkeys(self._chosen(), ItemChange(Action.SEND_BACK)))

    def action_move(self) -> None:
        chosen, opened = self._chosen(), self.state.opened

        def move(to: Destination) -> None:
            self._stage(dict.fromkeys(chosen, ItemChange(Action.MOVE, to)))

        choices = section_choices(opened, lambda kind: move(Destination(kind)))
        offered = {choice.label for choice in choices}
        sections = [heading for heading in opened.handoff.headings if heading.role == Role.SECTION]
        own = [each.title for each in sections if each.title.partition(" (")[0] not in offered]
        for number, title in enumerate(own[:_MOST_OWN_SECTIONS], 1):
            choices.append(Choice(str(number), title, partial(move, Destination(heading=title))))
        about = clip(chosen[0].text, 140) if len(chosen) == 1 else count(len(chosen), "item")
        offer(self.app, "Move to", about, choices)

    def action_merge(self) -> None:
        """The merged item stands where the last one did."""
        chosen, opened = self._chosen(), self.state.opened
        texts = rearranging.words_alone(opened.handoff, [opened.items[key] for key in chosen])
        if len(chosen) == 1 and (partner := self.partner(chosen[0])):
            chosen.append(partner)
        if len(chosen) == 1:
            raise Problem(f"Select the items to merge first, with {self.state.key_for(keys.SELECT)}.")
        last = opened.items[chosen[-1]]
        texts[last] = last.words

        def merged(text: str) -> None:
            if not text.strip():
                raise Problem(f"An item cannot be empty; {self.state.key_for(keys.DISCARD)} removes it.")
            self._stage(dict.fromkeys(chosen, ItemChange(Action.MERGE, into=chosen[-1], text=text.strip())))

        prompt(self.app, f"Merge {len(chosen)} items into one", _joined(list(texts.values())), merged)

    def action_apply_changes(self) -> None:
        from holdover.flows.upkeep import gardening

        changes = self.state.garden.changes
        if not changes:
            raise Problem("Nothing is staged.")
        gardening.apply(self.state.place, changes)
        self.state.garden.clear()
        self.app.changed_undoably(f"✓ {gardening.describe(changes)}.")
        self.state.garden_changed()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """With nothing staged here, Enter is the board's, unless that is out of sight and not judged."""
        if action != "apply_changes" or self.state.garden.changes:
            return True
        return self.state.wide and not self.state.staging.verdicts

    BINDINGS = [
        keys.SELECT.runs(action_select),
        keys.SELECT_RANGE.runs(action_select_range),
        keys.ACCEPT.runs(action_select_section),
        keys.DISCARD.runs(action_remove),
        keys.MAKE_BOARD.runs(action_send_back),
        keys.SECTION.runs(action_move),
        keys.MERGE.runs(action_merge),
        keys.APPLY.runs(action_apply_changes),
    ]
