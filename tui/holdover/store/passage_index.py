"""A full-text index of passages, grouped by their source. It finds terms, and text/ranking scores."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

from holdover.store.cache import Cache
from holdover.text.letters import unaccented
from holdover.text.ranking import vocabulary
from holdover.text.ranking.passages import Passage, as_words
from holdover.text.ranking.query import Shape, Term
from holdover.text.ranking.scoring import (
    RELATED_WORD,
    SAME_BEGINNING,
    SAME_WORD,
    Ranking,
    passage_id,
    source_of,
)

T = TypeVar("T")
VERSION = 2
SCHEMA = """
CREATE TABLE IF NOT EXISTS sources (
    id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, signature TEXT, size INTEGER);
CREATE TABLE IF NOT EXISTS passages (
    id INTEGER PRIMARY KEY, text TEXT, at REAL, label TEXT, position INTEGER, kind TEXT);
CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5(
    text, content='', columnsize=0, tokenize='porter unicode61');
"""
_SHORTEST_BEGINNING = 4  # "cat" would find every "category".
_LONGEST_ENDING = 5  # How many letters of a half-typed word the stemmer may have taken off.


class Source(NamedTuple):
    id: int
    signature: str  # changes whenever its passages would
    size: int


def _phrase(text: str) -> str:
    """Any text as one FTS5 phrase, so that none of it is read as query syntax."""
    return '"' + as_words(text).replace('"', '""').replace("\0", " ") + '"'


def _any_of(words: list[str]) -> str:
    return " OR ".join(map(_phrase, words))


def _is_whole_in(name: str, text: str) -> bool:
    """`a.py` is not named by `data.py`, nor the folder `api/` by `api/views.py`."""
    start = "(?<![a-z0-9_-])" if name[0].isalnum() else ""
    return bool(re.search(f"{start}{re.escape(name)}(?![a-z0-9_])", text))


class _Finder:
    """Finds where terms occur within some sources."""

    def __init__(self, database: sqlite3.Connection, sources: Iterable[int]) -> None:
        self.database = database
        self.sources = set(sources)
        self.bounds = (
            passage_id(min(self.sources, default=0), 0),
            passage_id(max(self.sources, default=0) + 1, 0),
        )

    def matching(self, expression: str) -> list[int]:
        sql = "SELECT rowid FROM words WHERE words MATCH ? AND rowid >= ? AND rowid < ?"
        rows = self.database.execute(sql, (expression, *self.bounds))
        return [passage for (passage,) in rows if source_of(passage) in self.sources]

    def spelling(self, text: str, expression: str) -> dict[int, str]:
        """The passages that hold the text letter for letter, among those that match the expression."""
        if any(character.isalnum() for character in text):
            condition, value = "id IN (SELECT rowid FROM words WHERE words MATCH ?)", expression
        else:  # Only letters and digits are in the full-text index.
            condition, value = "instr(text, ?)", text
        rows = self.database.execute(f"SELECT id, text FROM passages WHERE {condition}", (value,))
        flattened = (
            (passage, " ".join(unaccented(whole).split()))
            for passage, whole in rows
            if source_of(passage) in self.sources
        )
        return {passage: whole for passage, whole in flattened if text in whole}

    def code(self, text: str) -> dict[int, float]:
        strengths = dict.fromkeys(self.matching(_phrase(text) + "*"), RELATED_WORD)
        file_name = text.rpartition("/")[2]
        # A note names a file by its last part as often as by its path.
        for spelling in dict.fromkeys([text, file_name if "." in file_name else text]):
            for passage, whole in self.spelling(spelling, _phrase(spelling) + "*").items():
                strength = SAME_WORD if _is_whole_in(spelling, whole) else SAME_BEGINNING
                strengths[passage] = max(strength, strengths.get(passage, 0))
        return strengths

    def word(self, text: str) -> dict[int, float]:
        forms = vocabulary.forms_of(text)
        exact = self.matching(_any_of(forms))
        strengths: dict[int, float] = {}
        if related := vocabulary.related_to(forms):
            strengths |= dict.fromkeys(self.matching(_any_of(related)), RELATED_WORD)
        if len(text) >= _SHORTEST_BEGINNING or not exact:
            begun = self.matching(_phrase(text) + "*")
            if not begun and len(text) > _SHORTEST_BEGINNING:
                stem = text[: max(len(text) - _LONGEST_ENDING, _SHORTEST_BEGINNING - 1)]
                begun = list(self.spelling(text, _phrase(stem) + "*"))
            strengths |= dict.fromkeys(begun, SAME_BEGINNING)
        return strengths | dict.fromkeys(exact, SAME_WORD)

    def strengths(self, term: Term) -> dict[int, float]:
        if term.shape is Shape.QUOTED:
            return dict.fromkeys(self.spelling(term.text, _phrase(term.text)), SAME_WORD)
        if term.shape is Shape.CODE:
            return self.code(term.text)
        if term.shape is Shape.PAIR:
            return dict.fromkeys(self.matching(_phrase(term.text)), SAME_WORD)
        return self.word(term.text)


def _remove(database: sqlite3.Connection, name: str) -> None:
    for (source,) in database.execute("SELECT id FROM sources WHERE name = ?", (name,)).fetchall():
        bounds = passage_id(source, 0), passage_id(source + 1, 0)
        rows = database.execute("SELECT id, text FROM passages WHERE id >= ? AND id < ?", bounds).fetchall()
        # The full-text table holds no copy of the text, so it must be told which words to forget.
        database.executemany(
            "INSERT INTO words (words, rowid, text) VALUES ('delete', ?, ?)",
            [(passage, as_words(text)) for passage, text in rows],
        )
        database.execute("DELETE FROM passages WHERE id >= ? AND id < ?", bounds)
        database.execute("DELETE FROM sources WHERE id = ?", (source,))


def _add(database: sqlite3.Connection, name: str, signature: str, passages: list[Passage]) -> None:
    added = database.execute("INSERT INTO sources VALUES (NULL, ?, ?, ?)", (name, signature, len(passages)))
    numbered = list(enumerate(passages, passage_id(added.lastrowid or 0, 0)))
    database.executemany(
        "INSERT INTO passages VALUES (?, ?, ?, ?, ?, ?)", [(number, *passage) for number, passage in numbered]
    )
    database.executemany(
        "INSERT INTO words (rowid, text) VALUES (?, ?)",
        [(number, as_words(passage.text)) for number, passage in numbered],
    )


class Contents(NamedTuple):
    name: str
    signature: str
    passages: list[Passage]


class PassageIndex(Cache):
    def __init__(self, locate: Callable[[], str], patience: float) -> None:
        super().__init__(locate, SCHEMA, VERSION, patience)

    def unbroken(self, work: Callable[[], T]) -> T:
        """Runs `work`, which fills the index and asks it, once more if the index was lost on the way."""
        self.run(lambda database: None)
        generation = self.generation
        result = work()
        return result if self.generation == generation else work()

    def sources(self, beginning: str = "") -> dict[str, Source]:
        """The sources whose names have this beginning."""
        sql = "SELECT name, id, signature, size FROM sources WHERE name >= ? AND name < ?"
        bounds = beginning, beginning + "\U0010ffff"
        rows = self.run(lambda database: database.execute(sql, bounds).fetchall())
        return {name: Source(*rest) for name, *rest in rows}

    def update(self, new: Iterable[Contents], gone: Iterable[str] = ()) -> None:
        contents = list(new)
        names = [*gone, *(source.name for source in contents)]

        def work(database: sqlite3.Connection) -> None:
            # The lock comes first, so that two processes cannot both take out the same words.
            database.execute("BEGIN IMMEDIATE")
            for name in names:
                _remove(database, name)
            for source in contents:
                _add(database, *source)

        if names:
            self.run(work)

    def rank(self, question: str, terms: list[Term], sources: Iterable[Source]) -> Ranking:
        sizes = {source.id: source.size for source in sources if source.size}

        def work(database: sqlite3.Connection) -> Mapping[Term, dict[int, float]]:
            finder = _Finder(database, sizes)
            return {term: finder.strengths(term) for term in terms}

        return Ranking(question, self.run(work), sizes)

    def of_kind(self, kind: str, source: Source) -> list[int]:
        sql = "SELECT id FROM passages WHERE kind = ? AND id >= ? AND id < ?"
        values = kind, passage_id(source.id, 0), passage_id(source.id + 1, 0)
        return [passage for (passage,) in self.run(lambda database: database.execute(sql, values).fetchall())]

    def passages(self, ids: Iterable[int]) -> dict[int, Passage]:
        listed = ", ".join(str(int(passage)) for passage in ids)
        sql = f"SELECT id, text, at, label, position, kind FROM passages WHERE id IN ({listed})"
        rows = self.run(lambda database: database.execute(sql).fetchall())
        return {passage: Passage(*rest) for passage, *rest in rows}
