"""The log of changes: each file before and after, and what a change removed."""

import os
import sqlite3
import sys
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Any, NamedTuple

from holdover.problems import Problem
from holdover.store.cache import create_private

VERSION = 2  # 2 added the table `folded`, so running the schema again is the whole upgrade.
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT, at REAL, project TEXT, origin TEXT, verb TEXT, summary TEXT,
    state TEXT, undoes INTEGER);
CREATE TABLE IF NOT EXISTS files (change INTEGER, path BLOB, before TEXT, after TEXT);
CREATE TABLE IF NOT EXISTS removed (change INTEGER, path BLOB, time TEXT, kind TEXT, text TEXT);
CREATE TABLE IF NOT EXISTS folded (change INTEGER, path BLOB, time TEXT, kind TEXT, text TEXT, section TEXT);
CREATE INDEX IF NOT EXISTS changes_by_state ON changes (state);
CREATE INDEX IF NOT EXISTS files_by_change ON files (change);
CREATE INDEX IF NOT EXISTS files_by_path ON files (path);
CREATE INDEX IF NOT EXISTS removed_by_change ON removed (change);
CREATE INDEX IF NOT EXISTS folded_by_change ON folded (change);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_CONTENT_TABLES = ("files", "removed", "folded")  # in the order of the fields of `Contents`


class Verb(StrEnum):
    """What a change did, as `log` names it. The journal stores these words."""

    NONE = ""  # a note or bookkeeping, which is no undo step
    CHANGE = "change"  # one with no verb that a crash cut short
    ARRANGE = "arrange"
    BLOCK = "block"
    CLEAR = "clear"
    CLOSE = "close"
    CONFORM = "conform"
    DISMISS = "dismiss"
    EDIT = "edit"
    FINISH = "finish"
    LINK = "link"
    LOAD = "load"
    PLAN = "plan"
    PROPOSE = "propose"
    PRUNE = "prune"
    RECOVER = "recover"
    REDO = "redo"
    RELEASE = "release"
    RENAME = "rename"
    RESTORE = "restore"
    RETIRE = "retire"
    REVIEW = "review"
    SAVE = "save"
    SETTLE = "settle"
    TAKE_OVER = "take-over"
    TICK = "tick"
    TIDY = "tidy"
    TRIAGE = "triage"
    UNDO = "undo"


class State(StrEnum):
    STAGING = "staging"  # no file has been replaced yet
    PENDING = "pending"  # all files are staged, and some may have been replaced
    DONE = "done"
    UNDONE = "undone"


class Damaged(Problem):
    pass


class Write(NamedTuple):
    path: str
    before: str | None
    after: str | None


class Removed(NamedTuple):
    path: str
    time: str
    kind: str
    text: str


class Folded(NamedTuple):
    path: str  # the board
    time: str
    kind: str
    text: str
    section: str  # the title of the heading that it went under


class Contents(NamedTuple):
    writes: list[Write]
    removed: list[Removed]
    folded: list[Folded]


