"""Adds entries to the calling session's board."""

from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.problems import Misuse, Problem
from holdover.store.draft import Draft
from holdover.text import times
from holdover.text.markdown import edits
from holdover.text.markdown.document import parse
from holdover.text.sections import KINDS

MAX_NOTE = 100_000


def _checked(text: str) -> str:
    if len(text) > MAX_NOTE:
        raise Problem(f"the note is past the limit of {MAX_NOTE:,} characters")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Problem("the note is not UTF-8") from None
    return text.removeprefix("\ufeff")


def pasted(text: str) -> list[tuple[str, str]]:
    from holdover.text import drafts

    return drafts.pasted(parse("\n" + _checked(text)))


def add(place: Place, session: Session, notes: list[tuple[str, str]], path: str = "") -> str:
    """Returns the board's path. With `path`, a person is adding to that board, and its marker stays."""
    notes = [(kind, text) for kind, text in notes if edits.cleaned(_checked(text))]
    if not notes:
        raise Misuse("the note is empty")
    if unknown := [kind for kind, _ in notes if kind and kind not in KINDS]:
        raise Misuse(f"no kind is called {unknown[0]}; there are {', '.join(KINDS)}")

    def build(draft: Draft) -> str:
        board = place.open(path) if path else sessions.own_board(place, session, draft)
        if path:
            board = board.holding(draft.read(path) or board.document)
        draft.write(
            board.path, edits.appended(board.document, notes, times.clock(times.now()), mark=not path)
        )
        return board.path

    return place.change("", build)
