"""The boards of one folder, found through the index and checked against the disk."""

import os
import sqlite3
import time
from collections.abc import Container, Iterator
from typing import Any

from holdover.problems import Problem, explain
from holdover.store import files, index
from holdover.store.board import Board, require_known_format
from holdover.store.index import Index
from holdover.store.paths import STATUS_FILE
from holdover.text.markdown.document import Document

PROJECT_FILE = "_project.md"
CHECK_EACH_UP_TO = 300
_NOT_BOARDS = (PROJECT_FILE, STATUS_FILE.lower(), "readme.md")
HANDOFF_NAMES = ("handover.md", "handoff.md")
_BATCH = 200


def _signature(path: str) -> str:
    try:
        return index.signature(os.stat(path))
    except OSError:
        return ""


class BoardFolder:
    def __init__(self, known: Index, folder: str, loose: bool = False, prefix: str = "") -> None:
        self.index, self.folder, self.loose, self.prefix = known, folder, loose, prefix
        self.key = os.fsencode(folder)
        self.thorough = False  # look at every file, however many there are
        self.deadline = float("inf")  # after this, files that still need parsing wait for the next command
        self.staged: dict[str, Board] = {}  # stand in for their files, in a preview
        self.checked = -1

    def holds(self, path: str) -> bool:
        folder, name = os.path.split(path)
        return folder == self.folder and self._is_board(name)

    def _is_board(self, name: str) -> bool:
        lowered = name.lower()
        if lowered in _NOT_BOARDS or (lowered in HANDOFF_NAMES and not self.loose):
            return False
        return lowered.endswith(files.MARKDOWN) and name.startswith(self.prefix) and name[0] != "."

    def open(self, path: str) -> Board | None:
        if path in self.staged:
            return self.staged[path]
        if (document := self.index.document(path)) is None:
            return None
        require_known_format(path, document)
        return Board(path, document, os.path.getmtime(path), self.loose)

    def _read(
        self, database: sqlite3.Connection, path: str, signed: str
    ) -> tuple[str, str, Board | None, str]:
        try:
            text = files.read(files.resolve(path) if os.path.islink(path) else path) or ""
            document = index.recall(database, path, text) or index.parse_file(path, text)
            require_known_format(path, document)
            return path, signed, Board(path, document, os.path.getmtime(path), self.loose), ""
        except (Problem, OSError) as error:
            return path, signed, None, explain(error)

    def _sync(self, database: sqlite3.Connection) -> None:
        folder_signature = _signature(self.folder)
        noted = database.execute(
            "SELECT signature, size FROM folders WHERE folder = ?", (self.key,)
        ).fetchone()
        # In a very large folder, its own time tells of files that came, went or were saved by rename.
        if noted and noted[0] == folder_signature and noted[1] > CHECK_EACH_UP_TO and not self.thorough:
            return
        rows = database.execute("SELECT name, signature FROM boards WHERE folder = ?", (self.key,))
        known = {os.fsdecode(name): signed for name, signed in rows}
        names = [*filter(self._is_board, os.listdir(self.folder))]
        base = self.folder + os.sep
        present = {name: _signature(base + name) for name in names}
        stale = sorted(
            (name for name in known | present if known.get(name, "") != present.get(name, "")), reverse=True
        )
        for start in range(0, len(stale), _BATCH):
            # Parsed first and written after, so that other processes wait for the index only briefly.
            batch = [
                self._read(database, base + name, present.get(name, ""))
                for name in stale[start : start + _BATCH]
            ]
            for path, signed, board, fault in batch:
                index.remember(database, path, board.document if board else None)
                index.file_board(database, path, signed, board, fault)
            database.commit()
            if time.monotonic() > self.deadline and start + _BATCH < len(stale):
                return
        if len(names) > CHECK_EACH_UP_TO and noted != (folder_signature, len(names)):
            database.execute(
                "REPLACE INTO folders VALUES (?, ?, ?)", (self.key, folder_signature, len(names))
            )

    def _query(self, sql: str, *values: object) -> list[Any]:
        if not os.path.isdir(self.folder):
            return []

        def work(database: sqlite3.Connection) -> list[Any]:
            if self.checked != self.index.generation:
                self._sync(database)
                self.checked = self.index.generation
            return database.execute(sql, (self.key, *values)).fetchall()

        return self.index.run(work)

    def look_again(self) -> None:
        self.checked = -1

    def signature(self) -> str:
        return _signature(self.folder)

    def wrote(self, path: str, document: Document | None, folder_was: str) -> None:
        """Takes in our own write, so that the next command has nothing to parse or scan."""

        def work(database: sqlite3.Connection) -> None:
            board = Board(path, document, time.time(), self.loose) if document else None
            index.file_board(database, path, _signature(path), board)
            sql = "UPDATE folders SET signature = ? WHERE folder = ? AND signature = ?"
            database.execute(sql, (self.signature(), self.key, folder_was))

        self.index.run(work)

    def _boards(self, names: list[tuple[bytes]], besides: Container[str] = ()) -> Iterator[Board]:
        for (name,) in names:
            path = os.path.join(self.folder, os.fsdecode(name))
            try:
                if path not in self.staged and path not in besides and (board := self.open(path)):
                    yield board
            except (Problem, OSError):
                continue  # Broken since the scan; the next one reports it.

    def having(
        self, trait: str, limit: int = -1, oldest_first: bool = False, besides: Container[str] = ()
    ) -> Iterator[Board]:
        """Boards with a trait, newest first. Each is read only when it is asked for."""
        order = "ASC" if oldest_first else "DESC"
        sql = (
            f"SELECT name FROM traits WHERE folder = ? AND trait = ? ORDER BY active {order}, "
            f"name {order} LIMIT ?"
        )
        staged = [board for board in self.staged.values() if trait in board.traits()]
        for board in self._boards(self._query(sql, trait, limit), besides):
            while staged and staged[0].active >= board.active:
                yield staged.pop(0)
            if self.thorough or trait in board.traits():  # It may have been edited in place, unseen.
                yield board
        yield from staged

    def first(self, trait: str) -> Board | None:
        return next(self.having(trait), None)

    def total(self, trait: str) -> int:
        sql = "SELECT total(weight) FROM traits WHERE folder = ? AND trait = ?" + " AND name != ?" * len(
            self.staged
        )
        names = [os.fsencode(os.path.basename(path)) for path in self.staged]
        staged = sum(board.traits().get(trait, 0) for board in self.staged.values())
        return sum(int(total) for (total,) in self._query(sql, trait, *names)) + staged

    def starting(self, prefix: str) -> list[Board]:
        sql = "SELECT name FROM traits WHERE folder = ? AND trait >= ? AND trait < ? LIMIT 20"
        return list(self._boards(self._query(sql, f"session {prefix}", f"session {prefix}\U0010ffff")))

    def containing(self, words: list[str], limit: int, trait: str = "") -> list[Board]:
        sql = "SELECT name FROM boards WHERE folder = ?" + " AND instr(words, ?)" * len(words)
        sql += " AND name IN (SELECT name FROM traits WHERE folder = ? AND trait = ?)" * bool(trait)
        values = [*words, *[self.key, trait] * bool(trait), limit]
        return list(self._boards(self._query(sql + " ORDER BY name DESC LIMIT ?", *values)))

    def faults(self) -> list[str]:
        sql = (
            "SELECT fault FROM traits JOIN boards USING (folder, name) WHERE folder = ? AND trait = 'faulty'"
        )
        return [fault for (fault,) in self._query(sql)]
