"""What is selected in a handoff, and the changes to its items that are staged and not yet applied."""

from collections.abc import Collection
from itertools import pairwise

from holdover.text.handoff.rearranging import ItemChange, ItemChanges
from holdover.text.markdown.document import EntryKey


def _first_difference(before: ItemChanges, after: ItemChanges) -> EntryKey | None:
    return next((key for key, change in after.items() if before.get(key) != change), None)


class Garden:
    def __init__(self) -> None:
        self.changes: dict[EntryKey, ItemChange] = {}
        self.selected: set[EntryKey] = set()
        self.anchor: EntryKey | None = None  # the item that was selected last, where a range starts
        self.steps: list[dict[EntryKey, ItemChange]] = []  # all the changes, as they were before each step
        self.taken_back: list[dict[EntryKey, ItemChange]] = []  # and as they were before each undo

    def put(self, changes: ItemChanges) -> None:
        self.steps.append(self.changes)
        self.taken_back.clear()
        self.changes = self.changes | dict(changes)
        self.unselect()

    def take_back(self) -> EntryKey | None:
        """Undoes the last step, and returns the first item that it touched."""
        self.taken_back.append(self.changes)
        self.changes = self.steps.pop()
        return _first_difference(self.changes, self.taken_back[-1])

    def put_again(self) -> EntryKey | None:
        self.steps.append(self.changes)
        self.changes = self.taken_back.pop()
        return _first_difference(self.steps[-1], self.changes)

    def unselect(self) -> None:
        self.selected, self.anchor = set(), None

    def clear(self) -> None:
        self.changes, self.steps, self.taken_back = {}, [], []
        self.unselect()

    def keep_only(self, present: Collection[EntryKey]) -> list[ItemChange]:
        """Drops the changes of items that have gone, and returns them. A merge goes whole."""
        self.selected.intersection_update(present)
        self.taken_back.clear()

        def standing(changes: dict[EntryKey, ItemChange]) -> dict[EntryKey, ItemChange]:
            broken = {change for key, change in changes.items() if change.into and key not in present}
            return {key: change for key, change in changes.items() if key in present and change not in broken}

        before, self.changes = self.changes, standing(self.changes)
        steps = [*map(standing, self.steps), self.changes]
        self.steps = [step for step, following in pairwise(steps) if step != following]
        return [change for key, change in before.items() if key not in self.changes]
