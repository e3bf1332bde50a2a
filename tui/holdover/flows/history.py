"""Undo, redo and the log."""

import os
import re
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from holdover.core import fates, other_branches, status_file
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store import paths
from holdover.store.draft import Draft, only_in
from holdover.store.index import parse_file
from holdover.store.journal import Change, Folded, Removed, State, Verb, Write
from holdover.text import times
from holdover.text.markdown.document import Document
from holdover.text.markdown.revert import revert
from holdover.text.matching import digest

SITTING = 3600  # seconds; a change that is older belongs to an earlier sitting


class Step(NamedTuple):
    """A change that undo can take back."""

    change: Change
    made_at: float  # or made again, by a redo

    def is_from_an_earlier_sitting(self, began: float = float("inf")) -> bool:
        """`began` is when the workspace was opened: all that was done in it counts as recent."""
        return self.made_at < min(began, times.now() - SITTING)


class Logged(NamedTuple):
    change: Change
    removed: list[Removed]
    folded: list[Folded]


def _parsed(path: str, text: str | None) -> Document | None:
    return None if text is None else parse_file(path, text)


def _take_back(draft: Draft, write: Write) -> None:
    now = draft.read(write.path)
    text_now = now and now.text
    if text_now == write.before:
        return
    before, after = _parsed(write.path, write.before), _parsed(write.path, write.after)
    if text_now == write.after:
        draft.write(write.path, before)
    elif now is None:
        raise Problem("it has been deleted since")
    elif after is None:
        raise Problem("it has been made again since")
    else:
        draft.write(write.path, revert(before, after, now))


def _take_all_back(draft: Draft, writes: list[Write], attempt: str) -> None:
    for write in writes:
        try:
            _take_back(draft, write)
        except Problem as problem:
            raise Problem(f"{write.path}: cannot {attempt}, as {problem}; nothing was changed") from None


def _require_this_branch(place: Place, change: Change) -> None:
    """A fold that git has put aside is still in force there, and undo here would double its entries."""
    for write in place.store.journal.writes(change):
        if paths.is_inside(write.path, place.store.root):
            continue
        now = place.store.index.document(write.path) or Document()
        before, after = (parse_file(write.path, text or "") for text in (write.before, write.after))
        missing = set(only_in(after, before)).intersection(only_in(after, now))
        if branch := other_branches.holding(write.path, [entry.first_line for entry in missing], now):
            raise Problem(
                f"{write.path}: cannot undo {change.verb} {change.id} here, as git has it in {branch}; "
                "check that out and undo there. Nothing was changed"
            )


def to_undo(place: Place, number: int = 0) -> Step:
    """The change of that number, or else the last."""
    journal = place.store.journal
    changes = journal.changes(place.project.key)
    for change in changes:
        is_step = change.state == State.DONE and change.verb not in (Verb.UNDO, Verb.REDO)
        if is_step and number in (0, change.id) and journal.writes(change):  # `forget` may have taken those.
            undos = {later.id for later in changes if later.undoes == change.id}
            return Step(change, max([change.at, *(later.at for later in changes if later.undoes in undos)]))
    if number:
        raise Problem(f"there is no change {number} to undo in {place.project.name}")
    raise Problem(f"there is nothing to undo in {place.project.name}")


def _refresh_status(place: Place) -> None:
    if os.path.exists(os.path.join(place.store.root, paths.STATUS_FILE)):
        status_file.refresh(place.store)


def undo(place: Place, number: int = 0) -> Change:
    change = to_undo(place, number).change
    _require_this_branch(place, change)  # It runs git, which is never done under the lock.

    def build(draft: Draft) -> None:
        to_undo(place, change.id)  # Another process may have been quicker.
        _take_all_back(draft, place.store.journal.writes(change)[::-1], f"undo {change.verb} {change.id}")
        draft.summary, draft.undoes = f"{change.verb} {change.id}", change.id

    place.store.change(place.project.key, place.origin, Verb.UNDO, build)
    _refresh_status(place)
    return change


def _to_redo(place: Place) -> tuple[Change, Change]:
    """The last undo that still stands, unless something new was done after it; and what it took back."""
    journal = place.store.journal
    changes = {change.id: change for change in journal.changes(place.project.key)}
    for change in changes.values():
        if change.verb == Verb.REDO or change.state == State.UNDONE:
            continue
        if change.verb == Verb.UNDO and change.undoes in changes and journal.writes(changes[change.undoes]):
            return change, changes[change.undoes]
        break
    raise Problem(f"there is nothing to redo in {place.project.name}")


def redo(place: Place) -> Change:
    def build(draft: Draft) -> Change:
        last_undo, change = _to_redo(place)
        backwards = []
        for path, before, after in place.store.journal.writes(change):
            # A file that the change made has outlived its undo if somebody had written in it.
            if before is None and draft.read(path) is not None:
                backwards.append(Write(path, before=after, after=""))
            else:
                backwards.append(Write(path, before=after, after=before))
        _take_all_back(draft, backwards, f"redo {change.verb} {change.id}")
        draft.summary, draft.undoes = f"{change.verb} {change.id}", last_undo.id
        return change

    change, _ = place.store.change(place.project.key, place.origin, Verb.REDO, build)
    _refresh_status(place)
    return change


def log(place: Place, limit: int, everywhere: bool = False) -> list[Logged]:
    journal = place.store.journal
    changes = journal.changes(None if everywhere else place.project.key, limit)
    if not changes:
        return []
    removed, folded = journal.since(changes[-1])
    return [Logged(change, removed[change.id], folded[change.id]) for change in changes]


class _Whereabouts:
    """Looks for folded entries in the project's files."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self._by_worktree: dict[str, fates.Past] = {}

    def _is_in_handoff(self, home: Place, text: str) -> bool:
        """A fold may have put words around it, as in `Confirmed: …`."""
        if home.worktree not in self._by_worktree:
            self._by_worktree[home.worktree] = fates.Past(home, home.readable_handoff())
        past = self._by_worktree[home.worktree]
        return digest(text) in past.items or bool(
            re.search(rf"(?<!\w){re.escape(text)}(?!\w)", past.handoff.body)
        )

    def still_has(self, entry: Folded) -> bool:
        place = self.place
        if self._is_in_handoff(place, entry.text):
            return True
        with suppress(Problem, OSError):  # Its board may be gone.
            if self._is_in_handoff(place.of_board(place.open(entry.path)), entry.text):
                return True
        return fates.board_with(place, entry.text) is not None


def discarded(place: Place, limit: int = 500) -> list[tuple[Change, Removed]]:
    """Entries that are now only in the journal, newest first.

    That includes a folded entry which the handoff has lost since, to an editor or a `git checkout`.
    """
    whereabouts = _Whereabouts(place)

    @cache
    def texts_in(path: str) -> set[str]:
        return {entry.text for entry in (place.store.index.document(path) or Document()).entries}

    gone: dict[tuple[str, str], tuple[Change, Removed]] = {}
    removed_later: set[str] = set()
    for change, removed, folded in log(place, limit):
        if change.state != State.DONE:
            continue
        duplicates = {entry.text for entry in folded}
        candidates = [entry for entry in removed if entry.text not in duplicates]
        removed_later.update(entry.text for entry in candidates)
        for entry in folded:
            if entry.text not in removed_later and not whereabouts.still_has(entry):
                candidates.append(Removed(entry.path, entry.time, entry.kind, entry.text))
        for candidate in candidates:
            if candidate.text not in texts_in(candidate.path):
                gone.setdefault((candidate.path, candidate.text), (change, candidate))
    return list(gone.values())
