"""Opens OpenCode's database so that only its chats can be read, and finds them there.

Version 2 copies the chats of version 1 into new tables under the same ids, and keeps the old tables.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from holdover.agents.files import RecordFile, Wanted
from holdover.problems import Problem

OLD_SESSIONS, NEW_SESSIONS = "session", "session_v2"
# The same file holds credentials and accounts. SQLite itself is told to refuse every other table.
_READABLE = frozenset(
    (
        "sqlite_master",
        OLD_SESSIONS,
        "message",
        "part",
        NEW_SESSIONS,
        "session_message",
        "session_part",
        "session_inbox",
    )
)
_PATIENCE = 0.25  # seconds; a hook reads it too
_URI_ESCAPES = str.maketrans({"%": "%25", "?": "%3F", "#": "%23"})

# By table, when the newest row of a session `s` was written. A session's own row does not change in mid-turn.
_LAST_WRITTEN = {
    "message": "time_updated FROM message WHERE session_id = s.id ORDER BY time_created DESC",
    "part": "time_updated FROM part WHERE session_id = s.id ORDER BY rowid DESC",
    "session_message": "time_updated FROM session_message WHERE session_id = s.id ORDER BY seq DESC",
    "session_part": "max(time_updated) FROM session_part WHERE session_id = s.id",
    "session_inbox": "max(time_created) FROM session_inbox WHERE session_id = s.id",
}
_ROWS_OF = {
    OLD_SESSIONS: ("message", "part"),
    NEW_SESSIONS: ("session_message", "session_part", "session_inbox"),
}


def _authorise(action: int, table: str | None, *_: str | None) -> int:
    if action == sqlite3.SQLITE_READ:
        is_allowed = table in _READABLE
    else:
        is_allowed = action in (sqlite3.SQLITE_SELECT, sqlite3.SQLITE_FUNCTION)
    return sqlite3.SQLITE_OK if is_allowed else sqlite3.SQLITE_DENY


@contextmanager
def opened(path: str) -> Iterator[sqlite3.Connection]:
    # While OpenCode runs, its latest rows are in the log beside the file. With no log there, even a
    # read-only connection would make one, unless it is told that the file does not change.
    path = os.path.realpath(path)
    mode = "mode=ro" if os.path.exists(path + "-wal") else "immutable=1"
    address = f"file:{path.translate(_URI_ESCAPES)}?{mode}"
    try:
        with closing(sqlite3.connect(address, uri=True, timeout=_PATIENCE)) as connection:
            connection.set_authorizer(_authorise)
            connection.text_factory = lambda text: text.decode(errors="replace")
            yield connection
    except sqlite3.Error as error:
        raise Problem(f"{path}: {error}") from None


def tables(connection: sqlite3.Connection) -> set[str]:
    return {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _last_changes(connection: sqlite3.Connection, wanted: Wanted) -> dict[str, int]:
    """By session, in milliseconds. A subagent's session is left out."""
    present = tables(connection)
    if present and present.isdisjoint(_ROWS_OF):
        raise Problem("it has no table of sessions")
    changes: dict[str, int] = {}
    for table in sorted(present.intersection(_ROWS_OF)):
        latest = [f"(SELECT {_LAST_WRITTEN[rows]} LIMIT 1)" for rows in _ROWS_OF[table] if rows in present]
        query = (
            f"SELECT id, {', '.join(['time_updated', *latest])} FROM {table} AS s WHERE parent_id IS NULL "
            "AND instr(id, ?) = 1 AND instr(lower(replace(directory, '\\', '/')), ?) = 1"
        )
        for session, *moments in connection.execute(query, (wanted.session, wanted.near.replace("\\", "/"))):
            changes[session] = max([changes.get(session, 0), *filter(None, moments)])
    return changes


def records(path: str, agent: str, wanted: Wanted) -> list[RecordFile]:
    try:
        with opened(path) as connection:
            changes = _last_changes(connection, wanted)
    except Problem:
        # One row for the whole file, whose reader then says what is wrong with it.
        return [RecordFile(f"{path}#", agent, 1, os.path.getmtime(path))]
    except UnicodeEncodeError:
        return []  # What is wanted is no text, so no row holds it.
    return [RecordFile(f"{path}#{session}", agent, 1, moment / 1000) for session, moment in changes.items()]
