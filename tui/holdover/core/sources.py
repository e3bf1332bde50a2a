"""Which session a handoff item came from, and when. The boards know it, so the handoff needs no mark."""

import os
import re
from collections.abc import Mapping
from functools import cached_property

from holdover.core import fates
from holdover.core.place import Place
from holdover.store.board import Board
from holdover.store.board_folder import Sighting
from holdover.store.draft import Draft, only_in
from holdover.store.traits import Trait
from holdover.text.letters import caseless
from holdover.text.markdown.document import Document, Entry
from holdover.text.matching import digest
from holdover.text.sections import Kind

_ALIKE = 0.6  # the share of their words that two wordings of one item have in common


def _names(item: Entry) -> list[str]:
    return [digest(part) for part in dict.fromkeys(fates.parts_of(item))]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", caseless(text)))


class Sources:
    def __init__(self, place: Place) -> None:
        self.place = place

    def _of_digest(self, name: str) -> Sighting | None:
        return self.place.board_folder.newest_with(Trait.ITEM.of(name))

    def of(self, item: Entry) -> Sighting | None:
        """The newest session that an item was folded from. It asks only the index, as a hook must."""
        return next(filter(None, map(self._of_digest, _names(item))), None)

    @cached_property
    def _vanished(self) -> dict[str, set[str]]:
        """The words of folded entries that left the handoff by no change of holdover's, by digest."""
        journal, handoff = self.place.store.journal, self.place.readable_handoff()
        accounted_for = {
            digest(row.text) for row in journal.removed_from(os.path.realpath(self.place.handoff_path))
        }
        accounted_for |= fates.Past(self.place, handoff).items.keys()
        folded = journal.folded_from(os.path.realpath(self.place.project.folder) + os.sep)
        texts = {digest(row.text): row.text for row in folded}
        return {name: _words(text) for name, text in texts.items() if name not in accounted_for}

    def likely(self, item: Entry) -> Sighting | None:
        """Also follows an item that was reworded in an editor, if just one vanished entry is much like it."""
        if known := self.of(item):
            return known
        words = _words(item.text)
        alike = [
            name for name, other in self._vanished.items() if len(words & other) > _ALIKE * len(words | other)
        ]
        return self._of_digest(alike[0]) if len(alike) == 1 else None


def boards_of(place: Place, item: Entry) -> list[Board]:
    """Every board with an entry that went into this item."""
    boards = (board for name in _names(item) for board in place.board_folder.having(Trait.ITEM.of(name)))
    return list({board.path: board for board in boards}.values())


def carry(place: Place, draft: Draft, successors: Mapping[Entry, str]) -> None:
    """Gives each new text in the draft's handoff the sources of the items that it stands for."""
    past = fates.Past(place, draft.before[place.handoff_path] or Document())
    for item, text in successors.items():
        old_names, new_name = set(_names(item)), digest(text)
        if item.kind != Kind.DONE and new_name == digest(item.text):
            continue
        for board in boards_of(place, item):
            board = draft.current(board)
            gone = list(past.departures(board))
            for number, departure in enumerate(gone):
                if old_names.intersection(departure.items):
                    earlier = [name for name in departure.items if name != new_name]
                    gone[number] = departure._replace(items=(*earlier, new_name))
            draft.write(board.path, fates.with_departures(board, board.document, gone))


def follow(place: Place, draft: Draft) -> None:
    """After a draft has reworded one item, or merged several, gives the new item their sources."""
    before = draft.before[place.handoff_path] or Document()
    after = draft.read(place.handoff_path) or Document()
    arrived = only_in(after, before)
    if len(arrived) == 1:
        carry(place, draft, dict.fromkeys(only_in(before, after), arrived[0].text))
