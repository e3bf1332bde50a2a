"""Remembers the instructions that were typed in each chat, so that its record is read only once."""

import json
import sqlite3
from collections.abc import Mapping

from holdover.agents.files import RecordFile
from holdover.store.cache import Cache
from holdover.store.store import Store
from holdover.text.proposals.repeats import Instruction

VERSION = 2  # Raise it whenever text/proposals would pick other instructions.
SCHEMA = "CREATE TABLE IF NOT EXISTS chats (path TEXT PRIMARY KEY, size INTEGER, modified REAL, said TEXT);"
_PATIENCE = 2  # seconds to wait for another process's transaction


class InstructionIndex(Cache):
    def __init__(self, store: Store) -> None:
        super().__init__(lambda: store.local("instructions.db"), SCHEMA, VERSION, _PATIENCE)

    def current(self, files: list[RecordFile]) -> dict[RecordFile, list[Instruction]]:
        """For those of the records that have not changed since they were read."""
        sql = "SELECT said FROM chats WHERE path = ? AND size = ? AND modified = ?"

        def work(database: sqlite3.Connection) -> dict[RecordFile, list[Instruction]]:
            return {
                file: [*map(Instruction._make, json.loads(said))]
                for file in files
                for (said,) in database.execute(sql, (file.path, file.size, file.modified))
            }

        return self.run(work)

    def keep(self, read: Mapping[RecordFile, list[Instruction]]) -> None:
        rows = [(file.path, file.size, file.modified, json.dumps(said)) for file, said in read.items()]
        self.run(lambda database: database.executemany("REPLACE INTO chats VALUES (?, ?, ?, ?)", rows))

    def keep_only(self, paths: set[str]) -> None:
        """The words of a record that its client has swept must not outlive it here."""

        def work(database: sqlite3.Connection) -> None:
            gone = [row for row in database.execute("SELECT path FROM chats") if row[0] not in paths]
            database.executemany("DELETE FROM chats WHERE path = ?", gone)

        self.run(work)
