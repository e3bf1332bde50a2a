"""Takes text out of the journal for good."""

from collections.abc import Callable

from holdover.store.journal import Journal

FORGOTTEN = "(forgotten)"


def scrub(journal: Journal, holds_text: Callable[[str], bool], quotes_text: Callable[[str], bool]) -> int:
    """Erases each copy in the changes that remain. Returns how many of them can no longer be undone.

    Such a change keeps the other entries that it removed: the journal may be the only place that has them.
    """
    with journal.open() as database:
        snapshots = database.execute("SELECT change, before, after FROM files")
        spoilt = {(change,) for change, *texts in snapshots if any(map(holds_text, filter(None, texts)))}
        database.executemany("DELETE FROM files WHERE change = ?", spoilt)
        for table in ("removed", "folded"):
            rows = database.execute(f"SELECT rowid, text FROM {table}").fetchall()
            copies = [(number,) for number, text in rows if holds_text(text)]
            database.executemany(f"DELETE FROM {table} WHERE rowid = ?", copies)
        summaries = database.execute("SELECT id, summary FROM changes").fetchall()
        quoting = [(FORGOTTEN, number) for number, summary in summaries if quotes_text(summary)]
        database.executemany("UPDATE changes SET summary = ? WHERE id = ?", quoting)
    with journal.open() as database:
        database.execute("VACUUM")
    return len(spoilt)
