"""The SQLite file that holds the browser chats. It is private to the user, and git leaves it out."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from enum import StrEnum
from typing import NamedTuple

from holdover.problems import Problem

FILE_NAME = "browser-chats.sqlite"
MEMORIES_PREFIX = "memories-"  # begins the id of the session that holds a project's imported memories
PASTE_PREFIX = "paste-"  # begins the id of a pasted conversation
_PATIENCE = 30.0  # seconds to wait for another process
# The bodies have a table of their own, so that a list need not page through them.
_SCHEMA = """
PRAGMA page_size = 16384;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS chats (
    key INTEGER PRIMARY KEY AUTOINCREMENT, session TEXT UNIQUE, project TEXT, size INTEGER, stored_at REAL,
    updated TEXT);
CREATE TABLE IF NOT EXISTS bodies (key INTEGER PRIMARY KEY, body BLOB);
"""


class Held(NamedTuple):
    key: int
    session: str
    project: str
    size: int
    stored_at: float


class Outcome(StrEnum):
    ADDED = "added"
    UPDATED = "updated"
    MOVED = "moved"  # from the project that an earlier import put it in
    UNCHANGED = "unchanged"


def path_in(store: str) -> str:
    return os.path.join(store, ".holdover", FILE_NAME)


@contextmanager
def opened(path: str, *, for_writing: bool = False) -> Iterator[sqlite3.Connection]:
    if for_writing and not os.path.exists(path):
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))
    if not os.path.exists(path):
        raise Problem(f"{path}: no such file")
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE)) as database, database:
            if for_writing:
                database.executescript(_SCHEMA)
            yield database
    except sqlite3.DatabaseError as error:
        raise Problem(f"{path}: {error}") from None


def contents(path: str, prefix: str = "") -> list[Held]:
    """The chats whose id begins so. A damaged file must not hide other clients' chats; `import` names it."""
    sql = f"SELECT {', '.join(Held._fields)} FROM chats WHERE session >= ?1 AND session < ?1 || char(1114111)"
    with suppress(Problem, UnicodeError), opened(path) as database:
        return [*map(Held._make, database.execute(sql, (prefix,)))]
    return []


def body(database: sqlite3.Connection, key: int) -> bytes | None:
    row = database.execute("SELECT body FROM bodies WHERE key = ?", (key,)).fetchone()
    return bytes(row[0]) if row else None


def body_of_session(database: sqlite3.Connection, session: str) -> bytes | None:
    row = database.execute("SELECT key FROM chats WHERE session = ?", (session,)).fetchone()
    return body(database, row[0]) if row else None


def put(database: sqlite3.Connection, session: str, project: str, updated: str, new_body: bytes) -> Outcome:
    """An older version of a chat never replaces a newer one."""
    sql = "SELECT key, project, updated FROM chats WHERE session = ?"
    known = database.execute(sql, (session,)).fetchone()
    key, outcome = None, Outcome.ADDED
    if known:
        key, known_project, known_updated = known
        is_news = updated >= known_updated and body(database, key) != new_body
        if not is_news and project == known_project:
            return Outcome.UNCHANGED
        if not is_news:
            sql = "UPDATE chats SET project = ?, stored_at = ? WHERE key = ?"
            database.execute(sql, (project, time.time(), key))
            return Outcome.MOVED
        outcome = Outcome.UPDATED
    row = key, session, project, len(new_body), time.time(), updated
    key = database.execute("REPLACE INTO chats VALUES (?, ?, ?, ?, ?, ?)", row).lastrowid
    database.execute("REPLACE INTO bodies VALUES (?, ?)", (key, new_body))
    return outcome


def erase(path: str, chats: Iterable[Held]) -> None:
    keys = [(held.key,) for held in chats]
    if not keys:
        return
    with opened(path, for_writing=True) as database:
        database.executemany("DELETE FROM chats WHERE key = ?", keys)
        database.executemany("DELETE FROM bodies WHERE key = ?", keys)
        database.commit()
        database.execute("VACUUM")
