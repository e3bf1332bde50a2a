"""Decides when two pieces of text are the same item."""

import re
import zlib
from collections.abc import Sequence

from holdover.text.letters import composed
from holdover.text.markdown.document import Entry
from holdover.text.sections import Kind


def _spaced(text: str) -> str:
    return " ".join(composed(text).split()).rstrip(".。")


def plain(text: str) -> str:
    """Text without its spacing, full stop or opening capital. Other case counts: 10 MB is not 10 Mb."""
    first, space, rest = _spaced(text).partition(" ")
    if re.fullmatch(r"[^\W\d_]+(?:['’-][^\W\d_]+)*[,:;?!]?", first) and first == first.capitalize():
        first = first.lower()
    return first + space + rest


def _without_case(prose: str) -> str:
    if "-" not in prose and "/" not in prose and "_" not in prose:
        return prose.casefold()
    words = []
    for word in prose.split(" "):
        is_code = word.startswith("-") or "/" in word or "_" in word
        words.append(word if is_code else word.casefold())
    return " ".join(words)


def digest(text: str) -> str:
    """A short name for an item. Boards and plans store these names, so the recipe must never change."""
    parts = composed(text).split("`")
    parts[::2] = map(_without_case, parts[::2])  # Every second part is a code span.
    wording = " ".join("`".join(parts).split()).rstrip(".。")
    return f"{zlib.crc32(wording.encode()):08x}"


def answer_to(question: Entry, note: str) -> str:
    """What a note adds after repeating a whole question, up to its question mark."""
    asked, said = _spaced(question.text), composed(note)
    if question.kind != Kind.QUESTION or not asked.endswith(("?", "？")):
        return ""
    if plain(said[: len(asked)]) != plain(asked):
        return ""
    return said[len(asked) :].lstrip(" \n:=>→—–-")


def repeats(note: str, entry: Entry) -> bool:
    """Whether a note is an item's own words, or its whole first line, and no more."""
    wordings = entry.text, entry.words, entry.text.partition("\n")[0]
    return plain(note) in map(plain, wordings)


def named(note: str, entries: Sequence[Entry]) -> Entry | None:
    """The one entry that a `resolved` note names exactly. A near match names nothing."""
    matches = [entry for entry in entries if repeats(note, entry) or answer_to(entry, note)]
    if len(matches) > 1:
        matches = [entry for entry in matches if plain(entry.text) == plain(note)]
    return matches[0] if len(matches) == 1 else None
