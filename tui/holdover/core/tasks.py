"""Keeps the next task and the state from rolling backwards, each in its own branch's handoff."""

import os
from collections.abc import Iterable

from holdover.core.place import Place
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.text import matching
from holdover.text.handoff import reading
from holdover.text.markdown.document import Document, Entry
from holdover.text.sections import Kind, Section

EARLIER = "Earlier task: "
"""Opens a task that gave way in the handoff and went back onto a board, where it has no kind."""

_FOLDS_LOOKED_AT = 50


def name(task: str) -> str:
    return matching.digest(task.partition("\n")[0])


def name_in(handoff: Document) -> str:
    """The name of the handoff's next task. Having no task has a name too."""
    items = reading.items(handoff, Section.NEXT)
    return name(items[0].text if items else "")


def _newest_beside(place: Place, board: Board, others: Iterable[Board]) -> Board | None:
    """The first of the other boards that folds into the same handoff as this one."""
    home = place.of_board(board)
    for other in others:
        branches = {board.header.branch, other.header.branch} - {""}
        if place.of_board(other).handoff_path != home.handoff_path:
            continue
        if len(branches) <= 1 or not home.handoff_is_tracked:
            return other
    return None


def is_behind(place: Place, board: Board, handoff: Document) -> bool:
    """Whether the next task of the board's own handoff is newer than the board."""
    current = name_in(handoff)
    if current in (name(""), board.header.task_seen):
        return False
    sources = list(place.board_folder.having(Trait.TASK.of(current), _FOLDS_LOOKED_AT))
    if sources:
        # If it was not folded on this branch, it has come by a merge.
        source = _newest_beside(place, board, sources) or sources[-1]
        return source.path != board.path and source.active > board.active
    # An editor or a teammate has changed the task, so it is as new as the file.
    folded_tasks = place.board_folder.having(Trait.TASK, _FOLDS_LOOKED_AT)
    has_changed = board.header.task_seen or _newest_beside(place, board, folded_tasks)
    path = place.of_board(board).handoff_path
    return bool(has_changed) and os.path.exists(path) and os.path.getmtime(path) > board.active


def state_is_behind(place: Place, board: Board, handoff: Document) -> bool:
    """Whether a later session's state went into the board's own handoff, by a fold or by a merge."""
    folded_states = place.board_folder.having(Trait.STATE, _FOLDS_LOOKED_AT)
    later = [other for other in folded_states if other.active > board.active]
    if _newest_beside(place, board, later):
        return True
    # Two branches may well both say "It builds", so it takes the task to show that one was merged.
    return any(other.header.task == name_in(handoff) != board.header.task_seen for other in later)


def gave_way(board: Board, entry: Entry) -> bool:
    """Whether a `next` entry stayed on its board while another task of that board went into the handoff."""
    is_another_task = entry.kind == Kind.NEXT and name(entry.text) != name(board.header.goal)
    return is_another_task and bool(board.header.task) and entry in board.kept
