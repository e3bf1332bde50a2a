"""A list of verdicts in which a staged fold shows the item most like it, and one key replaces that."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice

from holdover.app import keys
from holdover.app.lines import Ink
from holdover.app.panes.verdict_list import K, VerdictList
from holdover.app.state import alike
from holdover.app.state.alike import AlikeFound, StagedFold
from holdover.app.state.jobs import Jobs
from holdover.flows.triage.verdicts import Verdict
from holdover.problems import Problem

_MOST_FOLDS_COMPARED = 200


class ReplacingList(VerdictList[K]):
    def on_mount(self) -> None:
        self._alike_jobs = Jobs(self, self.app.state)

    def _folds(self, row_keys: Iterable[K]) -> Iterator[tuple[K, StagedFold]]:
        """Those of these rows that are staged folds, and could replace something."""
        for key in row_keys:
            if key in self.staging.verdicts and (judged := self.judged(key)):
                fold = StagedFold(judged.opened, judged.key, self.staging.of(key))
                if fold.can_replace:
                    yield key, fold

    def _latest_first(self) -> Iterator[K]:
        return (key for step in reversed(self.staging.steps) for key in step)

    def _in_hand(self) -> tuple[K, StagedFold] | None:
        """The fold under the cursor or, since a verdict moves the cursor on, the latest."""
        under_cursor: K = self.current  # type: ignore[assignment]  # The subclass made the rows.
        return next(self._folds(chain([under_cursor], self._latest_first())), None)

    def lay_out(self) -> None:
        self.app.state.fold_in_hand = None
        if in_hand := self._in_hand():
            _, fold = in_hand
            self.app.state.fold_in_hand = fold.name
        super().lay_out()

    def stage(self, verdicts: Mapping[K, Verdict], *, move_on: bool = True) -> None:
        super().stage(verdicts, move_on=move_on)
        if any(not fold.verdict.replaces for _, fold in self._folds(verdicts)):
            # A job that waits gives way to this one, so the earlier folds are compared too.
            folds = [fold for _, fold in islice(self._folds(self._latest_first()), _MOST_FOLDS_COMPARED)]
            self._alike_jobs.start(
                "alike", folds[0].opened.place, lambda place: AlikeFound(alike.find(place, folds))
            )

    def on_alike_found(self, message: AlikeFound) -> None:
        self.app.state.alike |= message.alike
        self.lay_out()

    def action_replace(self) -> None:
        """Pressed again, it takes the next most like."""
        from holdover.flows.triage.replacing import in_place_of

        state, in_hand = self.app.state, self._in_hand()
        if not in_hand:
            raise Problem(f"Fold the new entry first, with {state.key_for(keys.FOLD)}.")
        key, fold = in_hand
        if fold.name not in state.alike:  # The key has overtaken the worker.
            state.alike |= alike.find(fold.opened.place, [fold])
        olders = [offered.older for offered in state.alike[fold.name]]
        if not olders:
            raise Problem("Nothing that is kept or folded is like that entry.")
        verdict, number = fold.verdict, 0
        if verdict.replaces in olders:
            number = (olders.index(verdict.replaces) + 1) % len(olders)
        if verdict.replaces and verdict.kind == verdict.replaces.kind:  # It took that one's section.
            verdict = verdict._replace(kind=fold.opened.entries[fold.key].kind)
        self.stage({key: in_place_of(verdict, olders[number])}, move_on=False)
        if len(olders) > 1:
            again = state.key_for(keys.REPLACE)
            state.say(f"{number + 1} of {len(olders)} that are like it. {again} picks the next.", Ink.MUTED)

    BINDINGS = [keys.REPLACE.runs(action_replace)]
