"""Lets a folded entry take the place of an older one, whether that was folded or kept."""

from collections.abc import Iterable
from typing import NamedTuple

from holdover.core import fates
from holdover.core.likeness import Like, Likeness
from holdover.core.place import Place
from holdover.core.sources import Sources
from holdover.flows.triage.verdicts import DISCARD, FOLD, Older, Verdict, Verdicts
from holdover.store.board import Board, kept_field
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.traits import Trait
from holdover.text import matching, times
from holdover.text.handoff import boundaries, rearranging
from holdover.text.handoff.rearranging import Action, ItemChange
from holdover.text.markdown import edits, standalone
from holdover.text.markdown.document import Document, EntryKey
from holdover.text.sections import Kind

_MOST_OFFERED = 5
_LEAST_WORDS = 1.5  # one word that is the same, and another that is at least related
_LEAST_SHARE = 0.25  # of the new entry's words
# A work handoff's task and files give way to the next task, and Done is history.
_NEVER_REPLACED = (Kind.NEXT, Kind.FILE, Kind.DONE)


class Offered(NamedTuple):
    older: Older
    is_close: bool  # enough to be shown unasked


class Replaced(NamedTuple):
    verdicts: Verdicts  # with a discard for each entry of the same board that gives way
    texts: list[str]


def _replaceable(place: Place, handoff: Document) -> list[Older]:
    """A save's entries belong to its chain."""
    olders = []
    for board in place.board_folder.having(Trait.KEPT, oldest_first=True):
        if not board.is_save:
            keys = dict(zip(board.entries, board.document.entry_keys(), strict=True))
            olders += [Older(keys[entry], entry.kind, board.path) for entry in board.kept]
    whole = set(boundaries.whole_items(handoff)).difference(standalone.lead_ins(handoff).values())
    for key, item in zip(handoff.entry_keys(), handoff.entries, strict=True):
        if item in whole and item.kind not in _NEVER_REPLACED:
            olders.append(Older(key, item.kind))
    return olders


class Finder:
    """Finds what a new entry may replace. Making one reads every kept entry, so one serves for many."""

    def __init__(self, place: Place, handoff: Document) -> None:
        self.place, self.sources = place, Sources(place)
        self.items = dict(zip(handoff.entry_keys(), handoff.entries, strict=True))
        self.olders = _replaceable(place, handoff)
        self.likeness = Likeness([older.key.text for older in self.olders])

    def _said_at(self, older: Older) -> float:
        """0 if that is not known."""
        if older.board:
            return self.place.open(older.board).active
        source = self.sources.of(self.items[older.key])
        return source.at if source else 0

    def _is_close(self, text: str, like: Like) -> bool:
        if self.likeness.opens_alike(text, like.number):
            return True
        return like.words >= _LEAST_WORDS and like.share >= _LEAST_SHARE

    def most_like(self, text: str, path: str, key: EntryKey, said_at: float = 0) -> list[Offered]:
        """For these words of the entry with that key on that board; the closest first.

        `said_at` is for a board that is not written yet.
        """
        offers, said_at = [], said_at or self.place.open(path).active
        for like in self.likeness.like(text):
            older = self.olders[like.number]
            if not older.board and matching.plain(older.key.text) == matching.plain(text):
                return []  # The fold will find it a duplicate.
            if (older.board, older.key) != (path, key):
                # In a review, an entry from last spring should not offer to replace last week's news.
                is_close = self._is_close(text, like) and self._said_at(older) <= said_at
                offers.append(Offered(older, is_close))
        return sorted(offers, key=lambda offer: not offer.is_close)[:_MOST_OFFERED]


def in_place_of(verdict: Verdict, older: Older) -> Verdict:
    """An entry with no kind also takes the older one's section, if that is one for lasting facts."""
    kind = verdict.kind
    if not kind and older.kind in (Kind.ABOUT, Kind.DECISION):
        kind = older.kind
    return verdict._replace(kind=kind, replaces=older)


def _discard_kept(place: Place, draft: Draft, path: str, keys: Iterable[EntryKey]) -> list[str]:
    """The board's other entries are not judged by this, so it is no triage of that board."""
    document = draft.read(path)
    if document is None:
        return []
    board = place.open(path).holding(document)
    entries = dict(zip(document.entry_keys(), board.entries, strict=True))
    gone = [entries[key] for key in keys if key in entries]
    if not gone:
        return []
    leaving = [fates.Leaving(entry, folded=False) for entry in gone]
    arrivals = fates.Arrivals(place, draft, has_folds=False)
    document = fates.recorded(arrivals, draft, board, edits.without(document, gone), leaving)
    settled = dict.fromkeys([*board.header.settled, *(matching.digest(entry.text) for entry in gone)])
    document = BoardHeader.changed(
        document,
        kept=kept_field([entry for entry in board.kept if entry not in gone]),
        settled=" ".join(settled),
        updated=board.header.updated or times.iso(board.active),
    )
    draft.write(path, document)
    return [entry.text for entry in gone]


def stage(place: Place, draft: Draft, board: Board, verdicts: Verdicts) -> Replaced:
    """Takes out what the folds of `board` replace. One that has changed since it was picked is left."""
    folds = (verdicts[key] for key in board.document.entry_keys() if key in verdicts)
    olders = dict.fromkeys(each.replaces for each in folds if each.action == FOLD and each.replaces)
    if not olders:
        return Replaced(verdicts, [])
    by_board: dict[str, list[EntryKey]] = {}
    for older in olders:
        by_board.setdefault(older.board, []).append(older.key)

    handoff = place.handoff_to_edit(draft)
    present = set(handoff.entry_keys())
    items = [key for key in by_board.pop("", []) if key in present]
    removals = dict.fromkeys(items, ItemChange(Action.REMOVE))
    # The handoff will gain the new text, so it is replaced before any board is.
    draft.write(place.handoff_path, rearranging.rearrange(handoff, removals, place.style(handoff)).document)
    staying = {key for key in board.document.entry_keys() if verdicts.get(key, Verdict()).action != FOLD}
    own = [key for key in by_board.pop(board.path, []) if key in staying]
    texts = [key.text for key in (*items, *own)]
    for path, keys in by_board.items():
        texts += _discard_kept(place, draft, path, keys)
    return Replaced(verdicts | dict.fromkeys(own, Verdict(DISCARD)), texts)
