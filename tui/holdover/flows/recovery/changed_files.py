"""Checks the files that a chat changed against the disk."""

import os

from holdover.agents.expected import FileState
from holdover.agents.record import Record
from holdover.system import spelling
from holdover.text import times


def relative(path: str, folder: str) -> str:
    """`folder` is as a chat's row has it, and `path` as its record does, perhaps on another system."""
    separator = "\\" if spelling.has_drive(folder) else "/"
    start = folder.rstrip(separator) + separator
    parent, name = os.path.split(path)
    for spelled in (spelling.plain(path), os.path.join(spelling.real_if_here(parent), name)):
        if folder and spelled.startswith(start):
            return spelled.removeprefix(start).replace(separator, "/")
    return path


def by_edits(record: Record) -> dict[str, FileState]:
    """A file is missing only if the folder that the chat worked in is here to look in."""
    is_here = os.path.isdir(record.cwd)
    states = {}
    for path, expected in record.files.items():
        can_look = is_here or os.path.lexists(path)
        states[path] = expected.state(path) if can_look else FileState.UNKNOWN
    return states


def by_the_shell(record: Record, worktree: str, uncommitted: list[str]) -> list[str]:
    """No record says what a command changed. These files changed since the chat began, by no edit of its."""
    if not record.commands or not uncommitted:
        return []
    began = times.read(record.instructions[0].at) if record.instructions else 0
    edited = {os.path.realpath(path) for path in record.files}
    paths = [os.path.join(worktree, name) for name in uncommitted]
    return [path for path in paths if os.path.realpath(path) not in edited and _changed_at(path) >= began]


def _changed_at(path: str) -> float:
    """A deleted file has no time of its own, but its folder changed then."""
    while not os.path.lexists(path):
        path = os.path.dirname(path)
    return os.lstat(path).st_mtime
