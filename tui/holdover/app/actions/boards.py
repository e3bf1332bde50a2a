"""Adds notes to a board, and makes small changes to it as a whole."""

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from holdover.flows.pasting import Pasted


def add_note(app: BaseApp, text: str = "") -> None:
    state = app.state
    place, path, title = state.place, "", "Note on today's board"
    if text:
        title = "Pasted, as a session of its own"
    elif state.opened.row and _takes_notes(state):
        path, title = state.opened.path, f"Note on “{clip(state.opened.row.title, 40)}”"

    def add(typed: str) -> None:
        from holdover.flows.pasting import Pasted, paste

        if "\n" in typed.strip() or typed.startswith(("- ", "* ")):
            pasted = paste(place, typed, path=path)
        else:
            by_hand = sessions.manual()
            pasted = Pasted(by_hand.id, note.add(place, by_hand, [(Kind.NONE, typed)], path), entries=1)
        if pasted.chat:
            app.sync.open_chat(pasted.chat)
        elif pasted.path != state.opened.path:
            app.sync.open_path(pasted.path)
        app.changed(" ".join([_what_came(pasted), *(secrets.notices(text) or secrets.notices(typed))]))
        state.just_noted = True

    prompt(app, title, secrets.mask(text), add)


def _what_came(pasted: "Pasted") -> str:
    if pasted.chat:
        return f"That is a conversation, with {count(pasted.proposals, 'proposal')}."
    added = f"Added {count(pasted.entries, 'entry', 'entries')}."
    if pasted.left_out:
        left_out = ", ".join(f"“{clip(text, 40)}”" for text in pasted.left_out)
        return f"{added} Left out: {left_out}."
    return added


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
        app.changed(" ".join(["Renamed.", *secrets.notices(title)]))

    prompt(app, "Rename the board", board.header.title, named)


def restore(app: BaseApp, entry: Removed) -> None:
    app.sync.open_path(boards.restore(app.state.place, entry))
    app.changed("Restored.")
