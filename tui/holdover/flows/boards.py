"""Small changes to a board as a whole."""

import os

from holdover.agents import process
from holdover.core import claims
from holdover.core import session as sessions
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.store.journal import Removed
from holdover.text import matching, times
from holdover.text.display import clip
from holdover.text.markdown import edits, header
from holdover.text.markdown.document import Document
from holdover.text.secrets import mask


def _stamp(place: Place, verb: str, board: Board, **values: str | None) -> None:
    def build(draft: Draft) -> None:
        draft.write(board.path, header.with_fields(draft.read(board.path) or board.document, **values))
        draft.summary = f"“{clip(values.get('title') or board.title, 40)}”"

    place.change(verb, build)


def rename(place: Place, board: Board, title: str) -> None:
    _stamp(place, "rename", board, title=mask(title) or None)


def retire(place: Place, board: Board) -> None:
    _stamp(place, "retire", board, retired=times.iso(times.now()))


def mark_ended(place: Place, board: Board) -> None:
    _stamp(place, "", board, ended=times.iso(times.now()), ended_on=process.machine())


def mark_died(place: Place, board: Board) -> None:
    _stamp(place, "", board, died=board.header.process)


def mark_resumed(place: Place, board: Board, session: Session) -> None:
    _stamp(place, "", board, ended=None, ended_on=None, process=session.process or None)


def board_for(place: Place, chat: Chat) -> Board:
    found = sessions.board_of(place, chat.session)
    return found or sessions.new_board(
        place, Session(chat.session, chat.agent, "", chat.model), chat.last_active
    )


def dismiss(place: Place, chat: Chat) -> None:
    _stamp(
        place,
        "dismiss",
        board_for(place, chat),
        title=chat.title,
        dismissed=times.iso(max(times.now(), chat.last_active + 1)),
    )


def release(place: Place, path: str, name: str) -> None:
    def build(draft: Draft) -> None:
        claims.release(draft, path)
        draft.summary = name

    place.change("release", build)


def clear_markers(place: Place, path: str) -> int:
    def build(draft: Draft) -> int:
        document = draft.read(path) or Document()
        if document.markers:
            draft.write(path, edits.without_markers(document))
        draft.summary = "markers"
        return len(document.markers)

    return place.change("clear", build)


def restore(place: Place, removed: Removed) -> str:
    """Puts a removed entry back on its board, to wait for a verdict. A handoff's item goes to today's."""

    def build(draft: Draft) -> str:
        at_home = removed.path != os.path.realpath(place.handoff_path) and draft.read(removed.path)
        board = place.open(removed.path) if at_home else sessions.own_board(place, sessions.manual(), draft)
        document = edits.appended(board.document, [(removed.kind, removed.text)], removed.time)
        if settled := board.header.settled:
            remaining = " ".join(name for name in settled if name != matching.digest(removed.text))
            document = header.with_fields(document, settled=remaining or None)
        draft.write(board.path, document)
        draft.summary = f"“{clip(removed.text, 40)}”"
        return board.path

    return place.change("restore", build)
