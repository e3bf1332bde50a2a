"""What became of each entry of a board.

The board's header says which entries left, in what order and where to, so a second machine knows it too.
Their words are in the handoff if they were folded, and in this machine's journal.
"""

import os
import re
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from holdover.core.place import Place
from holdover.core.replay import replayed
from holdover.store import departures
from holdover.store.board import Board
from holdover.store.board_header import BoardHeader
from holdover.store.departures import Departure, Fate
from holdover.store.draft import Draft, only_in
from holdover.store.journal import Folded, Removed
from holdover.text.letters import caseless
from holdover.text.markdown.document import Document, Entry
from holdover.text.matching import digest, plain
from holdover.text.sections import Kind

_MOST_DEPARTURES = 2000
_RECENT_ITEMS = 20  # at each end of a section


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
    def _logged(self) -> dict[str, list[Removed | Folded]]:
        """The journal's copies of entries, by the board's path."""
        by_path: dict[str, list[Removed | Folded]] = {}
        if self.with_journal:
            journal, folder = self.place.store.journal, self.place.project.folder + os.sep
            real = os.path.realpath(folder) + os.sep
            rows: list[Removed | Folded] = [*journal.removed_from(real), *journal.folded_from(real)]
            for row in rows:
                by_path.setdefault(folder + row.path.removeprefix(real), []).append(row)
        return by_path

    def departures(self, board: Board) -> list[Departure]:
        if "departed" in board.document.fields or (board.ours and not board.header.settled):
            return board.departures
        return self._replay(board) or self._still_in_the_handoff(board)

    @cached_property
    def _journalled(self) -> set[str]:
        return self.place.store.journal.paths()

    def _replay(self, board: Board) -> list[Departure]:
        if (
            not self.with_journal
            or not self._journalled
            or os.path.realpath(board.path) not in self._journalled
        ):
            return []
        gone = replayed(self.place.store.journal, board, self.items)
        self._replayed |= {(board.path, departure.digest): text for departure, text in gone.items()}
        return sorted(gone)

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

    def _departed(self, board: Board, departure: Departure, logged: Removed | Folded | None) -> PastEntry:
        key, item = (board.path, departure.digest), self.item_of(departure)
        text, section = self._replayed.get(key, ""), ""
        if logged:
            text = logged.text
        if item:
            own_part = (part for part in parts_of(item) if digest(part) == departure.digest)
            text, section = text or next(own_part, item.text), self.handoff.title_above(item)
        elif departure.fate == Fate.FOLDED and isinstance(logged, Folded):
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

    def entries(self, board: Board) -> list[PastEntry]:
        """All that the board has held, in its order, but for entries whose words are no longer anywhere."""
        gone, verdicts = self.departures(board), dict.fromkeys(board.kept, Fate.KEPT)
        present = [
            PastEntry(position, verdicts.get(entry, Fate.WAITING), entry.time, entry.kind, entry.text)
            for entry, position in departures.positions_of(board.entries, gone).items()
        ]
        on_the_board = {(entry.time, entry.text) for entry in present}
        logged = {digest(row.text): row for row in self._logged.get(board.path, ())} if gone else {}
        departed = [self._departed(board, departure, logged.get(departure.digest)) for departure in gone]
        if not all(entry.text for entry in departed) and self._replay(board):
            # The first release logged no folds, so their words are only in its copies of the board.
            departed = [self._departed(board, departure, logged.get(departure.digest)) for departure in gone]
        known = [entry for entry in departed if entry.text and (entry.time, entry.text) not in on_the_board]
        return sorted(present + known, key=lambda entry: entry.position)


def every_board(place: Place) -> list[Board]:
    """The project's boards and notebooks, emptied ones too, and the hand-made saves that may be its own."""
    boards = (board for folder in place.board_folders() for board in folder.every())
    return list(filter(place.may_own, boards))


def _recently_folded(handoff: Document) -> Document:
    """The handoff with only the first and last items of each section, which is where a fold puts them."""
    recent: list[Entry] = []
    for _heading, section in groupby(handoff.entries, key=lambda item: item.heading):
        items = list(section)
        recent += items[:_RECENT_ITEMS] + items[_RECENT_ITEMS:][-_RECENT_ITEMS:]
    return handoff._replace(entries=tuple(recent))


def not_discarded(place: Place, board: Board, handoff: Document) -> list[PastEntry]:
    """The board's entries and those folded from it that the handoff still has, in their order.

    It reads neither the journal nor any other file, so a hook can afford it.
    """
    folded = [departure for departure in board.departures if departure.fate == Fate.FOLDED]
    if folded:  # Taking the digest of every item of a long handoff is the last resort.
        recent = Past(place, _recently_folded(handoff), with_journal=False)
        if all(map(recent.item_of, folded)):
            return recent.entries(board)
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
    return BoardHeader.changed(document, departed=departures.written(sorted(gone)[-_MOST_DEPARTURES:]))


class Arrivals:
    """The items that a draft adds to the handoff. Make it once the draft holds the folded handoff."""

    def __init__(self, place: Place, draft: Draft, *, has_folds: bool) -> None:
        self.handoff, self.items = place.readable_handoff(), []
        if has_folds:
            self.handoff = draft.read(place.handoff_path) or Document()
            self.items = only_in(self.handoff, draft.before[place.handoff_path] or Document())
        self.past = Past(place, self.handoff)
        self._by_wording = {plain(part): item for item in reversed(self.items) for part in parts_of(item)}

    def holder(self, text: str) -> Entry | None:
        """The item that a fold put these words in, or that had them already."""
        wanted = plain(text)
        around = (item for item in self.items if wanted in plain(item.words))
        return self._by_wording.get(wanted) or self.past.items.get(digest(text)) or next(around, None)


def recorded(
    arrivals: Arrivals, draft: Draft, board: Board, document: Document, leaving: Sequence[Leaving]
) -> Document:
    """Notes in `document`, which is `board` after a triage, where each entry went."""
    handoff, past = arrivals.handoff, arrivals.past
    gone = list(past.departures(board))
    positions = departures.positions_of(board.entries, gone)
    for entry, folded, kind, wording in leaving:
        if not folded:
            gone.append(
                Departure(positions[entry], Fate.DISCARDED, digest(entry.text), entry.time, entry.kind)
            )
            continue
        text, section = wording or entry.text, ""
        departure = Departure(positions[entry], Fate.FOLDED, digest(text), entry.time, kind or entry.kind)
        if item := arrivals.holder(text):
            departure, section = departure._replace(items=(digest(item.text),)), handoff.title_above(item)
        gone.append(departure)
        draft.folded.append(Folded(os.path.realpath(board.path), entry.time, departure.kind, text, section))
    # A task that gave way is put at the top of the board, and all else moves down.
    put_on_top = max(len(document.entries) + len(leaving) - len(board.entries), 0)
    return with_departures(
        board, document, [each._replace(position=each.position + put_on_top) for each in gone]
    )
