"""The index of the clients' records: a row for each and, for search, what was said in it."""

import marshal
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress

from holdover.agents import files
from holdover.agents.clients import CLIENTS
from holdover.agents.files import RecordFile
from holdover.core import parallel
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
CREATE TABLE IF NOT EXISTS current (searchable INTEGER PRIMARY KEY, checksum INTEGER, listed BLOB);
CREATE TABLE IF NOT EXISTS said (id INTEGER PRIMARY KEY, text BLOB);
"""
_SELECT = f"SELECT {', '.join(Chat._fields)} FROM chats WHERE {{}} ORDER BY last_active DESC LIMIT {{}}"
_BATCH = 100
Progress = Callable[[int, int], object]  # told how many are done of how many


def _renamed(chats: list[Chat]) -> list[Chat]:
    """Codex keeps its titles outside its records."""
    if not (titles := files.codex_titles()):
        return chats
    return [c._replace(title=clip(mask(titles[c.session]), 100)) if c.session in titles else c for c in chats]


class Catalogue(Cache):
    def __init__(self, store: Store) -> None:
        super().__init__(lambda: store.local("chats.db"), SCHEMA, VERSION, 2)
        self.rows: list[Chat] = []  # of every chat in which something was said, as of the last full update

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
            # An unchanged disk is known by one checksum, and its rows load in one piece.
            sql = "SELECT listed FROM current WHERE searchable >= ? AND checksum = ? ORDER BY searchable DESC"
            if rows := database.execute(sql, (whole, checksum)).fetchall():
                with suppress(ValueError, EOFError, TypeError):
                    self.rows = [*map(Chat._make, marshal.loads(rows[0][0]))]
                    return
            database.execute("DELETE FROM current WHERE checksum != ?", (checksum,))
            stale = self._stale(
                database, [file for file in found if file.path.isprintable()], whole, not near
            )
            database.commit()
            self._read(database, sorted(stale, key=lambda file: -file.modified)[:most], whole, progress)
            if not near and not most:
                listed = database.execute(_SELECT.format("title != ''", -1)).fetchall()
                database.execute(
                    "REPLACE INTO current VALUES (?, ?, ?)", (whole, checksum, marshal.dumps(listed))
                )
                self.rows = [*map(Chat._make, listed)]

        self.run(work)

    def _read(
        self, database: sqlite3.Connection, stale: list[RecordFile], whole: bool, progress: Progress | None
    ) -> None:
        for agent in {file.agent for file in stale}:
            CLIENTS[agent].reader()  # Imported once here, and not in each worker.
        heavy = sum(file.size for file in stale) > 30e6 if whole else len(stale) > 100
        batch = []
        for done, result in enumerate(parallel.each(lambda file: digest(file, whole), stale, heavy), 1):
            batch.append((stale[done - 1], result))
            if len(batch) == _BATCH or done == len(stale):
                self._put(database, batch, whole)
                batch = []
                if progress:
                    progress(done, len(stale))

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
