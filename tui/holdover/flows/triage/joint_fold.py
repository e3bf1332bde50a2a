"""Folds the entries of many boards at once. Board by board, each would have the whole handoff parsed anew."""

from collections.abc import Mapping
from itertools import islice

from holdover.core import fates
from holdover.core.place import Place
from holdover.flows.triage import applying
from holdover.flows.triage.applying import FoldMade
from holdover.flows.triage.verdicts import FOLD, Verdicts
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.text.sections import Kind, Style

# In a work handoff these replace an item, or are stamped with their own board's day.
_TIED_TO_THEIR_BOARD = (Kind.NEXT, Kind.STATE, Kind.FILE, Kind.DONE)


def only_adds(board: Board, verdicts: Verdicts, style: Style) -> bool:
    """Whether the verdicts leave all other items and boards alone. A rule has copies on other boards."""
    keyed = zip(board.document.entry_keys(), board.entries, strict=True)
    if any(entry.kind == Kind.RULE and key in verdicts for key, entry in keyed):
        return False
    folds = [verdict for verdict in verdicts.values() if verdict.action == FOLD]
    if any(verdict.replaces or verdict.kind == Kind.RESOLVED for verdict in folds):
        return False
    return style == Style.CHAT or all(verdict.kind not in _TIED_TO_THEIR_BOARD for verdict in folds)


def stage(place: Place, draft: Draft, by_board: Mapping[Board, Verdicts]) -> dict[Board, FoldMade]:
    """For boards that share `place`'s handoff and only add to it. Returns each one's part of the fold."""
    notes = {board: applying.notes_of(draft.current(board), verdicts) for board, verdicts in by_board.items()}
    all_notes = [note for own in notes.values() for note in own]
    folded = applying.fold_notes(place, draft, next(iter(by_board)), all_notes, finished=False)
    arrivals, placements = fates.Arrivals(place, draft, has_folds=bool(all_notes)), iter(folded.placements)
    return {
        board: FoldMade(folded._replace(placements=list(islice(placements, len(own)))), arrivals)
        for board, own in notes.items()
    }
