"""Conforms and prunes the handoff, each after a preview."""

from functools import partial

from holdover.app.base import BaseApp
from holdover.app.dialogs.change_preview import ChangePreview
from holdover.app.dialogs.menu import Choice, offer
from holdover.problems import Problem
from holdover.text.display import count
from holdover.text.sections import KINDS, LINE_LIMIT, STAYS, TITLES


def conform(app: BaseApp, answers: dict[str, str]) -> None:
    """`answers` has the section that the person chose for each strange heading so far."""
    from holdover.app.actions import merging
    from holdover.flows.upkeep import arranging, tidy
    from holdover.flows.upkeep.merging import Merge, has_marks

    place = app.state.place
    path, draft = place.handoff_path, place.draft()
    if has_marks(place.handoff()):
        merging.settle(app, Merge(place, path), picks={})
        return
    result = tidy.stage_conform(place, draft, path, answers)
    if result.unplaced:
        _ask_where(app, result.unplaced, answers)
        return
    if not draft.changed():
        raise Problem("The handoff conforms already.")
    arranging.remember(place, answers)

    def apply(_yes: bool) -> None:
        tidy.apply_conform(place, path, answers)
        app.changed_undoably("Conformed.")

    notes = [f"“{old}” → {new}" for old, new in result.moves] or ["No heading is renamed."]
    app.ask(ChangePreview("Conform", notes, draft, path), apply)


def _ask_where(app: BaseApp, unplaced: list[str], answers: dict[str, str]) -> None:
    heading = unplaced[0]
    choices = [Choice("k", "It stays as it is", partial(conform, app, answers | {heading: STAYS}))]
    for section, title in TITLES[app.state.opened.style].items():
        letter = KINDS[section].key if section in KINDS else title[0].lower()
        choices.append(Choice(letter, title, partial(conform, app, answers | {heading: section})))
    choices.append(
        Choice("K", "All the rest stay", partial(conform, app, answers | dict.fromkeys(unplaced, STAYS)))
    )
    offer(
        app,
        f"Conform · {count(len(unplaced), 'heading')} to place",
        f"Where does “{heading}” belong?",
        choices,
    )


def prune(app: BaseApp) -> None:
    why_not = _preview_pruning(app, "Prune")
    if why_not:
        raise Problem(why_not)


def offer_to_prune(app: BaseApp) -> None:
    _preview_pruning(app, f"The handoff is past {LINE_LIMIT} lines. Prune it?")


def _preview_pruning(app: BaseApp, title: str) -> str:
    """Returns why there is no preview, if there is none."""
    from holdover.flows.upkeep import tidy

    place = app.state.place
    path, draft = place.handoff_path, place.draft()
    result = tidy.stage_prune(place, draft, path)
    if not draft.changed():
        return result.remains or "There is nothing to prune."

    def apply(_yes: bool) -> None:
        tidy.apply_prune(place, path)
        app.changed_undoably(f"Pruned. {result.remains}".strip())

    notes = [f"{count(len(result.removed), 'item')} would be shortened or removed. {result.remains}"]
    app.ask(ChangePreview(title, notes, draft, path), apply)
    return ""
