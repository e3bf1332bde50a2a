"""Adds notes to a board, and makes small changes to it as a whole."""

from holdover.app.base import BaseApp
from holdover.app.dialogs.prompt import prompt
from holdover.app.state.workspace_state import WorkspaceState
from holdover.core import session as sessions
from holdover.flows import boards, note
from holdover.problems import Problem
from holdover.store.board import MANUAL
from holdover.store.journal import Removed
from holdover.text import secrets
from holdover.text.display import clip, count
from holdover.text.sections import Kind


def add_note(app: BaseApp, text: str = "") -> None:
    state = app.state
    place, path, title = state.place, "", "Note on today's board"
    if state.opened.row and _takes_notes(state):
        path, title = state.opened.path, f"Note on “{clip(state.opened.row.title, 40)}”"

    def add(typed: str) -> None:
        is_a_list = "\n" in typed.strip() or typed.startswith(("- ", "* "))
        notes: list[tuple[str, str]] = note.pasted(typed) if is_a_list else [(Kind.NONE, typed)]
        written = note.add(place, sessions.manual(), notes, path)
        if written != state.opened.path:
            app.sync.open_path(written)
        app.changed(" ".join([f"Added {count(len(notes), 'entry', 'entries')}.", *secrets.notices(typed)]))
        state.just_noted = True

    prompt(app, title, text, add)


def _takes_notes(state: WorkspaceState) -> bool:
    """A board that is done with takes none: what is pasted then is a new chat's, for today's board."""
    board = state.opened.board
    if not board or board.agent == MANUAL:
        return False
    return bool(board.waiting or not board.ours or state.staging.verdicts)


def clear_markers(app: BaseApp) -> None:
    board = app.state.require_board()
    if not board.document.markers:
        raise Problem("This board has no marker.")
    app.changed(f"{count(boards.clear_markers(app.state.place, board.path), 'marker')} cleared.")


def rename(app: BaseApp) -> None:
    place, board = app.state.place, app.state.require_board()

    def named(title: str) -> None:
        boards.rename(place, board, title.strip())
        app.changed("Renamed.")

    prompt(app, "Rename the board", board.header.title, named)


def restore(app: BaseApp, entry: Removed) -> None:
    app.sync.open_path(boards.restore(app.state.place, entry))
    app.changed("Restored.")
