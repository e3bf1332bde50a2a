"""Carries a change onto the disk so that a crash at any step leaves it whole or undone.

All new content is staged beside its file before the first one is replaced. A staged file that is
still there therefore shows, after a crash, exactly which files were not reached.
"""

import os
import sys

from holdover.problems import Problem
from holdover.store import files
from holdover.store.journal import DONE, PENDING, STAGING, Change, Journal, Removed, Write
from holdover.text.markdown.document import parse


class Raced(Problem):
    """An editor, which takes no lock, saved a file between our read and our write."""


def _stage(write: Write, store: str) -> None:
    if write.after is not None:
        if len(data := write.after.encode()) > files.MAX_SIZE:
            raise Problem(f"{write.path}: would pass the limit of {files.MAX_SIZE // 1_000_000} MB")
        files.stage(write.path, data, 0o600 if write.path.startswith(store + os.sep) else 0o666)


def _publish(write: Write) -> None:
    if write.after is None:
        files.delete(write.path)
    else:
        files.publish(write.path)


def _holds(path: str, text: str | None) -> bool:
    try:
        return files.read(path) == text
    except (Problem, OSError):
        return False


def _close(journal: Journal, change: Change) -> None:
    if change.verb:
        journal.mark(change, DONE)
    else:
        journal.drop([change.id])


def commit(journal: Journal, store: str, change: Change, writes: list[Write], removed: list[Removed]) -> None:
    # One rename is all or nothing by itself, and a note is no undo step.
    logged = bool(change.verb) or len(writes) > 1
    if logged:
        change = journal.begin(change, writes, removed)
    try:
        for write in writes:
            _stage(write, store)
        if logged:
            journal.mark(change, PENDING)
        if raced := [write.path for write in writes if not _holds(write.path, write.before)]:
            raise Raced(f"{raced[0]}: it keeps changing while holdover writes; nothing was changed")
    except (Problem, OSError):
        if logged:
            journal.mark(change, STAGING)
        _abandon(journal if logged else None, change, writes)
        raise
    try:
        for write in writes:
            _publish(write)
    except OSError:
        if logged:
            _take_back(journal, store, change, writes)
        raise
    if logged:
        _close(journal, change)


def _abandon(journal: Journal | None, change: Change, writes: list[Write]) -> None:
    for write in writes:
        files.unstage(write.path)
    if journal:
        journal.drop([change.id])


def _was_reached(write: Write) -> bool:
    if write.after is None:
        return not os.path.exists(write.path)
    return not files.is_staged(write.path) and not _holds(write.path, write.before)


def _take_back(journal: Journal, store: str, change: Change, writes: list[Write]) -> None:
    for write in reversed(writes):
        if _holds(write.path, write.after):
            _stage(back := Write(write.path, write.after, write.before), store)
            _publish(back)
    journal.mark(change, STAGING)
    _abandon(journal, change, writes)


def _give_up(journal: Journal, change: Change, reached: list[Write], left: list[Write]) -> None:
    """Both halves have been edited since, so neither is touched. The journal keeps what the first half
    removed.
    """
    removed = []
    for path, before, after in reached:
        remaining = {found.text for found in parse(after or "").entries}
        removed += [
            Removed(path, e.time, e.kind, e.text)
            for e in parse(before or "").entries
            if e.text not in remaining
        ]
    half = change._replace(
        verb=change.verb or "change", summary=f"{change.summary} (cut short)", state=DONE, undoes=0
    )
    journal.begin(half, reached, removed)
    _abandon(journal, change, left)
    names = ", ".join(write.path for write in left)
    print(
        f"holdover: a change was cut short before it reached {names}; `holdover log` shows it",
        file=sys.stderr,
    )


def finish_interrupted(journal: Journal, store: str) -> None:
    """Completes a change that was cut short, or rolls it back if a file it had not reached was edited."""
    for change in journal.unfinished():
        writes = [write for write in journal.writes(change) if files.resolve(write.path) == write.path]
        left = [write for write in writes if not _was_reached(write)]
        if change.state == STAGING:
            _abandon(journal, change, writes)
        elif all(_holds(write.path, write.before) for write in left):
            for write in left:
                _stage(write, store)
                _publish(write)
            _close(journal, change)
        elif all(_holds(write.path, write.after) for write in writes if write not in left):
            _take_back(journal, store, change, writes)
        else:
            _give_up(journal, change, [write for write in writes if write not in left], left)
