"""Keeps the next task from rolling backwards. A board remembers that its task went into the handoff."""

import os

from holdover.core.place import Place
from holdover.store.board import Board
from holdover.text import matching
from holdover.text.handoff import reading
from holdover.text.markdown.document import Document, Entry
from holdover.text.sections import Kind, Section

EARLIER = "Earlier task: "
"""Opens a task that gave way in the handoff and went back onto a board, where it has no kind."""


def name(task: str) -> str:
    return matching.digest(task.partition("\n")[0])


def is_behind(place: Place, board: Board, document: Document) -> bool:
    """Whether the handoff's next task is newer than this board."""
    current = reading.items(document, Section.NEXT)
    if not current:
        return False
    if source := place.board_folder.first(f"task {name(current[0].text)}"):
        return source.path != board.path and source.active > board.active
    # Somebody has rewritten a task that was folded, so it is as new as the file.
    rewritten = place.board_folder.first("task") and os.path.exists(place.handoff_path)
    return bool(rewritten) and os.path.getmtime(place.handoff_path) > board.active


def gave_way(board: Board, entry: Entry) -> bool:
    """Whether a `next` entry stayed on its board while another task of that board went into the handoff."""
    is_another_task = entry.kind == Kind.NEXT and name(entry.text) != name(board.header.goal)
    return is_another_task and bool(board.header.task) and entry in board.kept
