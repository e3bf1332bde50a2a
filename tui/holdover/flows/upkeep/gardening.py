"""Applies a person's removals, moves and merges to the handoff, as one change."""

from collections import Counter

from holdover.core import sources
from holdover.core.place import Place
from holdover.flows.upkeep import sending_back
from holdover.flows.upkeep.checking import naming
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text.handoff import rearranging
from holdover.text.handoff.rearranging import Action, ItemChanges

_DONE = {
    Action.REMOVE: "removed",
    Action.MOVE: "moved",
    Action.SEND_BACK: "sent back",
    Action.MERGE: "merged",
}


def describe(changes: ItemChanges) -> str:
    tally = Counter(change.action for change in changes.values())
    return ", ".join(f"{tally[action]} {done}" for action, done in _DONE.items() if tally[action])


def stage(place: Place, draft: Draft, changes: ItemChanges) -> None:
    handoff = place.handoff_to_edit(draft)
    with naming(place.handoff_path):
        by_item = rearranging.picked(handoff, changes)
        rearranged = rearranging.rearrange(handoff, changes, place.style(handoff))
    # The boards gain text, so they are replaced before the handoff is.
    returning = [item for item, change in by_item.items() if change.action == Action.SEND_BACK]
    sending_back.stage(place, draft, handoff, returning)
    draft.write(place.handoff_path, rearranged.document)
    sources.carry(place, draft, rearranged.successors)
    draft.summary = describe(changes)


def apply(place: Place, changes: ItemChanges) -> None:
    place.change(Verb.TIDY, lambda draft: stage(place, draft, changes))
