"""A chain is a line of sessions, each of which loaded the save of the one before, or recovered its chat."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from holdover.core import claims, rules
from holdover.core.place import Place
from holdover.store.board import Board
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.traits import Trait
from holdover.text import matching
from holdover.text.markdown import edits
from holdover.text.markdown.document import Entry
from holdover.text.sections import Kind

OPEN_KINDS = (Kind.BLOCKER, Kind.QUESTION, Kind.DECISION, Kind.TRAP, Kind.UNVERIFIED)


class OpenEntry(NamedTuple):
    board: Board
    entry: Entry


def name_in_store(place: Place, board: Board) -> str:
    return os.path.relpath(board.path, place.store.root)


def _just_before(place: Place, board: Board) -> list[Board]:
    names = [board.header.started_from, *board.continued]
    return list(filter(None, (claims.board_in_store(place, name) for name in names)))


def back_from(place: Place, board: Board, since: float = 0) -> Iterator[Board]:
    """The board, those that it went on from, and so on to the chain's start or to the time `since`."""
    visited = set()
    unvisited = deque([board])
    while unvisited:
        link = unvisited.popleft()
        if link.path not in visited and link.active >= since:
            visited.add(link.path)
            yield link
            unvisited += _just_before(place, link)


def still_open(links: Iterable[Board]) -> list[OpenEntry]:
    """What a chain has raised and nobody has folded, discarded or resolved. Both go newest first.

    A question that a `resolved` entry has answered gives way to that entry, since the answer is a decision.
    """
    resolving: list[OpenEntry] = []
    judged: set[str] = set()  # digests
    listed: set[str] = set()
    open_entries = []
    for link in links:
        for entry in reversed(link.entries):
            if entry.kind == Kind.RESOLVED:
                resolving.append(OpenEntry(link, entry))
            elif entry.kind in OPEN_KINDS and matching.plain(entry.text) not in listed:
                listed.add(matching.plain(entry.text))
                if matching.digest(entry.text) in judged:
                    continue
                notes = [note for note in resolving if matching.named(note.entry.text, [entry])]
                if not notes:
                    open_entries.append(OpenEntry(link, entry))
                elif matching.answer_to(entry, notes[0].entry.text):
                    open_entries.append(notes[0])
        # A verdict on a later copy of an entry, or on the note that resolved it, serves for the entry too.
        judged.update(link.header.settled)
    return open_entries


def resolved_among(links: Iterable[Board], items: list[Entry]) -> list[Entry]:
    """Those of the handoff's items that a `resolved` entry of the chain names, and no fold has closed yet."""
    raised_again: set[str] = set()
    resolved = set()
    for link in links:
        for entry in reversed(link.entries):
            if entry.kind != Kind.RESOLVED:
                raised_again.add(matching.digest(entry.text))
                continue
            item = matching.named(entry.text, items)
            if item and matching.digest(item.text) not in raised_again:
                resolved.add(item)
        raised_again.update(link.folded_items)
    return [item for item in items if item in resolved]


def with_rules(board: Board, texts: Iterable[str]) -> Board:
    """The board with copies of the rules that it lacks, and has not had a verdict on."""
    held = {matching.plain(rule.text) for rule in rules.on(board)}
    unjudged = [text for text in dict.fromkeys(texts) if matching.digest(text) not in board.header.settled]
    new = [(Kind.RULE, text) for text in unjudged if matching.plain(text) not in held]
    if not new:
        return board
    return board.holding(edits.appended(board.document, new))


def continuing(place: Place, board: Board, earlier: Board) -> Board:
    """The board, made to go on from a session besides the one whose save it started from."""
    behind_earlier = claims.save_behind(place, earlier)
    binding = [*rules.inherited(behind_earlier, earlier), *rules.inherited(earlier, earlier)]
    ended = rules.lifted(binding, board)
    board = with_rules(board, [rule.text for rule in binding if rule not in ended])
    names = dict.fromkeys([*board.continued, name_in_store(place, earlier)])
    return board.with_header(continues=" | ".join(names))


def supersede_recovered(place: Place, draft: Draft, save: Board) -> None:
    """A new save takes the place of what a chat that it recovered had held, or had on offer."""
    for link in _just_before(place, save):
        if not link.header.recovered:
            continue
        if link.is_offered:
            claims.take(draft, link.path, save.session)
        if link.held_saves:
            draft.write(link.path, BoardHeader.changed(draft.current(link).document, holds=None))


def others_in_chain(place: Place, board: Board) -> list[Board]:
    """This project's boards before and after this one, and those that branch off them."""
    board_folder = place.board_folder
    reached = {board.path: board}
    unvisited = [board]
    while unvisited:
        link = unvisited.pop()
        neighbours = [
            *board_folder.having(Trait.AFTER.of(link.session)),
            *board_folder.having(Trait.CONTINUES.of(name_in_store(place, link))),
            *(earlier for earlier in _just_before(place, link) if board_folder.holds(earlier.path)),
        ]
        if link.header.previous_session:
            neighbours += board_folder.having(Trait.SESSION.of(link.header.previous_session), 1)
        for neighbour in neighbours:
            if neighbour.path not in reached:
                reached[neighbour.path] = neighbour
                unvisited.append(neighbour)
    return list(reached.values())[1:]
