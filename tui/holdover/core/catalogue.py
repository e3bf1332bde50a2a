"""The index of the clients' records: a row for each and, for search, what was said in it."""

import marshal
import sqlite3
import zlib
from collections.abc import Callable, Iterator

from holdover.agents import files
from holdover.agents.clients import CLIENTS, CODEX
from holdover.agents.files import RecordFile
from holdover.core import workers
from holdover.core.chats import Chat, digest
from holdover.store.cache import Cache
from holdover.store.store import Store
from holdover.text.display import clip
from holdover.text.secrets import mask

VERSION = 1
SCHEMA = """
CREATE TABLE IF NOT EXISTS chats (
    id INTEGER PRIMARY KEY, size INTEGER, searchable INTEGER, path TEXT UNIQUE, modified REAL, agent TEXT,
    session TEXT, cwd TEXT, title TEXT, renamed INTEGER, last_active REAL, tokens INTEGER, model TEXT,
    ending TEXT, cut_short INTEGER);
CREATE TABLE IF NOT EXISTS vocabulary (id INTEGER PRIMARY KEY, words TEXT);
CREATE TABLE IF NOT EXISTS current (searchable INTEGER PRIMARY KEY, checksum INTEGER);
CREATE TABLE IF NOT EXISTS said (id INTEGER PRIMARY KEY, text BLOB);
"""
_COLUMNS = (
    "path, modified, agent, session, cwd, title, renamed, last_active, tokens, model, ending, cut_short"
)
_BATCH = 100
Progress = Callable[[int, int], object]  # told how many are done of how many


class Catalogue(Cache):
    def __init__(self, store: Store) -> None:
        super().__init__(lambda: store.local("chats.db"), SCHEMA, VERSION, 2)

    def _stale(
        self, database: sqlite3.Connection, found: list[RecordFile], whole: bool, sweep: bool
    ) -> list[RecordFile]:
        rows = database.execute("SELECT path, size, modified, searchable, id FROM chats")
        known = {row[0]: row[1:] for row in rows}
        if sweep and (gone := known.keys() - {file.path for file in found}):
            for table in ("chats", "vocabulary", "said"):
                database.executemany(f"DELETE FROM {table} WHERE id = ?", [known[path][3:] for path in gone])
        return [
            file
            for file in found
            if not (row := known.get(file.path))
            or row[0] != file.size
            or row[1] != file.modified
            or row[2] < whole
        ]

    def _put(
        self,
        database: sqlite3.Connection,
        batch: list[tuple[RecordFile, tuple[Chat, str, bytes]]],
        whole: bool,
    ) -> None:
        for file, (chat, words, said) in batch:
            old = database.execute(
                "SELECT id, renamed, title FROM chats WHERE path = ?", (file.path,)
            ).fetchone()
            if old and old[1] and not chat.renamed and not whole:
                chat = chat._replace(
                    title=old[2], renamed=True
                )  # The rename is in the part that was skipped.
            values = old and old[0], file.size, whole, *chat
            number = database.execute(
                f"REPLACE INTO chats VALUES ({', '.join('?' * len(values))})", values
            ).lastrowid
            if whole:
                database.execute("REPLACE INTO vocabulary VALUES (?, ?)", (number, words))
                database.execute("REPLACE INTO said VALUES (?, ?)", (number, said))
        database.commit()

    def update(
        self, whole: bool = False, near: str = "", most: int | None = None, progress: Progress | None = None
    ) -> None:
        """Brings the rows up to date with the disk, newest first; with `whole`, the search index too."""
        found = files.records(near)
        checksum = zlib.crc32(marshal.dumps([*map(tuple, found)], 2))

        def work(database: sqlite3.Connection) -> None:
            sql = "SELECT 1 FROM current WHERE searchable >= ? AND checksum = ?"
            if database.execute(sql, (whole, checksum)).fetchall():
                return
            database.execute("DELETE FROM current WHERE checksum != ?", (checksum,))
            stale = self._stale(
                database, [file for file in found if file.path.isprintable()], whole, not near
            )
            database.commit()
            self._read(database, sorted(stale, key=lambda file: -file.modified)[:most], whole, progress)
            if not near and not most:
                database.execute("REPLACE INTO current VALUES (?, ?)", (whole, checksum))

        self.run(work)

    def _read(
        self, database: sqlite3.Connection, stale: list[RecordFile], whole: bool, progress: Progress | None
    ) -> None:
        for agent in {file.agent for file in stale}:
            CLIENTS[agent].reader()  # Imported once here, and not in each worker.
        heavy = sum(file.size for file in stale) > 30e6 if whole else len(stale) > 100
        batch = []
        for done, result in enumerate(workers.each(lambda file: digest(file, whole), stale, heavy), 1):
            batch.append((stale[done - 1], result))
            if len(batch) == _BATCH or done == len(stale):
                self._put(database, batch, whole)
                batch = []
                if progress:
                    progress(done, len(stale))

    def _chats(self, clause: str, *values: object, limit: int = -1) -> list[Chat]:
        sql = f"SELECT {_COLUMNS} FROM chats {clause} ORDER BY last_active DESC LIMIT {limit}"
        chats = [*map(Chat._make, self.run(lambda database: database.execute(sql, values).fetchall()))]
        titles = files.codex_titles() if any(chat.agent == CODEX.name for chat in chats) else {}
        return [
            c._replace(title=clip(mask(titles[c.session]), 100)) if c.session in titles else c for c in chats
        ]

    def listed(self) -> list[Chat]:
        return self._chats("WHERE title != ''")

    def newest_under(self, folder: str, limit: int) -> list[Chat]:
        return self._chats("WHERE title != '' AND instr(cwd, ?) = 1", folder, limit=limit)

    def starting(self, prefix: str) -> list[Chat]:
        return self._chats("WHERE instr(session, ?) = 1", prefix)

    def containing(self, words: list[str]) -> set[str]:
        """The paths of the records in which every word was said."""
        sql = "SELECT path FROM vocabulary CROSS JOIN chats USING (id) WHERE 1" + " AND words GLOB ?" * len(
            words
        )
        # GLOB skips ahead to each first letter, and is several times as fast as instr.
        values = ["*" + "".join(f"[{c}]" if c in "*?[" else c for c in word) + "*" for word in words]
        return {path for (path,) in self.run(lambda database: database.execute(sql, values).fetchall())}

    def said(self, paths: list[str]) -> Iterator[str]:
        sql = "SELECT text FROM chats JOIN said USING (id) WHERE path = ?"
        for path in paths:
            row = self.run(lambda database: database.execute(sql, (path,)).fetchone())  # noqa: B023
            yield row[0].decode(errors="replace") if row else ""
