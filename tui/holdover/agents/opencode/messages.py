"""One session's messages, from either version's tables, in version 2's form."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from holdover.agents import jsonl
from holdover.agents.opencode import database
from holdover.agents.opencode.shapes import Message, Model, Part
from holdover.problems import Problem

QUEUED = "queued"  # our own type, for a prompt that was still in the inbox
_FIRST_SKIMMED, _LAST_SKIMMED = 6, 10
_MESSAGE, _PART = jsonl.Decoder(Message), jsonl.Decoder(Part)


class Session(NamedTuple):
    id: str
    directory: str
    title: str | None
    revert: str | None  # JSON that names the first message that /undo took back
    permission: str | None
    updated: int
    table: str


class Stored(NamedTuple):
    id: str
    type: str
    milliseconds: int
    message: Message | None  # None if it is damaged


def _from_version_1(message: Message, parts: list[Part]) -> Iterator[tuple[str, Message]]:
    if message.role == "user":
        texts = [part for part in parts if part.type == "text" and not part.ignored]
        typed = "\n".join(part.text for part in texts if not part.synthetic)
        if typed:
            yield "user", Message(text=typed)
        elif texts:
            yield "synthetic", Message(text=texts[0].text)
    elif message.mode == "compaction":
        yield "compaction", Message(status="failed" if message.error else "completed")
    else:
        message.content, message.model = parts, Model(message.modelID)
        yield message.role, message


class Messages:
    def __init__(self, connection: sqlite3.Connection, session_id: str) -> None:
        self.connection = connection
        self.tables = database.tables(connection)
        self.damaged_parts = 0
        self.session = self._newest_copy(session_id)

    def _newest_copy(self, session_id: str) -> Session:
        """Someone who goes back to version 1 goes on in the old tables."""
        tables = [name for name in (database.NEW_SESSIONS, database.OLD_SESSIONS) if name in self.tables]
        if not tables:
            raise Problem("OpenCode's database is in a shape that holdover does not know")
        columns = "id, directory, title, revert, permission, time_updated"
        copies = [
            Session._make((*row, table))
            for table in tables
            for row in self.connection.execute(f"SELECT {columns} FROM {table} WHERE id = ?", (session_id,))
        ]
        if not copies:
            raise FileNotFoundError(0, "OpenCode no longer has this chat", session_id)
        return max(copies, key=lambda copy: copy.updated)

    def subagents(self) -> list[str]:
        query = f"SELECT id FROM {self.session.table} WHERE parent_id = ? AND id != parent_id"
        return [child for (child,) in self.connection.execute(query, (self.session.id,))]

    def in_order(self, *, ends_only: bool) -> Iterator[Stored]:
        if self.session.table == database.OLD_SESSIONS:
            return self._of_version_1(ends_only)
        return self._of_version_2(ends_only)

    def _rows(self, columns: str, table: str, order: str, ends_only: bool) -> sqlite3.Cursor:
        own = f"FROM {table} WHERE session_id = :session"
        if ends_only:
            first = f"SELECT id FROM (SELECT id {own} ORDER BY {order} LIMIT {_FIRST_SKIMMED})"
            last = f"SELECT id FROM (SELECT id {own} ORDER BY {order} DESC LIMIT {_LAST_SKIMMED})"
            own = f"FROM {table} WHERE id IN ({first} UNION {last})"
        query = f"SELECT {columns} {own} ORDER BY {order}, id"
        return self.connection.execute(query, {"session": self.session.id})

    def _parts(self, table: str, order: str, message_id: str) -> list[Part]:
        if table not in self.tables:
            return []
        query = f"SELECT data FROM {table} WHERE message_id = ? ORDER BY {order}"
        parts = [_PART.part(data) for (data,) in self.connection.execute(query, (message_id,))]
        self.damaged_parts += parts.count(None)
        return [part for part in parts if part]

    def _of_version_1(self, ends_only: bool) -> Iterator[Stored]:
        for name, created, data in self._rows("id, time_created, data", "message", "time_created", ends_only):
            message = _MESSAGE.part(data)
            if message is None:
                yield Stored(name, "", created, None)
                continue
            for kind, translated in _from_version_1(message, self._parts("part", "id", name)):
                yield Stored(name, kind, created, translated)

    def _of_version_2(self, ends_only: bool) -> Iterator[Stored]:
        rows = self._rows("id, type, time_created, data", "session_message", "seq", ends_only)
        for name, kind, created, data in rows:
            message = _MESSAGE.part(data)
            if message and kind == "assistant":  # Its parts may have been moved to a table of their own.
                message.content = self._parts("session_part", "ordinal", name) or message.content
            yield Stored(name, kind, created, message)
        if "session_inbox" in self.tables:
            inbox = self._rows("id, type, time_created, payload", "session_inbox", "enqueued_seq", ends_only)
            for name, kind, created, data in inbox:
                if kind == "user":
                    yield Stored(name, QUEUED, created, _MESSAGE.part(data))
