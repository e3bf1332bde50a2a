"""Puts a draft's notes on a board: those that are news, and no others."""

import os
from typing import NamedTuple

from holdover.store.board import Board
from holdover.store.board_header import BoardHeader
from holdover.store.journal import Folded, Journal, Removed, State
from holdover.text import times
from holdover.text.handoff import reading
from holdover.text.handoff.destinations import Holdings
from holdover.text.handoff.notes import Note
from holdover.text.markdown import edits
from holdover.text.markdown.document import Document
from holdover.text.matching import digest, plain
from holdover.text.sections import Kind, Section, Style


class Drafted(NamedTuple):
    board: Board
    new: list[Note]
    judged: list[Note]  # left out, as they have had a verdict
    duplicates: list[Note]  # left out, as the handoff says them


def _news(notes: list[Note], held: set[Note], holdings: Holdings) -> list[Note]:
    """Leaves out what the handoff says. A section that a fold replaces is left out whole or not at all."""
    replaced = [Kind.STATE]
    if any(note.kind == Kind.NEXT and note not in held for note in notes):
        replaced.append(Kind.FILE)
    needed = set()
    for kind in replaced:
        group = {note for note in notes if note.kind == kind}
        is_same = group <= held and len(group) == len(reading.items(holdings.document, Section(kind)))
        if holdings.style == Style.WORK and not is_same:
            needed |= group
    return [note for note in notes if note in needed or note not in held]


def _without_outdated(board: Board, notes: list[Note], replaced: set[Kind]) -> Document:
    """A mended draft's task and state take the place of the earlier draft's. All else stays."""
    drafted = set(board.header.drafted)
    outdated = [
        entry
        for entry in board.unjudged
        if entry.kind in replaced
        and digest(entry.text) in drafted
        and Note(entry.kind, entry.text) not in notes
    ]
    return edits.without_markers(edits.without(board.document, outdated))


def _not_on(document: Document, notes: list[Note]) -> list[Note]:
    known = {(kind, plain(entry.text)) for entry in document.entries for kind in (entry.kind, Kind.NONE)}
    distinct = {(note.kind, plain(note.text)): note for note in notes}
    return [note for wording, note in distinct.items() if wording not in known]


def _verdict_days(journal: Journal, board: Board) -> dict[str, dict[str, str]]:
    """By an entry's digest, each spelling of it that has left the board, with the last day that it did."""
    path = os.path.realpath(board.path)
    days: dict[str, dict[str, str]] = {}
    for change in journal.touching(path):
        rows: list[Removed | Folded] = [*journal.removed(change), *journal.folded(change)]
        for row in rows:
            if row.path == path and change.state == State.DONE:
                days.setdefault(digest(row.text), {})[plain(row.text)] = times.day(change.at)
    return days


def _had_a_verdict(notes: list[Note], board: Board, replaced: set[Kind], journal: Journal) -> list[Note]:
    """The header has only digests, which ignore case and have no date. The journal has both."""
    settled, last_draft = set(board.header.settled), set(board.header.drafted)
    candidates = [note for note in notes if digest(note.text) in settled]
    verdict_days = _verdict_days(journal, board) if candidates else {}
    today = times.day(times.now())
    judged = []
    for note in candidates:
        name, wording = digest(note.text), plain(note.text)
        day = verdict_days.get(name, {wording: today}).get(wording)
        returns = note.kind in replaced and last_draft and name not in last_draft
        is_done_again = note.kind == Kind.DONE and day != today
        if day and not returns and not is_done_again:
            judged.append(note)
    return judged


def with_notes(board: Board, notes: list[Note], holdings: Holdings, journal: Journal) -> Drafted:
    replaced = set()
    if holdings.style == Style.WORK:
        replaced = {note.kind for note in notes} & {Kind.NEXT, Kind.STATE}
    document = _without_outdated(board, notes, replaced)
    held = {note for note in notes if holdings.item_saying(note.kind, note.text)}
    candidates = _not_on(document, _news(notes, held, holdings))
    # What is still in the handoff was folded, and must come along if its section is replaced.
    judged = _had_a_verdict([note for note in candidates if note not in held], board, replaced, journal)
    new = [note for note in candidates if note not in judged]
    repeats_the_draft = {digest(note.text) for note in notes if note.kind in replaced} >= set(
        board.header.drafted
    )
    if repeats_the_draft and all(note in held and digest(note.text) in board.header.settled for note in new):
        new = []
    if new:
        document = edits.appended(
            document, [(note.kind, note.text) for note in new], times.clock(times.now())
        )

    # The header names the task and state of the latest draft that gave them.
    waiting = {digest(entry.text) for entry in document.entries if entry.kind not in replaced}
    names = [name for name in board.header.drafted if name in waiting or not replaced]
    names += [digest(note.text) for note in notes if note.kind in replaced]
    document = BoardHeader.changed(document, drafted=" ".join(dict.fromkeys(names)))
    duplicates = [note for note in notes if note in held and note not in candidates]
    return Drafted(board.holding(document), new, judged, duplicates)
