"""Undo, the log, and forgetting."""

import glob
import os

from holdover.core import status_file
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store import cache, paths
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.store.index import parse_file
from holdover.store.journal import DONE, Change, Removed, Write
from holdover.text.display import count
from holdover.text.markdown.revert import revert

UNDO = "undo"


def _take_back(draft: Draft, write: Write, change: Change) -> None:
    now = draft.read(write.path)
    before, after = (None if text is None else parse_file(write.path, text) for text in write[1:])
    if (now and now.text) == write.after:
        draft.write(write.path, before)
    elif (now and now.text) != write.before:
        try:
            if now is None or after is None:
                raise Problem(f"it has been {'deleted' if now is None else 'made again'} since")
            draft.write(write.path, revert(before, after, now))
        except Problem as problem:
            refusal = (
                f"{write.path}: cannot undo {change.verb} {change.id}, as {problem}; nothing was changed"
            )
            raise Problem(refusal) from None


def undo(place: Place, number: int = 0) -> Change:
    journal = place.store.journal

    def build(draft: Draft) -> Change:
        steps = (c for c in journal.changes(place.project.key) if c.state == DONE and c.verb != UNDO)
        if not (change := next((c for c in steps if number in (0, c.id)), None)):
            raise Problem(
                f"there is {f'no change {number}' if number else 'nothing'} to undo in {place.project.name}"
            )
        for write in reversed(journal.writes(change)):
            _take_back(draft, write, change)
        draft.summary, draft.undoes = f"{change.verb} {change.id}", change.id
        return change

    change, _ = place.store.change(place.project.key, place.origin, UNDO, build)
    if os.path.exists(os.path.join(place.store.root, paths.STATUS_FILE)):
        status_file.refresh(place.store)
    return change


def log(place: Place, limit: int, everywhere: bool = False) -> list[tuple[Change, list[Removed]]]:
    journal = place.store.journal
    return [
        (c, journal.removed(c)) for c in journal.changes(None if everywhere else place.project.key, limit)
    ]


def discarded(place: Place, limit: int = 500) -> list[tuple[Change, Removed]]:
    """Entries that are now only in the journal, newest first."""
    found: dict[tuple[str, str], tuple[Change, Removed]] = {}
    present: dict[str, set[str]] = {}
    for change, removed in log(place, limit):
        for item in removed if change.state == DONE else ():
            if item.path not in present:
                document = place.store.index.document(item.path)
                present[item.path] = {entry.text for entry in document.entries} if document else set()
            if item.text not in present[item.path]:
                found.setdefault((item.path, item.text), (change, item))
    return list(found.values())


def forget(place: Place, board: Board | None, everywhere: bool = False) -> list[str]:
    """Erases the journal's copies: of one board, which is deleted too, or of the project. Returns what it
    did.
    """
    store, journal = place.store, place.store.journal
    done = []
    if board:
        name = paths.file_name(board.session)
        briefing = os.path.join(place.project.folder, "briefings", name + ".md")

        def build(draft: Draft) -> None:
            for path in filter(os.path.exists, (briefing, board.path)):
                draft.write(path, None)

        store.change(place.project.key, place.origin, "", build)
        done.append(f"Deleted {board.path}.")
    with store.lock():
        changes = (
            journal.touching(os.path.realpath(board.path))
            if board
            else journal.changes(None if everywhere else place.project.key)
        )
        journal.drop([change.id for change in changes])
        with journal.open() as database:
            database.execute("VACUUM")
        store.close()
        for name in ("index.db", "chats.db"):
            cache.erase(store.local(name))
    done.append(
        f"Erased {count(len(changes), 'change')} from the journal, and the index. "
        "They can no longer be undone."
    )
    others = [
        "the clients' own records of the chats, which search will index again",
        "the handoff and its git history",
        "backups and synced copies of the store",
        *(
            f"{folder} in the store"
            for folder in ("drafts", "*/briefings", ".holdover/rescued", ".holdover/journal.db.damaged-*")
            if glob.glob(os.path.join(glob.escape(store.root), folder))
        ),
    ]
    return [*done, f"The text may remain in: {'; '.join(others)}."]
