"""Adds entries to the calling session's board."""

from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.problems import Misuse, Problem
from holdover.store.draft import Draft
from holdover.text import edits, times
from holdover.text.document import parse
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
    """Pasted Markdown as (kind, text) notes. Plain lines are one note each."""
    document = parse("\n" + _checked(text))
    entries = document.entries
    if len(entries) == 1 and not entries[0].bullet and "```" not in text and not document.headings:
        return [("", line.lstrip("•·◦ \t")) for line in entries[0].words.split("\n") if line.strip()]
    used = {found.heading for found in entries if found.kind}
    titles = [(h.start, "", h.title) for n, h in enumerate(document.headings) if n not in used and not h.sure]
    return [
        (kind, words)
        for _, kind, words in sorted(
            [
                *titles,
                *(
                    (e.start, e.kind, document.portable(e) if e.kind or not e.time else e.words)
                    for e in entries
                ),
            ]
        )
    ]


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
