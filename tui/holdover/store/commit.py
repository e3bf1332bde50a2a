"""Carries a change onto the disk so that a crash at any step leaves it whole or undone.

All new content is staged beside its file before the first one is replaced. A staged file that is
still there therefore shows, after a crash, exactly which files were not reached.
"""

import os
import sys
from contextlib import suppress

from holdover.problems import Problem, explain
from holdover.store import files
from holdover.store.draft import only_in
from holdover.store.journal import Change, Contents, Journal, Removed, State, Verb, Write
from holdover.text.markdown.document import parse

_AS_UMASK_ALLOWS = 0o666


class Raced(Problem):
    """An editor, which takes no lock, saved a file between our read and our write."""


def _stage(write: Write, store: str) -> None:
    if write.after is None:
        return
    data = write.after.encode()
    if len(data) > files.MAX_SIZE:
        raise Problem(f"{write.path}: would pass the limit of {files.MAX_SIZE_IN_WORDS}")
    in_store = write.path.startswith(store + os.sep)
    files.stage(write.path, data, files.PRIVATE if in_store else _AS_UMASK_ALLOWS)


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
        journal.mark(change, State.DONE)
    else:
        journal.drop([change.id])


def commit(journal: Journal, store: str, change: Change, contents: Contents) -> None:
    writes = contents.writes
    # One rename is all or nothing by itself, and a note is no undo step.
    logged = bool(change.verb) or len(writes) > 1
    if logged:
        change = journal.begin(change, contents)
    try:
        for write in writes:
            _stage(write, store)
        if logged:
            journal.mark(change, State.PENDING)
        if raced := [write.path for write in writes if not _holds(write.path, write.before)]:
            raise Raced(f"{raced[0]}: it keeps changing while holdover writes; nothing was changed")
    except (Problem, OSError):
        if logged:
            journal.mark(change, State.STAGING)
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
        with suppress(OSError):  # A stray staged file is harmless, and the next write replaces it.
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
            back = Write(write.path, before=write.after, after=write.before)
            _stage(back, store)
            _publish(back)
    journal.mark(change, State.STAGING)
    _abandon(journal, change, writes)


def _give_up(journal: Journal, change: Change, reached: list[Write], left: list[Write]) -> None:
    """Leaves a change half made, as both halves were edited since. What it removed stays in the journal."""
    removed = [
        Removed(write.path, entry.time, entry.kind, entry.text)
        for write in reached
        for entry in only_in(parse(write.before or ""), parse(write.after or ""))
    ]
    half = change._replace(
        verb=change.verb or Verb.CHANGE, summary=f"{change.summary} (cut short)", state=State.DONE, undoes=0
    )
    journal.begin(half, Contents(reached, removed, folded=[]))
    _abandon(journal, change, left)
    names = ", ".join(write.path for write in left)
    print(
        f"holdover: a change was cut short before it reached {names}; `holdover log` shows it",
        file=sys.stderr,
    )


def _finish(journal: Journal, store: str, change: Change, writes: list[Write]) -> None:
    if change.state == State.STAGING:
        _abandon(journal, change, writes)
        return
    writes = [write for write in writes if files.resolve(write.path) == write.path]
    left = [write for write in writes if not _was_reached(write)]
    reached = [write for write in writes if write not in left]
    if all(_holds(write.path, write.before) for write in left):
        for write in left:
            # Staging afresh and failing would lose the staged file, the sign that this one was not reached.
            if not _holds(files.staged_name(write.path), write.after):
                _stage(write, store)
            _publish(write)
        _close(journal, change)
    elif all(_holds(write.path, write.after) for write in reached):
        _take_back(journal, store, change, writes)
    else:
        _give_up(journal, change, reached, left)


def finish_interrupted(journal: Journal, store: str) -> dict[str, str]:
    """Completes a change that was cut short, or rolls it back if a file it had not reached was edited.

    If neither can be done yet, only that change's own files must wait. Returns them, each with the cause.
    """
    stuck: dict[str, str] = {}
    for change in journal.unfinished():
        writes = journal.writes(change)
        try:
            _finish(journal, store, change, writes)
        except (Problem, OSError) as error:
            stuck |= dict.fromkeys((write.path for write in writes), explain(error))
    return stuck
