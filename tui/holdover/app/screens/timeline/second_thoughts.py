"""Restores an entry of the timeline, or folds it after all. Each is one undo step."""

from collections.abc import Callable
from functools import partial

from holdover.app.base import BaseApp
from holdover.app.panes.section_menu import offer_sections
from holdover.app.screens.timeline.days import Chosen
from holdover.app.state.opened import Opened
from holdover.core.place import Place
from holdover.problems import NeedsChoice, Problem
from holdover.text.display import clip
from holdover.text.secrets import mask
from holdover.text.sections import Kind

_QUOTED = 140


def restore(app: BaseApp, place: Place, chosen: Chosen, then: Callable[[], object]) -> None:
    from holdover.flows.looking_back import restoring

    restoring.restore(place, chosen.session.path, chosen.entry)
    where = "Out of the handoff and back" if chosen.entry.item else "Back"
    app.changed_undoably(f"{where} on its board, where it waits for a verdict.")
    then()


def fold(app: BaseApp, place: Place, chosen: Chosen, then: Callable[[], object]) -> None:
    try:
        _fold_as(app, place, chosen, then, kind=None)
    except NeedsChoice:
        fold_into_a_section(app, place, chosen, then)


def fold_into_a_section(app: BaseApp, place: Place, chosen: Chosen, then: Callable[[], object]) -> None:
    if chosen.entry.item:
        raise Problem("That entry is in the handoff already.")
    about = clip(mask(chosen.entry.text), _QUOTED)
    offer_sections(app, Opened(place).read_again(), about, partial(_fold_as, app, place, chosen, then))


def _fold_as(
    app: BaseApp, place: Place, chosen: Chosen, then: Callable[[], object], kind: Kind | None
) -> None:
    from holdover.flows.looking_back.folding import fold_after_all

    outcome = fold_after_all(place, chosen.session.path, chosen.entry, kind)
    headings = [placement.heading for placement in outcome.placements if placement.heading]
    done = f"Folded into {headings[0]}." if headings else "Folded."
    app.changed_undoably(" ".join([done, *outcome.notices()]))
    then()
