"""Verdicts: what each entry suggests, and what stands in the way of a fold."""

from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from holdover.core import tasks
from holdover.core.place import Place
from holdover.store.board import Board
from holdover.text import matching
from holdover.text.handoff import reading
from holdover.text.markdown.document import Document, Entry, EntryKey
from holdover.text.sections import Kind, Section, Style, is_standard, section_for

PROOF = "Proof: "
_MOST_CANDIDATES = 5


class Action(StrEnum):
    UNDECIDED = ""  # also while an entry is only reworded
    KEEP = "keep"
    FOLD = "fold"
    DISCARD = "discard"


KEEP, FOLD, DISCARD = Action.KEEP, Action.FOLD, Action.DISCARD


class Older(NamedTuple):
    """A handoff item or a kept entry, whose place a fold may take."""

    key: EntryKey
    kind: Kind
    board: str = ""  # the path of the board that keeps it; empty for an item of the handoff


class Verdict(NamedTuple):
    action: Action = Action.UNDECIDED
    kind: Kind = Kind.NONE  # what a fold takes it as
    text: str = ""  # new wording
    closes: EntryKey | None = None  # the handoff item that a person picked for a `resolved` entry
    replaces: Older | None = None  # what a person chose that this fold takes the place of


Verdicts = dict[EntryKey, Verdict]


class Candidate(NamedTuple):
    """A handoff item that a `resolved` entry may be about."""

    key: EntryKey
    entry: Entry
    line: int  # in the file


def has_proof(board: Board) -> bool:
    return any(entry.text.startswith(PROOF) and " exited 0 " in entry.text for entry in board.entries)


class Adviser:
    """Advises on one board's entries, given the handoff that they would be folded into."""

    def __init__(self, place: Place, board: Board, document: Document) -> None:
        self.board, self.document = board, document
        self.style = place.style(document)
        kinds = {entry.kind for entry in board.entries}
        is_work = self.style == Style.WORK
        self.behind = is_work and Kind.NEXT in kinds and tasks.is_behind(place, board, document)
        self.state_is_behind = Kind.STATE in kinds and tasks.state_is_behind(place, board, document)
        shares_the_handoff = place.handoff_path == place.main_handoff_path
        self.on_a_branch = is_work and bool(board.header.worktree) and shares_the_handoff
        self.proven = has_proof(board)

    @cached_property
    def closable(self) -> dict[Entry, Candidate]:
        """Every item of the handoff that a `resolved` entry could close."""
        from holdover.text.handoff.closing import closable

        keys = dict(zip(self.document.entries, self.document.entry_keys(), strict=True))
        first_line = self.document.line_number(0)
        items = closable(self.document, self.style)
        return {item: Candidate(keys[item], item, first_line + item.start) for item in items}

    def candidates(self, text: str) -> list[Candidate]:
        """The items that a `resolved` entry may mean, the closest first, for a person to pick from."""
        from holdover.core.likeness import Likeness

        candidates = list(self.closable.values())
        closest = Likeness([candidate.entry.text for candidate in candidates]).like(text)
        return [candidates[like.number] for like in closest[:_MOST_CANDIDATES]]

    def obstacle(self, kind: Kind, text: str) -> str:
        """Why folding this needs the person's choice; empty if it does not."""
        if kind == Kind.RESOLVED and not matching.named(text, list(self.closable)):
            return "it names no single item of the handoff"
        if kind != Kind.RESOLVED and not section_for(kind, self.style):
            return "it has no kind that names a section"
        if kind == Kind.NEXT and self.behind:
            return "it is older than the Next task that it would replace"
        return ""

    def hint(self, entry: Entry) -> str:
        if entry.kind == Kind.DONE and self.style == Style.WORK and not self.proven:
            return "no proof on this board"
        return ""

    def _closes_in_our_section(self, entry: Entry) -> bool:
        item = matching.named(entry.text, list(self.closable))
        if not item or item.heading < 0:
            return False
        if self.on_a_branch and item.kind == Kind.BLOCKER:
            return False  # What a branch has solved blocks the main line until it is merged.
        heading = self.document.headings[item.heading]
        return is_standard(heading.title, heading.meaning, self.style)

    def _may_become_state(self, entry: Entry) -> bool:
        """A save gives the whole state. A note gives one fact, and may only happen to open with "State:"."""
        if self.state_is_behind:
            return False
        is_drafted = not self.board.ours or matching.digest(entry.text) in self.board.header.drafted
        return (self.board.is_save and is_drafted) or not reading.items(self.document, Section.STATE)

    def _is_latest_task(self, entry: Entry) -> bool:
        return entry == next(other for other in reversed(self.board.entries) if other.kind == Kind.NEXT)

    def _folds_by_itself(self, entry: Entry) -> bool:
        if not entry.kind or self.obstacle(entry.kind, entry.text) or self.board.document.in_conflict(entry):
            return False
        if entry.kind == Kind.RESOLVED:
            return self._closes_in_our_section(entry)
        if self.style == Style.CHAT or entry.kind not in (Kind.NEXT, Kind.STATE, Kind.FILE):
            return True
        # These replace what is there, so they must be the main line's latest word.
        if self.behind or self.on_a_branch:
            return False
        if entry.kind == Kind.STATE:
            return self._may_become_state(entry)
        return entry.kind == Kind.FILE or self._is_latest_task(entry)

    def suggestions(self) -> Verdicts:
        """Fold what has a kind and a clear place. Keep all else: a suggestion never discards."""
        kept = set(self.board.kept)
        verdicts = {}
        for key, entry in zip(self.board.document.entry_keys(), self.board.entries, strict=True):
            folds = entry not in kept and self._folds_by_itself(entry)
            verdicts[key] = Verdict(FOLD, entry.kind) if folds else Verdict(KEEP)
        return verdicts
