"""The keys to name under the handoff pane. None is named that would refuse."""

from contextlib import suppress

from holdover.app import keys
from holdover.app.actions import handoff_items
from holdover.app.panes import board_hints
from holdover.app.state.workspace_state import WorkspaceState
from holdover.app.widgets.bars import Hint
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.text.markdown.document import Entry
from holdover.text.sections import Style


def _to_apply(state: WorkspaceState) -> str:
    changes = state.garden.changes.values()
    first, *others = {change.action for change in changes}
    return f"{len(changes)} changes" if others else f"{len(changes)} {first}"


def for_a_selection(state: WorkspaceState) -> list[Hint]:
    hints = [Hint(keys.DISCARD, "remove"), Hint(keys.SECTION, "move")]
    if len(state.garden.selected) > 1:
        hints.append(Hint(keys.MERGE, "merge"))
    return [
        *hints,
        Hint(keys.MAKE_BOARD, "to a board", rank=1),
        Hint(keys.SELECT, "select", rank=2),
        Hint(keys.SELECT_RANGE, "up to here", rank=1),
        Hint(keys.ACCEPT, "section", rank=4),
        Hint(keys.ESCAPE, "unselect"),
    ]


def for_an_item(item: Entry, *, has_source: bool, has_partner: bool, is_listed: bool) -> list[Hint]:
    """`is_listed` is said of an item among those that pruning noticed."""
    hints = [Hint(keys.DISCARD, "remove"), Hint(keys.SELECT, "select", rank=3 if is_listed else 2)]
    if is_listed:
        hints.append(Hint(keys.ACCEPT, "all of these", rank=2))
    if has_partner:
        hints.append(Hint(keys.MERGE, "merge"))
    if handoff_items.can_close(item):
        hints.append(Hint(keys.CLOSE, "close"))
    hints += [Hint(keys.EDIT, "reword", rank=4), Hint(keys.SECTION, "move", rank=4)]
    if has_source:
        hints.append(Hint(keys.SOURCE, "source", rank=6))
    return [*hints, Hint(keys.MAKE_BOARD, "to a board", rank=7)]


def for_upkeep(place: Place) -> list[Hint]:
    """Tries out pruning and conforming on a work handoff, and so is for a job to call."""
    from holdover.flows.upkeep import tidy

    hints, path = [], place.handoff_path
    with suppress(Problem, OSError):
        pruned, conformed = place.draft(), place.draft()
        tidy.stage_prune(place, pruned, path)
        if pruned.changed():
            hints.append(Hint(keys.PRUNE, "prune", rank=3))
        if tidy.stage_conform(place, conformed, path, {}).unplaced or conformed.changed():
            hints.append(Hint(keys.CONFORM, "conform", rank=3))
    return hints


def for_the_whole(
    state: WorkspaceState, upkeep: list[Hint], *, is_pruning: bool, can_widen: bool
) -> list[Hint]:
    hints = []
    if state.garden.changes:
        hints += [Hint(keys.UNDO, "undo", rank=1), board_hints.to_apply(_to_apply(state))]
    if is_pruning:
        return [*hints, Hint(keys.ESCAPE, "back")]
    if state.opened.handoff.conflicts:
        hints.append(Hint(keys.CONFORM, "settle merge"))
    elif state.opened.style == Style.WORK:
        hints += upkeep
    elif state.opened.items:
        hints.append(Hint(keys.PRUNE, "prune", rank=3))
    if can_widen:
        hints.append(Hint(keys.WIDEN, "narrow" if state.wide else "widen", rank=5))
    return [*hints, Hint(keys.OTHER_TAB, "next session", rank=8)]
