"""The log of changes: each file before and after, and what a change removed."""

import os
import sqlite3
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from holdover.problems import Problem
from holdover.store.cache import create_private

VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL, project TEXT, origin TEXT, verb TEXT, summary TEXT,
    state TEXT, undoes INTEGER);
CREATE TABLE IF NOT EXISTS files (change INTEGER, path BLOB, before TEXT, after TEXT);
CREATE TABLE IF NOT EXISTS removed (change INTEGER, path BLOB, time TEXT, kind TEXT, text TEXT);
CREATE INDEX IF NOT EXISTS changes_by_state ON changes (state);
CREATE INDEX IF NOT EXISTS files_by_change ON files (change);
CREATE INDEX IF NOT EXISTS removed_by_change ON removed (change);
PRAGMA user_version = {VERSION};
COMMIT;
"""
STAGING, PENDING, DONE, UNDONE = "staging", "pending", "done", "undone"


class Write(NamedTuple):
    path: str
    before: str | None
    after: str | None


class Removed(NamedTuple):
    path: str
    time: str
    kind: str
    text: str


class Change(NamedTuple):
    id: int
    at: float
    project: str
    origin: str  # the project that the command ran in, where undo will be asked for
    verb: str  # empty for bookkeeping, which is no undo step
    summary: str
    state: str
    undoes: int


class Journal:
    def __init__(self, path: str, patience: float) -> None:
        self.path, self.patience = path, patience

    @contextmanager
    def open(self) -> Iterator[sqlite3.Connection]:
        create_private(self.path)
        database = sqlite3.connect(self.path, timeout=self.patience)
        try:
            database.executescript(
                "PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON"
            )
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise Problem(f"{self.path}: written by a newer holdover; upgrade to use this store")
            if version == 0:
                database.executescript(SCHEMA)
            with database:
                yield database
        except sqlite3.OperationalError as error:
            raise Problem(f"{self.path}: {error}") from None
        except sqlite3.DatabaseError as error:
            database.close()
            aside = f"{self.path}.damaged-{int(time.time())}"
            os.replace(self.path, aside)
            raise Damaged(
                f"{self.path}: {error}; it is kept as {os.path.basename(aside)}, and undo starts anew"
            ) from None
        finally:
            database.close()

    def _rows(self, sql: str, *values: object) -> list[Any]:
        if not os.path.exists(self.path):
            return []
        try:
            with self.open() as database:
                return database.execute(sql, values).fetchall()
        except Damaged as damage:
            print(f"holdover: {damage}", file=sys.stderr)
            return []

    def begin(self, change: Change, writes: list[Write], removed: list[Removed]) -> Change:
        with self.open() as database:
            number = database.execute(
                "INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", change[1:]
            ).lastrowid
            for table, rows in (
                ("files VALUES (?, ?, ?, ?)", writes),
                ("removed VALUES (?, ?, ?, ?, ?)", removed),
            ):
                database.executemany(
                    f"INSERT INTO {table}", [(number, os.fsencode(r[0]), *r[1:]) for r in rows]
                )
        return change._replace(id=number or 0)

    def mark(self, change: Change, state: str) -> None:
        with self.open() as database:
            database.execute("UPDATE changes SET state = ? WHERE id = ?", (state, change.id))
            if state == DONE:
                database.execute("UPDATE changes SET state = ? WHERE id = ?", (UNDONE, change.undoes))

    def drop(self, numbers: list[int]) -> None:
        with self.open() as database:
            for clause in ("files WHERE change", "removed WHERE change", "changes WHERE id"):
                database.executemany(f"DELETE FROM {clause} = ?", [(number,) for number in numbers])

    def unfinished(self) -> list[Change]:
        return [
            *map(Change._make, self._rows("SELECT * FROM changes WHERE state IN (?, ?)", STAGING, PENDING))
        ]

    def changes(self, project: str | None, limit: int = -1) -> list[Change]:
        """Finished changes, newest first: one project's, or with None all."""
        sql = "SELECT * FROM changes WHERE coalesce(? IN (project, origin), 1) AND state IN (?, ?)"
        return [
            *map(Change._make, self._rows(sql + " ORDER BY id DESC LIMIT ?", project, DONE, UNDONE, limit))
        ]

    def writes(self, change: Change) -> list[Write]:
        rows = self._rows("SELECT path, before, after FROM files WHERE change = ? ORDER BY rowid", change.id)
        return [Write(os.fsdecode(path), before, after) for path, before, after in rows]

    def removed(self, change: Change) -> list[Removed]:
        rows = self._rows(
            "SELECT path, time, kind, text FROM removed WHERE change = ? ORDER BY rowid", change.id
        )
        return [Removed(os.fsdecode(path), *rest) for path, *rest in rows]

    def touching(self, path: str) -> list[Change]:
        sql = "SELECT * FROM changes WHERE id IN (SELECT change FROM files WHERE path = ?)"
        return [*map(Change._make, self._rows(sql, os.fsencode(path)))]


class Damaged(Problem):
    pass
