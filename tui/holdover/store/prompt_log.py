"""What the prompt hook remembers of each session, so that it says nothing twice."""

import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from holdover.store.cache import Cache
from holdover.store.store import Store
from holdover.text import times
from holdover.text.matching import digest

VERSION = 1
SCHEMA = """
CREATE TABLE IF NOT EXISTS sessions (
    session TEXT PRIMARY KEY, at REAL, told TEXT, notes INTEGER, quiet_prompts INTEGER, reminders INTEGER,
    context_step INTEGER);
"""
_KEPT_FOR = 60 * times.DAY


class Told:
    """The entries and items that a session has been given. Only their digests are stored."""

    def __init__(self, digests: Iterable[str] = ()) -> None:
        self.digests = set(digests)

    def __contains__(self, text: object) -> bool:
        return isinstance(text, str) and digest(text) in self.digests

    def add(self, texts: Iterable[str]) -> None:
        self.digests.update(map(digest, texts))


class SessionLog(NamedTuple):
    told: Told
    notes: int = 0  # on its board, at its last prompt
    quiet_prompts: int = 0  # since its last note or reminder
    reminders: int = 0  # since its last note
    context_step: int = 0  # how many times 100,000 tokens its context was, at its last prompt


class PromptLog(Cache):
    def __init__(self, store: Store) -> None:
        super().__init__(lambda: store.local("prompts.db"), SCHEMA, VERSION, store.index.patience)

    def read(self, session: str) -> SessionLog:
        sql = "SELECT told, notes, quiet_prompts, reminders, context_step FROM sessions WHERE session = ?"
        for told, *counts in self.run(lambda database: database.execute(sql, (session,)).fetchall()):
            return SessionLog(Told(told.split()), *counts)
        return SessionLog(Told())

    def write(self, session: str, log: SessionLog) -> None:
        def work(database: sqlite3.Connection) -> None:
            row = session, times.now(), " ".join(log.told.digests), *log[1:]
            database.execute("REPLACE INTO sessions VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            database.execute("DELETE FROM sessions WHERE at < ?", (times.now() - _KEPT_FOR,))

        self.run(work)
