"""Small changes to a board as a whole."""

import os

from holdover.agents import process
from holdover.core import claims, fates
from holdover.core import session as sessions
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.store.board import Board
from holdover.store.board_header import BoardHeader
from holdover.store.departures import Fate
from holdover.store.draft import Draft
from holdover.store.journal import Removed, Verb
from holdover.text import times
from holdover.text.display import clip
from holdover.text.markdown import edits
from holdover.text.markdown.document import Document
from holdover.text.secrets import mask


def _stamp(place: Place, verb: Verb, board: Board, **values: str | None) -> None:
    def build(draft: Draft) -> None:
        draft.write(board.path, BoardHeader.changed(draft.current(board).document, **values))
        draft.summary = f"“{clip(values.get('title') or board.title, 40)}”"

    place.change(verb, build)


def rename(place: Place, board: Board, title: str) -> None:
    _stamp(place, Verb.RENAME, board, title=mask(title) or None)


def retire(place: Place, board: Board) -> None:
    _stamp(place, Verb.RETIRE, board, retired=times.iso(times.now()))


def mark_ended(place: Place, board: Board) -> None:
    _stamp(place, Verb.NONE, board, ended=times.iso(times.now()), ended_on=process.machine())


def mark_died(place: Place, board: Board) -> None:
    _stamp(place, Verb.NONE, board, died=board.header.process)


def mark_resumed(place: Place, board: Board, session: Session) -> None:
    _stamp(place, Verb.NONE, board, ended=None, ended_on=None, process=session.process or None)


def board_for(place: Place, chat: Chat) -> Board:
    board = sessions.board_of(place, chat.session)
    return board or sessions.new_board(
        place, Session(chat.session, chat.agent, "", chat.model), chat.last_active
    )


def dismiss(place: Place, chat: Chat) -> None:
    _stamp(
        place,
        Verb.DISMISS,
        board_for(place, chat),
        title=chat.title,
        dismissed=times.iso(max(times.now(), chat.last_active + 1)),
    )


def release(place: Place, path: str, name: str) -> None:
    def build(draft: Draft) -> None:
        claims.release(draft, path)
        draft.summary = name

    place.change(Verb.RELEASE, build)


def clear_markers(place: Place, path: str) -> int:
    def build(draft: Draft) -> int:
        document = draft.read(path) or Document()
        if document.markers:
            draft.write(path, edits.without_markers(document))
        draft.summary = "markers"
        return len(document.markers)

    return place.change(Verb.CLEAR, build)


def restore(place: Place, removed: Removed) -> str:
    """Puts a removed entry back on its board, to wait for a verdict. A handoff's item goes to today's."""
    from holdover.flows.looking_back import restoring  # The hooks stamp boards, and need none of it.

    has_board = removed.path != os.path.realpath(place.handoff_path) and os.path.exists(removed.path)
    if has_board:
        for entry in fates.Past(place, place.readable_handoff()).entries(place.open(removed.path)):
            if entry.text == removed.text and entry.fate in (Fate.FOLDED, Fate.DISCARDED) and not entry.item:
                restoring.restore(place, removed.path, entry)
                return removed.path

    def build(draft: Draft) -> str:
        """For what has no place to go back to: a handoff's item, or an entry's earlier wording."""
        board = place.open(removed.path) if has_board else sessions.own_board(place, sessions.manual(), draft)
        document = edits.appended(board.document, [(removed.kind, removed.text)], removed.time)
        draft.write(board.path, restoring.unsettled(board.holding(document), removed.text))
        draft.summary = f"“{clip(removed.text, 40)}”"
        return board.path

    return place.change(Verb.RESTORE, build)
