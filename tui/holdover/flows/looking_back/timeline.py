"""Each session, and what became of every entry that it wrote."""

from typing import NamedTuple

from holdover.core import fates
from holdover.core.fates import PastEntry
from holdover.core.place import Place
from holdover.store.board import TITLE_LENGTH, Board
from holdover.store.departures import Fate
from holdover.text.display import clip
from holdover.text.secrets import mask
from holdover.text.sections import Kind


class PastSession(NamedTuple):
    project: str
    session: str
    path: str  # of its board
    title: str
    at: float
    entries: list[PastEntry]


def title_of(board: Board, entries: list[PastEntry]) -> str:
    """The board's own title, or else its first entry, passing over discarded ones and rules."""
    if board.header.title or board.goal or (board.entries and not board.ours):
        return board.title
    first = min(entries, key=lambda entry: (entry.fate == Fate.DISCARDED, entry.kind == Kind.RULE))
    return clip(mask(first.text), TITLE_LENGTH)


def _sessions(place: Place) -> list[PastSession]:
    past = fates.Past(place, place.readable_handoff())
    return [
        PastSession(
            project=place.project.name,
            session=board.session,
            path=board.path,
            title=title_of(board, entries),
            at=board.active,
            entries=entries,
        )
        for board in fates.every_board(place)
        if (entries := past.entries(board))
    ]


def timeline(places: list[Place]) -> list[PastSession]:
    """Newest first. A hand-made save that names no project shows once, under the first."""
    by_path = {session.path: session for place in reversed(places) for session in _sessions(place)}
    return sorted(by_path.values(), key=lambda session: (session.at, session.path), reverse=True)
