"""The one lock that every writer takes. It dies with its process."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from holdover.problems import Problem
from holdover.store.cache import create_private


@contextmanager
def locked(path: str, patience: float) -> Iterator[None]:
    create_private(path)
    if os.path.getsize(path):
        os.truncate(path, 0)  # It never holds data, so whatever is there is damage.
    database = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        try:
            database.executescript("PRAGMA journal_mode = OFF; BEGIN IMMEDIATE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise Problem(
                    f"{path}: another holdover has held the lock for {patience:g} s; try again"
                ) from None
            raise Problem(f"{path}: {error}; nothing was changed") from None
        yield
    finally:
        database.close()
