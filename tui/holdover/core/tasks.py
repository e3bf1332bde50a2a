"""Keeps the next task from rolling backwards. A board remembers that its task went into the handoff."""

import os

from holdover.core.place import Place
from holdover.store.board import Board
from holdover.text import matching
from holdover.text.handoff import reading
from holdover.text.markdown.document import Document


def name(task: str) -> str:
    return matching.digest(task.partition("\n")[0])


def is_behind(place: Place, board: Board, document: Document) -> bool:
    """Whether the handoff's next task is newer than this board."""
    if not (current := reading.items(document, "next")):
        return False
    if source := place.board_folder.first(f"task {name(current[0].text)}"):
        return source.path != board.path and source.active > board.active
    # Somebody has rewritten a task that was folded, so it is as new as the file.
    rewritten = place.board_folder.first("task") and os.path.exists(place.handoff_path)
    return bool(rewritten) and os.path.getmtime(place.handoff_path) > board.active
