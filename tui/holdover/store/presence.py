"""Sessions whose start hook ran and whose end hook has not. It ties a process to its session."""

from typing import NamedTuple

from holdover.store.store import Store

_MOST = 200


class Present(NamedTuple):
    session: str
    agent: str
    process: str
    model: str
    project: str
    at: float


def arrive(store: Store, present: Present) -> None:
    store.index.run(
        lambda database: database.execute("REPLACE INTO presence VALUES (?, ?, ?, ?, ?, ?)", present)
    )


def leave(store: Store, session: str) -> None:
    store.index.run(lambda database: database.execute("DELETE FROM presence WHERE session = ?", (session,)))


def everyone(store: Store) -> list[Present]:
    """Newest first."""
    sql = f"SELECT * FROM presence ORDER BY at DESC LIMIT {_MOST}"
    return [*map(Present._make, store.index.run(lambda database: database.execute(sql).fetchall()))]
