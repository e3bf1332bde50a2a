"""Erases every copy that holdover has made of removed text."""

import os
import re
from collections.abc import Iterable
from glob import escape, glob
from typing import NamedTuple

from holdover.core import fates, session_lookup, status_file
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store import cache, erasing, files, paths, presence
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.store.index import parse_file
from holdover.store.journal import Change, Folded, Removed
from holdover.store.store import Store
from holdover.store.traits import Trait
from holdover.text.markdown import edits, header

_NOT_INDEXES = ("journal.db", "lock.db")


class Forgotten(NamedTuple):
    changes: int  # erased from the journal
    no_longer_undoable: int  # other changes, whose copies of a file held the text
    rescued: list[str]  # patches of uncommitted work, which stay
    unreadable: list[str]  # files that could not be looked through


class _Texts:
    """Finds entries again in other text, whatever indent they have there, but never inside a longer word."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = {text for text in texts if text.strip()}
        self._first_lines = {text: text.strip().partition("\n")[0].removesuffix(".") for text in self.texts}

    def _pattern(self, text: str) -> str:
        words = r"\s+".join(map(re.escape, text.removesuffix(".").split() or [text]))
        return rf"(?<![A-Za-z0-9]){words}(?![A-Za-z0-9])"

    def within(self, other: str) -> list[str]:
        likely = (text for text, first_line in self._first_lines.items() if first_line in other)
        return [text for text in likely if re.search(self._pattern(text), other)]

    def blanked(self, other: str) -> str:
        for text in sorted(self.within(other), key=len, reverse=True):
            other = re.sub(self._pattern(text), erasing.FORGOTTEN, other)
        return other

    def begin_with(self, quotation: str) -> bool:
        start = " ".join(quotation.strip("“”…").split())
        return bool(start) and any(" ".join(text.split()).startswith(start) for text in self.texts)


def _matching(folder: str, pattern: str) -> list[str]:
    return sorted(glob(os.path.join(escape(folder), pattern), include_hidden=True))


def _boards(place: Place) -> list[Board]:
    return [*place.boards(Trait.SHOWN), *place.board_folder.having(Trait.EMPTIED)]


def _held_by(store: Store, changes: list[Change], board: Board | None) -> set[str]:
    """The entries that these changes took out of a file; with a board, all that it has ever held."""
    path = os.path.realpath(board.path) if board else ""
    texts = {entry.text for entry in board.entries} if board else set()
    for change in changes:
        logged: list[Removed | Folded] = [*store.journal.removed(change), *store.journal.folded(change)]
        texts.update(row.text for row in logged if path in ("", row.path))
        for write in store.journal.writes(change) if board else ():
            if write.path == path:
                before, after = (parse_file(path, text or "") for text in (write.before, write.after))
                texts.update(entry.text for entry in [*before.entries, *after.entries])
    return texts


def _still_in_use(places: list[Place], besides: Board | None) -> set[str]:
    texts: set[str] = set()
    for place in places:
        texts.update(part for item in place.readable_handoff().entries for part in fates.parts_of(item))
        boards = (board for board in _boards(place) if not besides or board.path != besides.path)
        texts.update(entry.text for board in boards for entry in board.entries)
    return texts | {text + "." for text in texts}  # Done drops the full stop of an entry that it joins.


def _clear_headers(place: Place, draft: Draft, forgotten: _Texts, in_use: _Texts, all_goals: bool) -> None:
    """`goal` repeats a task's first line, and a recovered chat's `title` its first instruction.

    With `all_goals`, a goal goes whenever its task is gone: the journal may no longer know that task.
    """
    for board in _boards(place):
        goal, title = board.header.goal, board.header.title
        stale = []
        if goal and (all_goals or forgotten.begin_with(goal)) and not in_use.begin_with(goal):
            stale.append("goal")
        if board.header.recovered and forgotten.begin_with(title):
            stale.append("title")
        if stale and board.ours and (document := draft.read(board.path)):
            draft.write(board.path, header.with_fields(document, **dict.fromkeys(stale)))


def _scrub_files(places: list[Place], forgotten: _Texts) -> list[str]:
    """Briefings and drafts are rewritten past the journal, which would only make another copy.

    A draft may be another session's work in progress, so it loses only whole entries. Returns the files
    that could not be read.
    """
    unreadable = []
    briefings = [path for place in places for path in _matching(place.project.folder, "briefings/*.md")]
    drafts = _matching(places[0].store.root, "drafts/*")
    for path in [*briefings, *drafts]:
        try:
            text = files.read(path) or ""
            if not forgotten.within(text):
                continue
            if path in briefings:
                scrubbed = forgotten.blanked(text)
            else:
                document = parse_file(path, text)
                copies = [entry for entry in document.entries if entry.text in forgotten.texts]
                scrubbed = edits.without(document, copies).text
            files.write(path, scrubbed.encode())
        except (Problem, OSError):
            unreadable.append(path)
    return unreadable


def _erase_leftovers(store: Store, places: list[Place]) -> None:
    """Damaged journals, files that a crash left staged, and the indexes, which are built again."""
    staged = [
        path for place in places for path in _matching(place.project.folder, f".*{files.STAGED_ENDING}")
    ]
    for path in filter(os.path.isfile, [*_matching(store.local(), "journal.db.damaged-*"), *staged]):
        files.delete(path)
    running = presence.everyone(store)
    store.close()
    for path in _matching(store.local(), "*.db"):
        if os.path.basename(path) not in _NOT_INDEXES:
            cache.erase(path)
    for session in running:
        presence.arrive(store, session)


def forget(place: Place, board: Board | None, everywhere: bool = False) -> Forgotten:
    """Forgets one board, which is deleted too, or else all that has been removed in the project."""
    store, journal = place.store, place.store.journal
    places = session_lookup.all_places(place) if everywhere and not board else [place]

    def changes() -> list[Change]:
        if board:
            return journal.touching(os.path.realpath(board.path))
        return journal.changes(None if everywhere else place.project.key)

    def build(draft: Draft) -> _Texts:
        in_use = _Texts(_still_in_use(places, besides=board))
        forgotten = _Texts(_held_by(store, changes(), board) - in_use.texts)
        for each in places:
            _clear_headers(each, draft, forgotten, in_use, all_goals=not board)
        if board:
            briefing = os.path.join(place.project.folder, "briefings", paths.file_name(board.session) + ".md")
            for path in filter(os.path.exists, (briefing, board.path)):
                draft.write(path, None)
        return forgotten

    forgotten, _ = store.change(place.project.key, place.origin, "", build)
    if os.path.exists(os.path.join(store.root, paths.STATUS_FILE)):
        status_file.refresh(store)

    def quotes_text(summary: str) -> bool:
        """A summary quotes the start of an entry, alone or after its session."""
        return forgotten.begin_with(summary) or forgotten.begin_with(summary.partition(": ")[2])

    with store.lock():
        unreadable = _scrub_files(places, forgotten)
        erased = changes()
        journal.drop(change.id for change in erased)
        spoilt = erasing.scrub(journal, lambda text: bool(forgotten.within(text)), quotes_text)
        _erase_leftovers(store, places)
    return Forgotten(len(erased), spoilt, _matching(store.local(), "rescued/*"), unreadable)
