"""Review: the kept entries of every board as one list, and their verdicts as one change."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import groupby
from typing import NamedTuple

from holdover.core.place import Place
from holdover.flows.triage import applying, joint_fold, outcome
from holdover.flows.triage.applying import FoldMade
from holdover.flows.triage.outcome import Outcome
from holdover.flows.triage.verdicts import DISCARD, FOLD, KEEP, Verdict, Verdicts
from holdover.problems import Problem
from holdover.store import rests
from holdover.store.board import Board, entry_name
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.store.rests import Rest
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.display import clip
from holdover.text.markdown.document import Entry, EntryKey
from holdover.text.sections import Style

MOST_AN_EVENING = 5


class KeptKey(NamedTuple):
    path: str  # of the board
    entry: EntryKey


class Kept(NamedTuple):
    key: KeptKey
    board: Board
    entry: Entry
    rest: Rest


def _keyed(board: Board) -> dict[EntryKey, Entry]:
    return dict(zip(board.document.entry_keys(), board.entries, strict=True))


def _kept_on(board: Board) -> list[Kept]:
    return [
        Kept(KeptKey(board.path, key), board, entry, board.rests[entry])
        for key, entry in _keyed(board).items()
        if entry in board.rests
    ]


def _oldest_first(entries: Iterable[Kept]) -> list[Kept]:
    return sorted(entries, key=lambda kept: (kept.board.active, kept.board.path, kept.entry.start))


def backlog(place: Place) -> list[Kept]:
    """Every kept entry of the project, oldest first."""
    return _oldest_first(
        kept for board in place.board_folder.having(Trait.RESTING) for kept in _kept_on(board)
    )


def due_tonight(place: Place) -> list[Kept]:
    """The few entries whose rest ended longest ago, oldest first; none if there has been a review tonight."""
    tonight = rests.evening_of(times.now())
    if place.board_folder.total(Trait.REVIEWED.of(tonight.isoformat())):
        return []
    due: list[Kept] = []
    for board in place.board_folder.lightest(Trait.RESTING, at_most=tonight.toordinal()):
        if len(due) >= MOST_AN_EVENING:
            break
        if not board.waiting:  # Its triage will show these entries anyway.
            due += [kept for kept in _kept_on(board) if kept.rest.until <= tonight]
    return _oldest_first(sorted(due, key=lambda kept: kept.rest.until)[:MOST_AN_EVENING])


def _rests_afterwards(before: Board, after: Board, verdicts: Verdicts, tonight: date) -> dict[str, Rest]:
    """By each entry's name. A rewording changes the name, so those entries are paired by their order."""
    by_name, reworded = {}, []
    for kept in _kept_on(before):
        verdict = verdicts.get(kept.key.entry)
        by_name[entry_name(kept.entry)] = kept.rest.doubled(tonight) if verdict else kept.rest
        if verdict and verdict.text and verdict.action not in (FOLD, DISCARD):
            reworded.append(entry_name(kept.entry))
    names = [entry_name(entry) for entry in after.kept]
    new_names = [name for name in names if name not in by_name]
    old_names = [name for name in reworded if name not in names]
    # From the end, because a task that gave way is put on top, and is new too.
    by_name |= {new: by_name[old] for new, old in zip(reversed(new_names), reversed(old_names), strict=False)}
    return {name: by_name.get(name, Rest(rests.FIRST_DAYS, tonight)) for name in names}


def _stage_board(
    place: Place, draft: Draft, board: Board, verdicts: Verdicts, made: FoldMade | None
) -> Outcome:
    before = draft.current(board)
    seen = [kept.key.entry for kept in _kept_on(before)]
    result = applying.stage(place, draft, board.path, verdicts, seen=seen, clears_markers=False, made=made)
    after, tonight = draft.current(board), rests.evening_of(times.now())
    stamped = BoardHeader.changed(
        after.document,
        triaged=before.header.triaged,  # What its chat said since that triage is still to be dealt with.
        reviewed=tonight.isoformat(),
        rests=rests.written(_rests_afterwards(before, after, verdicts, tonight)) or None,
    )
    draft.write(board.path, stamped)
    kept_again = sum(verdict.action not in (FOLD, DISCARD) for verdict in verdicts.values())
    return result._replace(kept=kept_again)


def _stage_boards(place: Place, draft: Draft, by_board: Mapping[Board, Verdicts]) -> list[Outcome]:
    """In their order. A run of boards that only add to one handoff shares a fold."""

    def shared_handoff(board: Board) -> str:
        own = place.of_board(board)
        if own.handoff_path not in styles:
            styles[own.handoff_path] = own.style(own.readable_handoff())
        return (
            own.handoff_path if joint_fold.only_adds(board, by_board[board], styles[own.handoff_path]) else ""
        )

    styles: dict[str, Style] = {}
    outcomes = []
    for handoff_path, boards in groupby(by_board, key=shared_handoff):
        run = {board: by_board[board] for board in boards}
        made = joint_fold.stage(place.of_board(next(iter(run))), draft, run) if handoff_path else {}
        outcomes += [_stage_board(place, draft, board, own, made.get(board)) for board, own in run.items()]
    return outcomes


def _reconciled(verdicts: Mapping[KeptKey, Verdict]) -> dict[KeptKey, Verdict]:
    """As on one board, an entry that a fold replaces gives way, unless it is folded itself."""
    reconciled = dict(verdicts)
    for key, verdict in verdicts.items():
        if verdict.action == FOLD and verdict.replaces:
            older = KeptKey(verdict.replaces.board, verdict.replaces.key)
            if verdicts.get(older, Verdict()).action == FOLD:
                reconciled[key] = verdict._replace(replaces=None)
            else:
                reconciled.pop(older, None)
    return reconciled


def stage(place: Place, draft: Draft, verdicts: Mapping[KeptKey, Verdict]) -> Outcome:
    """Entries with no verdict stay as they are. Those that are kept again rest twice as long."""
    present = {kept.key: kept for kept in backlog(place)}
    for key in verdicts:
        if key not in present:
            raise Problem(f"“{clip(key.entry.text, 40)}” has changed on disk; nothing was changed")
    verdicts = _reconciled(verdicts)
    by_board: dict[Board, Verdicts] = defaultdict(dict)
    for key, kept in present.items():
        if key in verdicts:
            by_board[kept.board][key.entry] = verdicts[key]
    total = outcome.combined(_stage_boards(place, draft, by_board))
    draft.summary = total.describe()
    return total


def apply(place: Place, verdicts: Mapping[KeptKey, Verdict], asked: Iterable[KeptKey] = ()) -> Outcome:
    """One undo step. Those that were `asked` about and have no verdict are kept again."""
    answers = dict.fromkeys(asked, Verdict(KEEP)) | dict(verdicts)
    return place.change(Verb.REVIEW, lambda draft: stage(place, draft, answers))
