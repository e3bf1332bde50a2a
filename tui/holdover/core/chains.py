"""A chain is a line of sessions, each of which loaded the save of the one before."""

from collections.abc import Iterator
from typing import NamedTuple

from holdover.core import claims
from holdover.core.place import Place
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.text import matching
from holdover.text.markdown.document import Entry
from holdover.text.sections import Kind

OPEN_KINDS = (Kind.BLOCKER, Kind.QUESTION, Kind.DECISION, Kind.TRAP, Kind.UNVERIFIED)


class OpenEntry(NamedTuple):
    board: Board
    entry: Entry


def back_from(place: Place, board: Board) -> Iterator[Board]:
    """The board, the save that it started from, and so on to the start of the chain."""
    visited = set()
    link: Board | None = board
    while link and link.path not in visited:
        visited.add(link.path)
        yield link
        link = claims.save_behind(place, link)


def still_open(place: Place, board: Board, since: float = 0) -> list[OpenEntry]:
    """What the chain up to this board has raised and nobody has folded, discarded or resolved, newest first.

    `since` spares a long walk when no board before that time can hold anything of interest.
    """
    resolutions: list[str] = []
    judged_or_listed: set[str] = set()
    open_entries = []
    for link in back_from(place, board):
        if link.active < since:
            break
        for entry in reversed(link.entries):
            if entry.kind == Kind.RESOLVED:
                resolutions.append(entry.text)
            elif entry.kind in OPEN_KINDS and matching.digest(entry.text) not in judged_or_listed:
                judged_or_listed.add(matching.digest(entry.text))
                if not any(matching.named(note, [entry]) for note in resolutions):
                    open_entries.append(OpenEntry(link, entry))
        # A verdict on a later copy of an entry, or on the note that resolved it, serves for the entry too.
        judged_or_listed.update(link.header.settled)
    return open_entries


def others_in_chain(place: Place, board: Board) -> list[Board]:
    """The boards before and after this one, and those that branch off them."""
    reached = {board.path: board}
    unvisited = [board]
    while unvisited:
        link = unvisited.pop()
        neighbours = list(place.board_folder.having(Trait.AFTER.of(link.session)))
        if link.header.previous_session:
            neighbours += place.board_folder.having(Trait.SESSION.of(link.header.previous_session), 1)
        for neighbour in neighbours:
            if neighbour.path not in reached:
                reached[neighbour.path] = neighbour
                unvisited.append(neighbour)
    return list(reached.values())[1:]
