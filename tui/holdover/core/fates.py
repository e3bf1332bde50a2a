"""What became of each entry of a board.

The board's header says which entries left, in what order and where to, so a second machine knows it too.
Their words are in the handoff if they were folded, and in this machine's journal.
"""

import os
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from holdover.core.place import Place
from holdover.store import departures
from holdover.store.board import Board
from holdover.store.departures import Departure, Fate
from holdover.store.draft import Draft, only_in
from holdover.store.journal import Folded, Removed, State
from holdover.text.letters import caseless
from holdover.text.markdown import header
from holdover.text.markdown.document import Document, Entry, parse
from holdover.text.matching import digest, plain
from holdover.text.sections import Kind

_MOST_DEPARTURES = 2000


class Leaving(NamedTuple):
    """An entry that a triage takes off its board."""

    entry: Entry
    folded: bool
    kind: str = ""  # what it is folded as
    wording: str = ""  # the words that are folded, if they are not the entry's own


class PastEntry(NamedTuple):
    position: int  # among all the entries that its board has had
    fate: Fate
    time: str
    kind: str
    text: str
    section: str = ""  # the title of the heading that a folded entry is under, or went under
    item: Entry | None = None  # the handoff item that holds a folded entry now


def parts_of(item: Entry) -> list[str]:
    """The texts in one handoff item. An item of Done joins a session's entries behind a date and a model."""
    if item.kind != Kind.DONE:
        return [item.text, item.words]
    joined = item.words.split(" · ", maxsplit=2)[-1]
    return [item.text, item.words, joined, *re.split(r"\n\s*- ", joined), *re.split(r"; |\n\s*- ", joined)]


def section_of(handoff: Document, item: Entry | None) -> str:
    return handoff.headings[item.heading].title if item and item.heading >= 0 else ""


def _holder(text: str, arrived: list[Entry], by_part: dict[str, Entry]) -> Entry | None:
    """The item that a fold put these words in, or that had them already."""
    wanted = plain(text)
    same = (item for item in arrived if wanted in map(plain, parts_of(item)))
    around = (item for item in arrived if wanted in plain(item.words))
    return next(same, None) or by_part.get(digest(text)) or next(around, None)


class Past:
    """Tells the past of a project's boards. Without the journal, it tells what the synced files know."""

    def __init__(self, place: Place, handoff: Document, with_journal: bool = True) -> None:
        self.place, self.handoff, self.with_journal = place, handoff, with_journal
        self._replayed: dict[tuple[str, str], str] = {}

    @cached_property
    def items(self) -> dict[str, Entry]:
        """The handoff's items, by the digest of each text in them."""
        return {digest(part): item for item in self.handoff.entries for part in set(parts_of(item))}

    @cached_property
    def _logged(self) -> dict[tuple[str, str], Removed | Folded]:
        """The journal's copies of entries, by the board's path and the text's digest."""
        if not self.with_journal:
            return {}
        journal, folder = self.place.store.journal, os.path.realpath(self.place.project.folder) + os.sep
        rows: list[Removed | Folded] = [*journal.removed_from(folder), *journal.folded_from(folder)]
        return {(row.path, digest(row.text)): row for row in rows}

    def departures(self, board: Board) -> list[Departure]:
        if "departed" in board.document.fields or (board.ours and not board.header.settled):
            return board.departures
        return self._replay(board) or self._still_in_the_handoff(board)

    def _replay(self, board: Board) -> list[Departure]:
        """Works out from the journal what no header says: for a notebook, or a board of the first release."""
        journal, path = self.place.store.journal, os.path.realpath(board.path)
        gone: list[Departure] = []
        for change in journal.touching(path) if self.with_journal else ():
            if change.verb != "triage" or change.state != State.DONE:
                continue
            write = next(write for write in journal.writes(change) if write.path == path)
            before, after = parse(write.before or ""), parse(write.after or "")
            removed = {row.text for row in journal.removed(change) if row.path == path}
            # The first release logged an entry as removed if Done had dropped its full stop.
            removed -= {entry.text for entry in before.entries if self._is_in_done(entry)}
            removed -= {row.text for row in journal.folded(change)}
            positions = dict(
                zip(before.entries, departures.free_positions(gone, len(before.entries)), strict=True)
            )
            for entry in only_in(before, after):
                name = digest(entry.text)
                if board.ours and name not in board.header.settled:
                    continue  # It was only reworded, or has been restored.
                fate, items = (Fate.DISCARDED, ()) if entry.text in removed else (Fate.FOLDED, (name,))
                gone.append(Departure(positions[entry], fate, name, entry.time, entry.kind, items))
                self._replayed[board.path, name] = entry.text
        return sorted(gone)

    def _is_in_done(self, entry: Entry) -> bool:
        return entry.kind == Kind.DONE and digest(entry.text) in self.items

    def _still_in_the_handoff(self, board: Board) -> list[Departure]:
        names = [name for name in board.header.settled if name in self.items]
        return [
            Departure(position, Fate.FOLDED, name, kind=self.items[name].kind, items=(name,))
            for position, name in enumerate(names)
        ]

    def item_of(self, departure: Departure) -> Entry | None:
        if departure.fate != Fate.FOLDED:
            return None
        names = [*reversed(departure.items), departure.digest]
        return next((self.items[name] for name in names if name in self.items), None)

    def _departed(self, board: Board, folder: str, departure: Departure) -> PastEntry:
        item = self.item_of(departure)
        logged = self._logged.get((os.path.join(folder, os.path.basename(board.path)), departure.digest))
        text = logged.text if logged else self._replayed.get((board.path, departure.digest), "")
        if item and not text:
            text = next((part for part in parts_of(item) if digest(part) == departure.digest), item.text)
        section = section_of(self.handoff, item)
        if not item and departure.fate == Fate.FOLDED and isinstance(logged, Folded):
            section = logged.section
        return PastEntry(
            position=departure.position,
            fate=departure.fate,
            time=departure.time,
            kind=departure.kind,
            text=text,
            section=section,
            item=item,
        )

    @cached_property
    def _real_folder(self) -> str:
        return os.path.realpath(self.place.project.folder)

    def entries(self, board: Board) -> list[PastEntry]:
        """All that the board has held, in its order, but for entries whose words are no longer anywhere."""
        gone, kept = self.departures(board), set(board.kept)
        positions = departures.free_positions(gone, len(board.entries))
        present = [
            PastEntry(
                position, Fate.KEPT if entry in kept else Fate.WAITING, entry.time, entry.kind, entry.text
            )
            for position, entry in zip(positions, board.entries, strict=True)
        ]
        on_the_board = {(entry.time, entry.text) for entry in present}
        departed = [self._departed(board, self._real_folder, departure) for departure in gone]
        known = [entry for entry in departed if entry.text and (entry.time, entry.text) not in on_the_board]
        return sorted(present + known, key=lambda entry: entry.position)


