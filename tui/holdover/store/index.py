"""Remembers each Markdown file's parse, and what its board can be found by."""

import os
import sqlite3
from collections.abc import Callable

from holdover.problems import Problem
from holdover.store import board_summary, files
from holdover.store.board import Board
from holdover.store.cache import Cache
from holdover.store.traits import Trait
from holdover.text.letters import caseless
from holdover.text.markdown.document import Document, parse
from holdover.text.markdown.packing import packed, unpacked
from holdover.text.secrets import holds_secret, mask

VERSION = 15  # Raise it whenever a parse or a board's traits would come out differently.
_MOST_CHARACTERS_AT_HAND = 1_000_000
SCHEMA = """
CREATE TABLE IF NOT EXISTS parses (path BLOB PRIMARY KEY, parse BLOB);
CREATE TABLE IF NOT EXISTS boards (
    folder BLOB, name BLOB, signature TEXT, fault TEXT, summary BLOB, words TEXT,
    PRIMARY KEY (folder, name));
CREATE TABLE IF NOT EXISTS traits (
    folder BLOB, trait TEXT, active REAL, name BLOB, weight INTEGER,
    PRIMARY KEY (folder, trait, active, name)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS traits_of_a_board ON traits (folder, name);
CREATE TABLE IF NOT EXISTS folders (folder BLOB PRIMARY KEY, signature TEXT, size INTEGER);
CREATE TABLE IF NOT EXISTS presence (
    session TEXT PRIMARY KEY, agent TEXT, process TEXT, model TEXT, project TEXT, at REAL);
"""


def file_signature(path: str) -> str:
    """Changes whenever the file does. Empty if there is no such file."""
    try:
        status = os.stat(path)
    except OSError:
        return ""
    return f"{status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {status.st_ino}"


def parse_file(path: str, text: str) -> Document:
    try:
        return parse(text)
    except Problem as problem:
        raise Problem(f"{path}: {problem}") from None


def remember(database: sqlite3.Connection, path: str, document: Document | None) -> None:
    # A key that was typed straight into a file stays in that file alone.
    if document is None or holds_secret(document.text):
        database.execute("DELETE FROM parses WHERE path = ?", (os.fsencode(path),))
    else:
        database.execute("REPLACE INTO parses VALUES (?, ?)", (os.fsencode(path), packed(document)))


def recall(database: sqlite3.Connection, path: str, text: str) -> Document | None:
    row = database.execute("SELECT parse FROM parses WHERE path = ?", (os.fsencode(path),)).fetchone()
    document = unpacked(row[0]) if row else None
    return document if document and document.text == text else None


def _storable(text: str) -> str:
    """SQLite refuses the lone surrogates that stand for a file name's undecodable bytes."""
    return text.encode(errors="replace").decode()


def _searchable_words(board: Board) -> str:
    texts = [board.title, mask(board.header.branch), *(entry.words for entry in board.entries)]
    return caseless("\n".join(texts))


def file_board(
    database: sqlite3.Connection, path: str, signed: str, board: Board | None, fault: str = ""
) -> None:
    """Files a board under its traits; with no signature, takes it out."""
    key = folder, name = tuple(map(os.fsencode, os.path.split(path)))
    database.execute("DELETE FROM traits INDEXED BY traits_of_a_board WHERE folder = ? AND name = ?", key)
    if not signed:
        database.execute("DELETE FROM boards WHERE folder = ? AND name = ?", key)
        remember(database, path, None)
        return
    if board:
        words, traits, active = _searchable_words(board), board.traits, board.active
    else:
        words, traits, active = "", {Trait.FAULTY: 1}, 0.0
    summary = board_summary.packed(board.summary) if board else None
    values = (*key, signed, _storable(fault), summary, words)
    database.execute("REPLACE INTO boards VALUES (?, ?, ?, ?, ?, ?)", values)
    rows = [(folder, _storable(trait), active, name, weight) for trait, weight in traits.items()]
    database.executemany("INSERT INTO traits VALUES (?, ?, ?, ?, ?)", rows)


class Index(Cache):
    def __init__(self, locate: Callable[[], str], patience: float) -> None:
        super().__init__(locate, SCHEMA, VERSION, patience)
        self._at_hand: dict[str, Document] = {}  # by path; one brief or preview opens a board many times
        self._characters_at_hand = 0

    def document(self, path: str) -> Document | None:
        """The file as it is on disk now. It is parsed only if its text differs from the remembered one."""
        if os.path.realpath(path) != path:
            files.resolve(path)
        if (text := files.read(path)) is None:
            return None
        if path in self._at_hand and self._at_hand[path].text == text:
            return self._at_hand[path]
        document = self.run(lambda database: recall(database, path, text))
        if not document:
            document = parse_file(path, text)
            self.keep(path, document)
        if self._characters_at_hand > _MOST_CHARACTERS_AT_HAND:
            self._at_hand, self._characters_at_hand = {}, 0
        self._characters_at_hand += len(text)
        self._at_hand[path] = document
        return document

    def close(self) -> None:
        super().close()
        self._at_hand, self._characters_at_hand = {}, 0

    def keep(self, path: str, document: Document | None) -> None:
        self.run(lambda database: remember(database, path, document))
