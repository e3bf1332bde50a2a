"""Remembers which ended chats have proposals, so that a list or a hook need not read their records."""

import os
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from holdover.problems import Problem
from holdover.store import files
from holdover.store.cache import Cache
from holdover.store.store import Store
from holdover.text import times

VERSION = 1
SCHEMA = """
CREATE TABLE IF NOT EXISTS chats (
    session TEXT PRIMARY KEY, project TEXT, path TEXT, chat_signature TEXT, handoff_signature TEXT,
    proposals INTEGER);
"""
_SINCE = "watching-since"


class Examined(NamedTuple):
    session: str
    project: str  # its key
    path: str  # of its record
    chat_signature: str
    handoff_signature: str
    proposals: int


def start_watching(store: Store) -> None:
    """Chats that ended before the first call were never meant for holdover, and do not queue."""
    with suppress(OSError, Problem):
        if not os.path.exists(store.local(_SINCE)):
            files.write(store.local(_SINCE), times.iso(times.now()).encode())


def watching_since(store: Store) -> float:
    with suppress(OSError, Problem):
        return times.read(files.read(store.local(_SINCE)) or "") or float("inf")
    return float("inf")


class QueueIndex(Cache):
    def __init__(self, store: Store) -> None:
        super().__init__(lambda: store.local("queue.db"), SCHEMA, VERSION, store.index.patience)

    def _select(self, condition: str, *values: str) -> list[Examined]:
        sql = f"SELECT {', '.join(Examined._fields)} FROM chats WHERE {condition}"
        return [*map(Examined._make, self.run(lambda database: database.execute(sql, values).fetchall()))]

    def every(self) -> dict[str, Examined]:
        return {examined.session: examined for examined in self._select("1")}

    def with_proposals(self, project: str) -> list[Examined]:
        return self._select("project = ? AND proposals", project)

    def keep(self, chats: Iterable[Examined]) -> None:
        rows = [chat for chat in chats if (chat.path + chat.project).isprintable()]

        def work(database: sqlite3.Connection) -> None:
            database.executemany("REPLACE INTO chats VALUES (?, ?, ?, ?, ?, ?)", rows)

        if rows:
            self.run(work)
