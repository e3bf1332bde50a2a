"""The index of the clients' records: a row for each."""

import marshal
import sqlite3
import zlib
from contextlib import suppress
from itertools import islice

from holdover.agents.clients import CLIENTS
from holdover.agents.files import RecordFile
from holdover.core import parallel
from holdover.core.chats import Chat, as_title, record_files, skimmed, with_assigned_projects
from holdover.store.cache import Cache
from holdover.store.store import Store

VERSION = 4
SCHEMA = """
CREATE TABLE IF NOT EXISTS chats (
    size INTEGER, path TEXT PRIMARY KEY, modified REAL, agent TEXT, session TEXT, cwd TEXT, title TEXT,
    renamed INTEGER, last_active REAL, tokens INTEGER, model TEXT, ending TEXT, cut_short INTEGER,
    project TEXT);
CREATE TABLE IF NOT EXISTS current (checksum INTEGER PRIMARY KEY, listed BLOB);
"""
_SELECT = f"SELECT {', '.join(Chat._fields)} FROM chats WHERE {{}} ORDER BY last_active DESC LIMIT {{}}"
_BATCH = 100  # records to a transaction
_SKIMS_WORTH_SHARING = 100  # Below this, starting other processes costs more than it saves.
_MARSHAL_WITHOUT_REFERENCES = 2  # Later versions can write equal values in different ways.


def _completed(chats: list[Chat]) -> list[Chat]:
    """With what is kept outside the records: some clients' titles, and the projects that were named."""
    titles = {session: title for client in CLIENTS.values() for session, title in client.titles().items()}
    return [
        chat._replace(title=as_title(titles[chat.session])) if chat.session in titles and chat.title else chat
        for chat in with_assigned_projects(chats)
    ]


def _stale(database: sqlite3.Connection, files: list[RecordFile], sweep: bool) -> list[RecordFile]:
    """The files to read again, newest first. With `sweep`, the rows of all other files are dropped."""
    rows = database.execute("SELECT path, size, modified FROM chats")
    indexed = {path: (size, modified) for path, size, modified in rows}
    if sweep:
        gone = [(path,) for path in indexed.keys() - {file.path for file in files}]
        database.executemany("DELETE FROM chats WHERE path = ?", gone)
        database.commit()
    storable = (file for file in files if file.path.isprintable())
    stale = [file for file in storable if indexed.get(file.path) != (file.size, file.modified)]
    return sorted(stale, key=lambda file: -file.modified)


def _put(database: sqlite3.Connection, file: RecordFile, chat: Chat) -> None:
    renamed = database.execute("SELECT title FROM chats WHERE path = ? AND renamed", (file.path,)).fetchone()
    if renamed and not chat.renamed:
        # The rename is in the middle of the record, which a skim passes over.
        chat = chat._replace(title=renamed[0], renamed=True)
    values = file.size, *chat
    database.execute(f"REPLACE INTO chats VALUES ({', '.join('?' * len(values))})", values)


def _read(database: sqlite3.Connection, stale: list[RecordFile]) -> None:
    for agent in {file.agent for file in stale}:
        CLIENTS[agent].reader()  # Imported once here, and not in each worker.
    rows = zip(stale, parallel.each(skimmed, stale, heavy=len(stale) > _SKIMS_WORTH_SHARING), strict=True)
    # A batch is read before it is written, so that other processes wait for the index only briefly.
    while batch := list(islice(rows, _BATCH)):
        database.execute("DELETE FROM current")
        for file, chat in batch:
            _put(database, file, chat)
        database.commit()


class Catalogue(Cache):
    def __init__(self, store: Store) -> None:
        super().__init__(lambda: store.local("chats.db"), SCHEMA, VERSION, store.index.patience)
        self.rows: list[Chat] = []  # of every chat in which something was said, as of the last full update

    def _load_unchanged(self, database: sqlite3.Connection, checksum: int) -> bool:
        """An unchanged disk is known by one checksum, and its rows load in one piece."""
        for (listed,) in database.execute(
            "SELECT listed FROM current WHERE checksum = ?", (checksum,)
        ).fetchall():
            with suppress(ValueError, EOFError, TypeError):
                self.rows = [*map(Chat._make, marshal.loads(listed))]
                return True
        return False

    def update(self, near: str = "", most: int | None = None) -> None:
        """Brings the rows up to date with the disk, newest first."""
        files = record_files(near)
        checksum = zlib.crc32(marshal.dumps([*map(tuple, files)], _MARSHAL_WITHOUT_REFERENCES))

        def work(database: sqlite3.Connection) -> None:
            if self._load_unchanged(database, checksum):
                return
            _read(database, _stale(database, files, sweep=not near)[:most])
            if not near and not most:
                listed = database.execute(_SELECT.format("title != ''", -1)).fetchall()
                database.execute("DELETE FROM current")
                database.execute("INSERT INTO current VALUES (?, ?)", (checksum, marshal.dumps(listed)))
                self.rows = [*map(Chat._make, listed)]

        self.run(work)

    def of_files(self, files: list[RecordFile]) -> list[Chat]:
        """The rows of a few records, up to date, in the same order."""
        self.run(lambda database: _read(database, _stale(database, files, sweep=False)))
        storable = (file for file in files if file.path.isprintable())
        return _completed(
            [chat for file in storable for chat in self._rows("title != '' AND path = ?", file.path)]
        )

    def rename(self, chats: list[Chat]) -> None:
        """Takes in titles that a reading of the whole record has brought to light."""

        def work(database: sqlite3.Connection) -> None:
            database.execute("DELETE FROM current")
            titles = [(chat.title, chat.path) for chat in chats]
            database.executemany("UPDATE chats SET title = ?, renamed = 1 WHERE path = ?", titles)

        if chats:
            self.run(work)

    def _rows(self, condition: str, value: str, limit: int = -1) -> list[Chat]:
        sql = _SELECT.format(condition, limit)
        return [*map(Chat._make, self.run(lambda database: database.execute(sql, (value,)).fetchall()))]

    def listed(self) -> list[Chat]:
        return _completed(self.rows)

    def newest_under(self, folder: str, limit: int) -> list[Chat]:
        return _completed(self._rows("title != '' AND instr(cwd, ?) = 1", folder, limit))

    def starting(self, prefix: str) -> list[Chat]:
        return _completed(self._rows("instr(session, ?) = 1", prefix.encode(errors="replace").decode()))