def not_discarded(place: Place, board: Board, handoff: Document) -> list[PastEntry]:
    """The board's entries and those folded from it that the handoff still has, in their order.

    It reads neither the journal nor any other file, so a hook can afford it.
    """
    return Past(place, handoff, with_journal=False).entries(board)


def board_with(place: Place, text: str) -> Board | None:
    """A board that has these words: a folded task that gives way goes to its successor's board."""
    boards = place.board_folder.containing([caseless(text)], limit=-1)
    return next(
        (board for board in boards if any(entry.text.endswith(text) for entry in board.entries)), None
    )


def with_departures(board: Board, document: Document, gone: Sequence[Departure]) -> Document:
    if not board.ours:
        return document
    return header.with_fields(document, departed=departures.written(sorted(gone)[-_MOST_DEPARTURES:]))


def recorded(
    place: Place, draft: Draft, board: Board, document: Document, leaving: Sequence[Leaving]
) -> Document:
    """Notes in `document`, which is `board` after a triage, where each entry went.

    Call it once the draft holds the folded handoff.
    """
    handoff, arrived = Document(), []
    if any(each.folded for each in leaving):
        handoff = draft.read(place.handoff_path) or Document()
        arrived = only_in(handoff, draft.before[place.handoff_path] or Document())
    past = Past(place, handoff if handoff.text else place.readable_handoff())
    gone = list(past.departures(board))
    positions = dict(zip(board.entries, departures.free_positions(gone, len(board.entries)), strict=True))
    for entry, folded, kind, wording in leaving:
        text = (folded and wording) or entry.text
        departure = Departure(positions[entry], Fate.DISCARDED, digest(text), entry.time, kind or entry.kind)
        if folded:
            item = _holder(text, arrived, past.items)
            departure = departure._replace(fate=Fate.FOLDED, items=(digest(item.text),) if item else ())
            path, section = os.path.realpath(board.path), section_of(handoff, item)
            draft.folded.append(Folded(path, entry.time, departure.kind, text, section))
        gone.append(departure)
    # A task that gave way is put at the top of the board, and all else moves down.
    put_on_top = max(len(document.entries) + len(leaving) - len(board.entries), 0)
    return with_departures(
        board, document, [each._replace(position=each.position + put_on_top) for each in gone]
    )
