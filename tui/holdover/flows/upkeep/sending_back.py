"""Puts handoff items on a board again, to wait for a verdict."""

import re
from typing import NamedTuple

from holdover.core import session as sessions
from holdover.core import sources
from holdover.core.fates import Past, PastEntry
from holdover.core.place import Place
from holdover.flows.looking_back import restoring
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.text.handoff import rearranging
from holdover.text.markdown import edits
from holdover.text.markdown.document import Document, Entry
from holdover.text.sections import Kind, Style, section_for


class _Origin(NamedTuple):
    board: Board
    entry: PastEntry


def _origins(place: Place, past: Past, item: Entry) -> list[_Origin]:
    """The entries that an item was made of, the newest last. Of equal ones, only the newest."""
    boards = sorted(sources.boards_of(place, item), key=lambda board: board.active)
    origins = [
        _Origin(board, entry) for board in boards for entry in past.entries(board) if entry.item == item
    ]
    return list({origin.entry.text: origin for origin in origins}.values())


def _is_just_these(item: Entry, words: str, origins: list[_Origin]) -> bool:
    """Whether an item only joins these entries, and so loses nothing by coming apart."""
    if item.kind == Kind.DONE:
        words = words.split(" · ", maxsplit=2)[-1]
    for origin in origins:
        before, part, after = words.partition(origin.entry.text.removesuffix("."))
        if not part:
            return False
        words = before + after
    return not re.search(r"\w", words)


def _kind(item: Entry, entry: PastEntry, style: Style) -> str:
    """An item that has been moved goes back as what it is now."""
    is_where_it_went = section_for(entry.kind, style) == section_for(item.kind, style)
    return entry.kind if is_where_it_went else item.kind


def stage(place: Place, draft: Draft, handoff: Document, items: list[Entry]) -> None:
    """Each goes to its old place, or else to today's board. The caller takes them off the handoff."""
    past, style = Past(place, handoff), place.style(handoff)
    homeless = []
    for item, words in rearranging.words_alone(handoff, items).items():
        origins = _origins(place, past, item)
        if not origins:
            homeless.append((item.kind, words))
        elif not _is_just_these(item, words, origins):
            board, entry = origins[-1]
            origins = [_Origin(board, entry._replace(text=words))]
        for board, entry in origins:
            board = draft.current(board)
            restoring.put_back(draft, past, board, entry._replace(kind=_kind(item, entry, style)))
    if homeless:
        today = sessions.own_board(place, sessions.manual(), draft)
        today = today.holding(edits.appended(today.document, homeless))
        for _, words in homeless:
            today = today.holding(restoring.unsettled(today, words))
        draft.write(today.path, today.document)
