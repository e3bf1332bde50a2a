"""The index of the clients' records: a row for each and, for search, what was said in it."""

import marshal
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from holdover.agents.clients import CLIENTS
from holdover.agents.files import RecordFile
from holdover.core import parallel
from holdover.core.chats import Chat, Digest, as_title, digest, record_files
from holdover.store.cache import Cache
from holdover.store.store import Store

VERSION = 2
SCHEMA = """
CREATE TABLE IF NOT EXISTS chats (
    id INTEGER PRIMARY KEY, size INTEGER, searchable INTEGER, path TEXT UNIQUE, modified REAL, agent TEXT,
    session TEXT, cwd TEXT, title TEXT, renamed INTEGER, last_active REAL, tokens INTEGER, model TEXT,
    ending TEXT, cut_short INTEGER, project TEXT);
CREATE TABLE IF NOT EXISTS vocabulary (id INTEGER PRIMARY KEY, words TEXT);
CREATE TABLE IF NOT EXISTS current (searchable INTEGER PRIMARY KEY, checksum INTEGER, listed BLOB);
CREATE TABLE IF NOT EXISTS said (id INTEGER PRIMARY KEY, text BLOB);
"""
_SELECT = f"SELECT {', '.join(Chat._fields)} FROM chats WHERE {{}} ORDER BY last_active DESC LIMIT {{}}"
_BATCH = 100  # records to a transaction
_PATIENCE = 2  # seconds to wait for another process's transaction
# Below these, starting other processes costs more than it saves.
_BYTES_WORTH_SHARING = 30_000_000
_SKIMS_WORTH_SHARING = 100
_MARSHAL_WITHOUT_REFERENCES = 2  # Later versions can write equal values in different ways.
Progress = Callable[[int, int], object]  # told how many are done of how many


class _Indexed(NamedTuple):
    """A record as it was when it was last read."""

    id: int
    size: int
    modified: float
    searchable: bool

    def is_current(self, file: RecordFile, whole: bool) -> bool:
        return self.size == file.size and self.modified == file.modified and (self.searchable or not whole)


def _renamed(chats: list[Chat]) -> list[Chat]:
    """With the titles that some clients keep outside their records."""
    titles = {session: title for client in CLIENTS.values() for session, title in client.titles().items()}
    return [
        chat._replace(title=as_title(titles[chat.session])) if chat.session in titles and chat.title else chat
        for chat in chats
    ]


def _stale(
    database: sqlite3.Connection, files: list[RecordFile], whole: bool, sweep: bool
) -> list[RecordFile]:
    """The files to read again, newest first. With `sweep`, the rows of all other files are dropped."""
    rows = database.execute("SELECT path, id, size, modified, searchable FROM chats")
    indexed = {path: _Indexed(*columns) for path, *columns in rows}
    if sweep:
        gone = [(indexed[path].id,) for path in indexed.keys() - {file.path for file in files}]
        for table in ("chats", "vocabulary", "said"):
            database.executemany(f"DELETE FROM {table} WHERE id = ?", gone)
    stale = [
        file for file in files if file.path not in indexed or not indexed[file.path].is_current(file, whole)
    ]
    return sorted(stale, key=lambda file: -file.modified)


def _put(database: sqlite3.Connection, file: RecordFile, read: Digest, whole: bool) -> None:
    chat = read.chat
    earlier = database.execute("SELECT id, renamed, title FROM chats WHERE path = ?", (file.path,)).fetchone()
    row_id, was_renamed, earlier_title = earlier or (None, False, "")
    if was_renamed and not chat.renamed and not whole:
        # The rename is in the middle of the record, which a skim passes over.
        chat = chat._replace(title=earlier_title, renamed=True)
    values = row_id, file.size, whole, *chat
    row_id = database.execute(f"REPLACE INTO chats VALUES ({', '.join('?' * len(values))})", values).lastrowid
    if whole:
        database.execute("REPLACE INTO vocabulary VALUES (?, ?)", (row_id, read.words))
        database.execute("REPLACE INTO said VALUES (?, ?)", (row_id, read.said))


