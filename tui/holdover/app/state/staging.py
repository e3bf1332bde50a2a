"""Verdicts that are given and not yet applied."""

from collections.abc import Collection, Hashable, Mapping
from typing import Generic, TypeVar

from holdover.flows.triage.verdicts import Verdict

K = TypeVar("K", bound=Hashable)


class Staging(Generic[K]):
    """Verdicts by the key of what they judge, with the steps that undo walks back."""

    def __init__(self) -> None:
        self.verdicts: dict[K, Verdict] = {}
        self.finished = False  # whether a Next task that gives way goes to Done
        self.steps: list[dict[K, Verdict | None]] = []  # for each step, the verdicts as they were before it
        self.taken_back: list[dict[K, Verdict | None]] = []  # the same for redo

    def of(self, key: K) -> Verdict:
        return self.verdicts.get(key, Verdict())

    def put(self, verdicts: Mapping[K, Verdict]) -> None:
        """One step. A rewording stays through any later verdict."""
        self.steps.append({key: self.verdicts.get(key) for key in verdicts})
        self.taken_back.clear()
        for key, verdict in verdicts.items():
            self.verdicts[key] = verdict._replace(text=verdict.text or self.of(key).text)

    def take_back(self) -> K:
        """Undoes the last step, and returns the first key that it touched."""
        return self._move_step(self.steps, self.taken_back)

    def put_again(self) -> K:
        """Redoes the step that was last taken back."""
        return self._move_step(self.taken_back, self.steps)

    def _move_step(self, source: list[dict[K, Verdict | None]], target: list[dict[K, Verdict | None]]) -> K:
        step = source.pop()
        target.append({key: self.verdicts.get(key) for key in step})
        for key, before in step.items():
            if before is None:
                self.verdicts.pop(key, None)
            else:
                self.verdicts[key] = before
        return next(iter(step))

    def forget(self, keys: Collection[K]) -> None:
        """Drops these verdicts so that no undo brings them back."""
        for key in keys:
            self.verdicts.pop(key, None)
        steps = ({key: before for key, before in step.items() if key not in keys} for step in self.steps)
        self.steps = [step for step in steps if step]
        self.taken_back.clear()

    def judged(self) -> int:
        """How many have a verdict, and not only a new wording."""
        return sum(bool(verdict.action) for verdict in self.verdicts.values())
