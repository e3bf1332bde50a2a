"""Works out from the journal which entries left a board whose header does not say.

That is a notebook, in which holdover writes no header, or a board that the first release triaged.
"""

import os
from collections.abc import Container

from holdover.store import departures
from holdover.store.board import Board
from holdover.store.departures import Departure, Fate
from holdover.store.draft import only_in
from holdover.store.journal import Change, Journal, State, Verb
from holdover.text.markdown.document import parse
from holdover.text.matching import digest
from holdover.text.sections import Kind


def _discarded(journal: Journal, change: Change, path: str, in_handoff: Container[str]) -> set[str]:
    removed = [row for row in journal.removed(change) if row.path == path]
    # The first release logged a folded entry as removed if Done had dropped its full stop.
    joined = {row.text for row in removed if row.kind == Kind.DONE and digest(row.text) in in_handoff}
    return {row.text for row in removed} - joined - {row.text for row in journal.folded(change)}


def replayed(journal: Journal, board: Board, in_handoff: Container[str]) -> dict[Departure, str]:
    """Each departure, with the entry's text. `in_handoff` has the digests of the handoff's items."""
    path = os.path.realpath(board.path)
    gone: dict[Departure, str] = {}
    for change in journal.touching(path):
        if change.verb != Verb.TRIAGE or change.state != State.DONE:
            continue
        write = next(write for write in journal.writes(change) if write.path == path)
        before, after = parse(write.before or ""), parse(write.after or "")
        discarded = _discarded(journal, change, path, in_handoff)
        positions = departures.positions_of(before.entries, gone)
        for entry in only_in(before, after):
            name = digest(entry.text)
            if board.ours and name not in board.header.settled:
                continue  # It was only reworded.
            departure = Departure(positions[entry], Fate.DISCARDED, name, entry.time, entry.kind)
            if entry.text not in discarded:
                departure = departure._replace(fate=Fate.FOLDED, items=(name,))
            gone[departure] = entry.text
    restored = {entry.text for entry in board.entries}
    return {departure: text for departure, text in gone.items() if text not in restored}