class Change(NamedTuple):
    id: int = 0
    at: float = 0
    project: str = ""
    origin: str = ""  # the project that the command ran in, where undo will be asked for
    verb: str = Verb.NONE  # a Verb, as the journal gives it back
    summary: str = ""
    state: str = State.STAGING
    undoes: int = 0  # for an undo, the change that it took back; for a redo, that undo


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
            if version < VERSION:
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

    def _changes(self, condition: str, *values: object, limit: int = -1) -> list[Change]:
        sql = f"SELECT * FROM changes WHERE {condition} ORDER BY id DESC LIMIT ?"
        return [*map(Change._make, self._rows(sql, *values, limit))]

    def _contents(self, table: str, condition: str, *values: object) -> list[tuple[Any, ...]]:
        rows = self._rows(f"SELECT * FROM {table} WHERE {condition} ORDER BY rowid", *values)
        return [(os.fsdecode(path), *rest) for _change, path, *rest in rows]

    def begin(self, change: Change, contents: Contents) -> Change:
        sql = "INSERT INTO changes VALUES (NULL, :at, :project, :origin, :verb, :summary, :state, :undoes)"
        with self.open() as database:
            number = database.execute(sql, change._asdict()).lastrowid or 0
            tables: list[Iterable[tuple[Any, ...]]] = [contents.writes, contents.removed, contents.folded]
            for table, rows in zip(_CONTENT_TABLES, tables, strict=True):
                for path, *rest in rows:
                    marks = ", ".join("?" for _ in rest)
                    values = (number, os.fsencode(path), *rest)
                    database.execute(f"INSERT INTO {table} VALUES (?, ?, {marks})", values)
        return change._replace(id=number)

    def mark(self, change: Change, state: State) -> None:
        sql = "UPDATE changes SET state = ? WHERE id = ?"
        with self.open() as database:
            database.execute(sql, (state, change.id))
            if state == State.DONE and change.undoes:
                database.execute(sql, (State.UNDONE, change.undoes))
                # Taking back an undo puts the change that it had taken back in force again.
                redone = "UPDATE changes SET state = ? WHERE id = (SELECT undoes FROM changes WHERE id = ?)"
                database.execute(redone, (State.DONE, change.undoes))

    def drop(self, numbers: Iterable[int]) -> None:
        rows = [(number,) for number in numbers]
        with self.open() as database:
            for table in _CONTENT_TABLES:
                database.executemany(f"DELETE FROM {table} WHERE change = ?", rows)
            database.executemany("DELETE FROM changes WHERE id = ?", rows)

    def unfinished(self) -> list[Change]:
        return self._changes("state IN (?, ?)", State.STAGING, State.PENDING)[::-1]

    def changes(self, project: str | None, limit: int = -1) -> list[Change]:
        """Finished changes, newest first: one project's, or with None all."""
        condition = "coalesce(? IN (project, origin), 1) AND state IN (?, ?)"
        return self._changes(condition, project, State.DONE, State.UNDONE, limit=limit)

    def touching(self, path: str) -> list[Change]:
        """Oldest first."""
        return self._changes("id IN (SELECT change FROM files WHERE path = ?)", os.fsencode(path))[::-1]

    def paths(self) -> set[str]:
        """Every file that it has a copy of."""
        return {os.fsdecode(path) for (path,) in self._rows("SELECT DISTINCT path FROM files")}

    def writes(self, change: Change) -> list[Write]:
        return [*map(Write._make, self._contents("files", "change = ?", change.id))]

    def removed(self, change: Change) -> list[Removed]:
        return [*map(Removed._make, self._contents("removed", "change = ?", change.id))]

    def folded(self, change: Change) -> list[Folded]:
        return [*map(Folded._make, self._contents("folded", "change = ?", change.id))]

    def since(self, change: Change) -> tuple[dict[int, list[Removed]], dict[int, list[Folded]]]:
        """What this change and each later one removed and folded, by the change's number."""
        removed, folded = defaultdict(list), defaultdict(list)
        sql = "SELECT * FROM {} WHERE change >= ? ORDER BY rowid"
        for number, path, *rest in self._rows(sql.format("removed"), change.id):
            removed[number].append(Removed(os.fsdecode(path), *rest))
        for number, path, *rest in self._rows(sql.format("folded"), change.id):
            folded[number].append(Folded(os.fsdecode(path), *rest))
        return removed, folded

    def removed_from(self, path_prefix: str) -> list[Removed]:
        """From every file whose path starts so, oldest first, whether or not the change still stands."""
        return [
            *map(Removed._make, self._contents("removed", "instr(path, ?) = 1", os.fsencode(path_prefix)))
        ]

    def folded_from(self, path_prefix: str) -> list[Folded]:
        return [*map(Folded._make, self._contents("folded", "instr(path, ?) = 1", os.fsencode(path_prefix)))]
