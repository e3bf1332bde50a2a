"""The boards of one folder, found through the index and checked against the disk."""

import os
import sqlite3
import sys
import time
from collections.abc import Container, Iterator
from typing import Any, NamedTuple

from holdover.problems import Problem, explain
from holdover.store import board_summary, files, index
from holdover.store.board import Board, require_known_format
from holdover.store.board_summary import BoardSummary
from holdover.store.index import Index, file_signature
from holdover.store.paths import STATUS_FILE
from holdover.store.traits import AnyTrait, Trait
from holdover.text.markdown.document import Document

PROJECT_FILE = "_project.md"
CHECK_EACH_UP_TO = 300
_CHECK_EACH_FOR_A_BRIEF = 2000
_NEWEST_ALWAYS_CHECKED = 50
_NOT_BOARDS = (PROJECT_FILE, STATUS_FILE.lower(), "readme.md")
HANDOFF_NAMES = ("handover.md", "handoff.md")
_BATCH = 200
_MOST_NAMESAKES = 20


class Sighting(NamedTuple):
    """A board as the index knows it."""

    session: str
    path: str
    at: float


class BoardFolder:
    def __init__(self, known: Index, folder: str, loose: bool = False, prefix: str = "") -> None:
        self.index, self.folder, self.loose, self.prefix = known, folder, loose, prefix
        self.key = os.fsencode(folder)
        self.thorough = False  # look at every file, however many there are
        self.is_for_a_brief = False
        self.was_glanced_at = False  # the last comparison did not look at every file
        self.deadline = float("inf")  # after this, files that still need parsing wait for the next command
        self.staged: dict[str, Board] = {}  # stand in for their files, in a preview
        self.checked = -1  # the index's generation when the folder was last compared with it

    def holds(self, path: str) -> bool:
        folder, name = os.path.split(path)
        return folder == self.folder and self._is_board(name)

    def _is_board(self, name: str) -> bool:
        lowered = name.lower()
        if lowered in _NOT_BOARDS or (lowered in HANDOFF_NAMES and not self.loose):
            return False
        return lowered.endswith(files.MARKDOWN) and name.startswith(self.prefix) and not name.startswith(".")

    def open(self, path: str) -> Board | None:
        if path in self.staged:
            return self.staged[path]
        if not path.lower().endswith(files.MARKDOWN):  # A row's key can also be the path of a chat's record.
            raise Problem(f"{path}: is not a Markdown file")
        if (document := self.index.document(path)) is None:
            return None
        require_known_format(path, document)
        return Board(path, document, os.path.getmtime(path), self.loose)

    def _read(self, database: sqlite3.Connection, path: str) -> tuple[Board | None, str]:
        """The board, or why it cannot be read."""
        try:
            text = files.read(files.resolve(path) if os.path.islink(path) else path) or ""
            document = index.recall(database, path, text) or index.parse_file(path, text)
            require_known_format(path, document)
            return Board(path, document, os.path.getmtime(path), self.loose), ""
        except (Problem, OSError) as error:
            return None, explain(error)

    def _file_again(self, database: sqlite3.Connection, signatures: dict[str, str]) -> None:
        # Parsed first and written after, so that other processes wait for the index only briefly.
        readings = {path: self._read(database, path) for path in signatures}
        for path, (board, fault) in readings.items():
            index.remember(database, path, board.document if board else None)
            index.file_board(database, path, signatures[path], board, fault)
        database.commit()

    def _looks_unchanged(self, database: sqlite3.Connection, size: int) -> bool:
        """For a very large folder whose own time shows that no file came, went or was saved by rename.

        An edit in place leaves that time alone, so the boards that are likeliest to get one are looked at.
        """
        most = _CHECK_EACH_FOR_A_BRIEF if self.is_for_a_brief else CHECK_EACH_UP_TO
        if self.thorough or size <= most:
            return False
        newest = "SELECT name, signature FROM boards WHERE folder = ? ORDER BY name DESC LIMIT ?"
        faulty = """SELECT name, signature FROM traits JOIN boards USING (folder, name)
            WHERE folder = ? AND trait = ?"""
        rows = database.execute(newest, (self.key, _NEWEST_ALWAYS_CHECKED)).fetchall()
        rows += database.execute(faulty, (self.key, Trait.FAULTY)).fetchall()
        return all(signed == file_signature(self._path(name)) for name, signed in rows)

    def _sync(self, database: sqlite3.Connection) -> None:
        folder_signature = file_signature(self.folder)
        sql = "SELECT signature, size FROM folders WHERE folder = ?"
        noted_signature, noted_size = database.execute(sql, (self.key,)).fetchone() or ("", 0)
        if noted_signature == folder_signature and self._looks_unchanged(database, noted_size):
            self.was_glanced_at = True
            return
        rows = database.execute("SELECT name, signature FROM boards WHERE folder = ?", (self.key,))
        known = {os.fsdecode(name): signed for name, signed in rows}
        base = self.folder + os.sep
        present = {
            name: file_signature(base + name) for name in os.listdir(self.folder) if self._is_board(name)
        }
        differing = {name for name, signed in known.items() ^ present.items() if signed}
        stale = sorted(differing, reverse=True)  # Names begin with the date, so the newest are read first.
        for start in range(0, len(stale), _BATCH):
            if start and time.monotonic() > self.deadline:
                return
            batch = stale[start : start + _BATCH]
            self._file_again(database, {base + name: present.get(name, "") for name in batch})
        size = len(present)
        if size > CHECK_EACH_UP_TO and (noted_signature, noted_size) != (folder_signature, size):
            database.execute("REPLACE INTO folders VALUES (?, ?, ?)", (self.key, folder_signature, size))

    def _query(self, sql: str, *values: object) -> list[Any]:
        if not os.path.isdir(self.folder):
            return []

        def work(database: sqlite3.Connection) -> list[Any]:
            if self.checked != self.index.generation:
                self._sync(database)
                self.checked = self.index.generation
            return database.execute(sql, (self.key, *values)).fetchall()

        return self.index.run(work)

    def look_closely(self) -> None:
        """A rule may have been typed into any board, and must not be missing from a brief."""
        if self.was_glanced_at and not self.is_for_a_brief:
            self.look_again()
        self.is_for_a_brief = True

    def look_again(self) -> None:
        self.checked = -1

    def signature(self) -> str:
        return file_signature(self.folder)

    def wrote(self, path: str, document: Document | None, folder_was: str) -> None:
        """Takes in our own write, so that the next command has nothing to parse or scan."""

        def work(database: sqlite3.Connection) -> None:
            board = Board(path, document, time.time(), self.loose) if document else None
            index.file_board(database, path, file_signature(path), board)
            sql = "UPDATE folders SET signature = ? WHERE folder = ? AND signature = ?"
            database.execute(sql, (self.signature(), self.key, folder_was))

        self.index.run(work)

    def _path(self, name: bytes) -> str:
        return os.path.join(self.folder, os.fsdecode(name))

    def _boards(self, names: list[tuple[bytes]], besides: Container[str] = ()) -> Iterator[Board]:
        for (name,) in names:
            path = self._path(name)
            try:
                if path not in self.staged and path not in besides and (board := self.open(path)):
                    yield board
            except (Problem, OSError):
                continue  # Broken since the scan; the next one reports it.

    def having(
        self, trait: AnyTrait, limit: int = -1, oldest_first: bool = False, besides: Container[str] = ()
    ) -> Iterator[Board]:
        """Boards with a trait, newest first. Each is read only when it is asked for."""
        order = "ASC" if oldest_first else "DESC"
        sql = f"""SELECT name, signature FROM traits CROSS JOIN boards USING (folder, name)
            WHERE folder = ? AND trait = ? ORDER BY active {order}, name {order} LIMIT ?"""
        staged = [board for board in self.staged.values() if trait in board.traits]
        for name, signature in self._query(sql, trait, limit):
            for board in self._boards([(name,)], besides):
                while staged and staged[0].active >= board.active:
                    yield staged.pop(0)
                # A board that was edited in place, unseen, may have lost the trait.
                if self.thorough or signature == file_signature(board.path) or trait in board.traits:
                    yield board
        yield from staged

    def lightest(self, trait: AnyTrait, at_most: int) -> Iterator[Board]:
        """Boards whose trait weighs no more than that, the lightest first."""
        sql = "SELECT name FROM traits WHERE folder = ? AND trait = ? AND weight <= ? ORDER BY weight, active"
        return self._boards(self._query(sql, trait, at_most))

    def summaries(
        self, trait: AnyTrait, limit: int = -1, oldest_first: bool = False
    ) -> Iterator[BoardSummary]:
        """As `having`, but from the index. Only a board that was edited in place, unseen, is read."""
        order = "ASC" if oldest_first else "DESC"
        sql = f"""SELECT name, signature, summary FROM traits JOIN boards USING (folder, name)
            WHERE folder = ? AND trait = ? ORDER BY active {order}, name {order} LIMIT ?"""
        base = self.folder + os.sep
        for name, signature, packed in self._query(sql, trait, limit):
            path = base + os.fsdecode(name)
            is_current = self.thorough or signature == file_signature(path)
            if is_current and (summary := board_summary.unpacked(path, packed)):
                yield summary
            else:
                yield from (board.summary for board in self._boards([(name,)]))

    def every(self) -> Iterator[Board]:
        """Each board that can be read."""
        return self._boards(self._query("SELECT name FROM boards WHERE folder = ? AND fault = ''"))

    def first(self, trait: AnyTrait) -> Board | None:
        return next(self.having(trait), None)

    def total(self, trait: AnyTrait) -> int:
        """The sum of the trait's weights: for most traits, how many boards have it."""
        staged_names = [os.fsencode(os.path.basename(path)) for path in self.staged]
        marks = ", ".join("?" for _ in staged_names)
        sql = f"SELECT total(weight) FROM traits WHERE folder = ? AND trait = ? AND name NOT IN ({marks})"
        on_disk = sum(int(total) for (total,) in self._query(sql, trait, *staged_names))
        return on_disk + sum(board.traits.get(trait, 0) for board in self.staged.values())

    def newest_with(self, trait: AnyTrait) -> Sighting | None:
        """Answered from the index alone, with no board read."""
        prefix = Trait.SESSION.of("")
        # CROSS JOIN fixes the order. Left to itself, SQLite begins with every board's session.
        sql = """
            SELECT named.trait, name, wanted.active FROM traits AS wanted
            CROSS JOIN traits AS named INDEXED BY traits_of_a_board USING (folder, name)
            WHERE folder = ? AND wanted.trait = ? AND instr(named.trait, ?) = 1
            ORDER BY wanted.active DESC LIMIT 1"""
        for session, name, active in self._query(sql, trait, prefix):
            return Sighting(session.removeprefix(prefix), self._path(name), active)
        return None

    def signatures(self, trait: Trait | None = None) -> dict[str, str]:
        """By path, for the boards with a trait or else all readable ones. Each changes when its file does."""
        if trait:
            sql = """SELECT name, signature FROM traits JOIN boards USING (folder, name)
                WHERE folder = ? AND trait = ?"""
            rows = self._query(sql, trait)
        else:
            rows = self._query("SELECT name, signature FROM boards WHERE folder = ? AND fault = ''")
        base = self.folder + os.sep
        return {base + os.fsdecode(name): signature for name, signature in rows}

    def starting(self, prefix: str) -> list[Board]:
        """Boards whose session's id starts so."""
        sql = "SELECT name FROM traits WHERE folder = ? AND trait >= ? AND trait < ? LIMIT ?"
        lowest = Trait.SESSION.of(prefix)
        return list(self._boards(self._query(sql, lowest, lowest + chr(sys.maxunicode), _MOST_NAMESAKES)))

    def containing(self, words: list[str], limit: int, trait: Trait | None = None) -> list[Board]:
        conditions = ["folder = ?", *("instr(words, ?)" for _ in words)]
        values: list[object] = [*words]
        if trait:
            conditions.append("name IN (SELECT name FROM traits WHERE folder = ? AND trait = ?)")
            values += [self.key, trait]
        sql = f"SELECT name FROM boards WHERE {' AND '.join(conditions)} ORDER BY name DESC LIMIT ?"
        return list(self._boards(self._query(sql, *values, limit)))

    def faults(self) -> list[str]:
        sql = "SELECT fault FROM traits JOIN boards USING (folder, name) WHERE folder = ? AND trait = ?"
        return [fault for (fault,) in self._query(sql, Trait.FAULTY)]
