"""All that a list of sessions needs of a board. The index holds it, so that a list reads no board."""

import marshal
from typing import NamedTuple


class Run(NamedTuple):
    """What a board says of its session, from which to judge whether that is live."""

    session: str
    agent: str
    active: float
    is_over: bool  # it has ended, or the file is not holdover's own
    process: str
    died: str  # the process, if a hook saw it gone


class BoardSummary(NamedTuple):
    path: str
    run: Run
    worktree: str

    title: str
    is_named: bool  # its header has a title
    has_goal: bool
    warning: str
    checksum: str  # of the file's text

    entry_count: int
    ours: bool
    waiting: bool
    triaged: float
    dismissed: float

    is_save: bool
    is_offered: bool
    is_retired: bool
    is_taken: bool
    folded_task: str | None  # its goal, if that went into the handoff


def packed(summary: BoardSummary) -> bytes:
    """Without the path, under which the index files it. marshal takes only plain tuples."""
    _path, run, *rest = summary
    return marshal.dumps((tuple(run), rest))


def unpacked(path: str, data: bytes) -> BoardSummary | None:
    """None if the bytes are damaged."""
    try:
        run, rest = marshal.loads(data)
        return BoardSummary(path, Run(*run), *rest)
    except (EOFError, TypeError, ValueError):
        return None
