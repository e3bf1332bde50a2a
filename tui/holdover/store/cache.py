"""A SQLite file that holds nothing but copies, and so may be thrown away at the first doubt."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

IN_MEMORY = ":memory:"
_PRIMARY_CODE = 0xFF  # the bits of an extended SQLite error code that give its class
_SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class _SelfClosing(sqlite3.Connection):
    """A cache has no single owner who could close it, so its connection closes when it is let go."""

    def __del__(self) -> None:
        with suppress(sqlite3.ProgrammingError):  # It never opened.
            self.close()


def create_private(path: str) -> None:
    if not os.path.exists(path):  # Closing a file would drop the locks that SQLite holds on it.
        os.close(os.open(path, os.O_CREAT | os.O_WRONLY, 0o600))


def erase(path: str) -> None:
    for name in (path, path + "-journal"):
        try:
            os.unlink(name)
        except FileNotFoundError:
            continue
        except PermissionError:
            os.truncate(name, 0)  # Windows deletes no file that is open. To SQLite an empty one is as new.


class Cache:
    def __init__(self, locate: Callable[[], str], schema: str, version: int, patience: float) -> None:
        self.locate, self.schema, self.version, self.patience = locate, schema, version, patience
        self.connection: sqlite3.Connection | None = None
        self.generation = 0  # rises each time that the content may have been lost

    def _connect(self, path: str) -> sqlite3.Connection:
        self.close()
        if path != IN_MEMORY:
            create_private(path)
        database = sqlite3.connect(path, timeout=self.patience, check_same_thread=False, factory=_SelfClosing)
        self.connection = database
        self.generation += 1
        database.executescript("PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF")
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version == 0:
            database.executescript(
                f"PRAGMA page_size = 16384; BEGIN IMMEDIATE; {self.schema}"
                f"PRAGMA user_version = {self.version}; COMMIT;"
            )
        elif version != self.version:
            raise sqlite3.DatabaseError("another release's index")
        return database

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Runs `work`. A damaged file is replaced; a busy or unwritable one gives way to memory."""
        for _ in range(2):
            try:
                with self.connection or self._connect(self.locate()) as database:
                    return work(database)
            except OSError:
                break
            except sqlite3.Error as error:
                self.close()
                code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & _PRIMARY_CODE
                if code not in _SIGNS_OF_DAMAGE:
                    break
                try:
                    erase(self.locate())
                except OSError:
                    break
        with self._connect(IN_MEMORY) as database:
            return work(database)

    def close(self) -> None:
        if self.connection:
            self.connection.close()
            self.connection = None
