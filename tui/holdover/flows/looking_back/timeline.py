"""Each session, and what became of every entry that it wrote."""

from collections.abc import Mapping
from typing import NamedTuple

from holdover.core import fates
from holdover.core.chats import Chat
from holdover.core.fates import PastEntry
from holdover.core.place import Place
from holdover.store.board import TITLE_LENGTH, Board
from holdover.store.departures import Fate
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.display import clip
from holdover.text.secrets import mask
from holdover.text.sections import Kind


class PastSession(NamedTuple):
    project: str
    session: str
    path: str  # of its board
    title: str
    at: float
    month: str  # as in "January 2027"
    entries: list[PastEntry]


def title_of(board: Board, entries: list[PastEntry], chat: Chat | None = None) -> str:
    """The board's own title or its chat's, or else its first entry, passing over discarded ones and rules."""
    if board.header.title or board.goal or (board.entries and not board.ours):
        return board.title
    if chat and chat.title:
        return chat.title
    first = min(entries, key=lambda entry: (entry.fate == Fate.DISCARDED, entry.kind == Kind.RULE))
    return clip(mask(first.text), TITLE_LENGTH)


def session_of(past: fates.Past, board: Board, chat: Chat | None = None) -> PastSession | None:
    """None if the words of all that the board held are gone."""
    entries = past.entries(board)
    if not entries:
        return None
    return PastSession(
        project=past.place.project.name,
        session=board.session,
        path=board.path,
        title=title_of(board, entries, chat),
        at=board.active,
        month=times.month(board.active),
        entries=entries,
    )


def _sessions(place: Place, newest: int, chats: Mapping[str, Chat]) -> list[PastSession]:
    past = fates.Past(place, place.readable_handoff())
    boards = fates.every_board(place) if newest < 0 else place.boards(Trait.BOARD, newest)
    return [session for board in boards if (session := session_of(past, board, chats.get(board.session)))]


def timeline(places: list[Place], newest: int = -1, chats: Mapping[str, Chat] = {}) -> list[PastSession]:
    """Newest first. A hand-made save that names no project shows once, under the first.

    `newest` limits how many boards are read, and `chats` lend their titles, by session.
    """
    by_path = {
        session.path: session for place in reversed(places) for session in _sessions(place, newest, chats)
    }
    return sorted(by_path.values(), key=lambda session: (session.at, session.path), reverse=True)