def _read(
    database: sqlite3.Connection, stale: list[RecordFile], whole: bool, progress: Progress | None
) -> None:
    for agent in {file.agent for file in stale}:
        CLIENTS[agent].reader()  # Imported once here, and not in each worker.
    if whole:
        heavy = sum(file.size for file in stale) > _BYTES_WORTH_SHARING
    else:
        heavy = len(stale) > _SKIMS_WORTH_SHARING
    digests = parallel.each(lambda file: digest(file, whole), stale, heavy=heavy)
    batch = []
    for done, (file, read) in enumerate(zip(stale, digests, strict=True), 1):
        batch.append((file, read))
        if len(batch) == _BATCH or done == len(stale):
            for waiting in batch:
                _put(database, *waiting, whole=whole)
            database.commit()
            batch = []
            if progress:
                progress(done, len(stale))


class Catalogue(Cache):
    def __init__(self, store: Store) -> None:
        super().__init__(lambda: store.local("chats.db"), SCHEMA, VERSION, _PATIENCE)
        self.rows: list[Chat] = []  # of every chat in which something was said, as of the last full update

    def _load_unchanged(self, database: sqlite3.Connection, whole: bool, checksum: int) -> bool:
        """An unchanged disk is known by one checksum, and its rows load in one piece."""
        sql = "SELECT listed FROM current WHERE searchable >= ? AND checksum = ? ORDER BY searchable DESC"
        for (listed,) in database.execute(sql, (whole, checksum)).fetchall():
            with suppress(ValueError, EOFError, TypeError):
                self.rows = [*map(Chat._make, marshal.loads(listed))]
                return True
        return False

    def update(
        self, whole: bool = False, near: str = "", most: int | None = None, progress: Progress | None = None
    ) -> None:
        """Brings the rows up to date with the disk, newest first; with `whole`, the search index too."""
        files = record_files(near)
        checksum = zlib.crc32(marshal.dumps([*map(tuple, files)], _MARSHAL_WITHOUT_REFERENCES))

        def work(database: sqlite3.Connection) -> None:
            if self._load_unchanged(database, whole, checksum):
                return
            database.execute("DELETE FROM current WHERE checksum != ?", (checksum,))
            storable = [file for file in files if file.path.isprintable()]
            stale = _stale(database, storable, whole, sweep=not near)
            database.commit()
            _read(database, stale[:most], whole, progress)
            if not near and not most:
                listed = database.execute(_SELECT.format("title != ''", -1)).fetchall()
                database.execute(
                    "REPLACE INTO current VALUES (?, ?, ?)", (whole, checksum, marshal.dumps(listed))
                )
                self.rows = [*map(Chat._make, listed)]

        self.run(work)

    def _chats(self, condition: str, value: str, limit: int = -1) -> list[Chat]:
        sql = _SELECT.format(condition, limit)
        return _renamed(
            [*map(Chat._make, self.run(lambda database: database.execute(sql, (value,)).fetchall()))]
        )

    def listed(self) -> list[Chat]:
        return _renamed(self.rows)

    def newest_under(self, folder: str, limit: int) -> list[Chat]:
        return self._chats("title != '' AND instr(cwd, ?) = 1", folder, limit)

    def starting(self, prefix: str) -> list[Chat]:
        return self._chats("instr(session, ?) = 1", prefix.encode(errors="replace").decode())

    def containing(self, words: list[str]) -> set[str]:
        """The paths of the records in which every word was said."""
        conditions = "".join(" AND words GLOB ?" for _ in words)
        sql = f"SELECT path FROM vocabulary CROSS JOIN chats USING (id) WHERE 1{conditions}"
        # GLOB skips ahead to each first letter, and is several times as fast as instr.
        escapes = {ord(sign): f"[{sign}]" for sign in "*?["}
        values = [f"*{word.translate(escapes)}*" for word in words]
        return {path for (path,) in self.run(lambda database: database.execute(sql, values).fetchall())}

    def said(self, paths: list[str]) -> Iterator[str]:
        sql = "SELECT text FROM chats JOIN said USING (id) WHERE path = ?"
        for path in paths:
            row = self.run(lambda database: database.execute(sql, (path,)).fetchone())  # noqa: B023
            yield row[0].decode(errors="replace") if row else ""
