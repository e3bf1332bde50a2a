"""Adds entries to the calling session's board."""

from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.problems import Misuse, Problem
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text import times
from holdover.text.markdown import edits
from holdover.text.markdown.document import parse
from holdover.text.sections import KINDS, Kind

MAX_NOTE = 100_000


def as_text(text: str) -> str:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise Problem("the note is not UTF-8") from None
    return text.removeprefix("\ufeff")


def _checked(text: str) -> str:
    if len(text) > MAX_NOTE:
        raise Problem(f"the note is past the limit of {MAX_NOTE:,} characters")
    return as_text(text)


def _with_known_kind(kind: str, text: str) -> tuple[str, str]:
    """A model may guess a kind, such as "progress". Its note is stored with no kind, and keeps that word."""
    if kind and kind not in KINDS:
        return Kind.NONE, _checked(f"{kind}: ") + _checked(text)
    return kind, _checked(text)


def pasted(text: str) -> list[tuple[str, str]]:
    from holdover.text import save_draft

    return save_draft.pasted(parse("\n" + _checked(text)))


def add(place: Place, session: Session, notes: list[tuple[str, str]], path: str = "") -> str:
    """Returns the board's path. With `path`, a person is adding to that board, and its marker stays."""
    notes = [_with_known_kind(kind, text) for kind, text in notes if edits.cleaned(_checked(text))]
    if not notes:
        raise Misuse("the note is empty")

    def build(draft: Draft) -> str:
        board = place.open(path) if path else sessions.own_board(place, session, draft)
        if path:
            board = board.holding(draft.read(path) or board.document)
        draft.write(
            board.path, edits.appended(board.document, notes, times.clock(times.now()), mark=not path)
        )
        return board.path

    return place.change(Verb.NONE, build)
