"""Decides when two pieces of text are the same item."""

import re
import zlib

from holdover.text.letters import caseless, composed
from holdover.text.markdown.document import Entry

_FILLER = "a an and are as at be by for in is it now of on or the to was we with fixed resolved done finished"


def _lowered(prose: str) -> str:
    return " ".join(
        word if word[:1] == "-" or "/" in word or "_" in word else word.casefold()
        for word in prose.split(" ")
    )


def plain(text: str) -> str:
    # Code keeps its case: `rm -r` is not `rm -R`, with or without the backticks.
    parts = (part if number % 2 else _lowered(part) for number, part in enumerate(composed(text).split("`")))
    return " ".join("`".join(parts).split()).rstrip(".。")


def digest(text: str) -> str:
    """A short name for an item, for headers that must remember it without repeating it."""
    return f"{zlib.crc32(plain(text).encode()):08x}"


def _terms(text: str) -> set[str]:
    # Scripts that put no space between words are compared by pairs of characters.
    pairs = re.findall(r"(?=([\u3040-\u9fff]{2}))", composed(text))
    return {*re.findall(r"[^\W\u3040-\u9fff]+", caseless(text)), *pairs} - set(_FILLER.split())


def adds_to(reference: str, entry: Entry) -> bool:
    """Whether a `resolved` note says more than the item's own words."""
    return bool(_terms(reference) - _terms(entry.words))


def named(reference: str, entries: list[Entry]) -> Entry | None:
    """The one entry that a `resolved` note is about. None when there is doubt."""
    wanted = _terms(reference)
    scores = []
    for entry in entries:
        goal = entry.text.partition("\n")[0]
        if plain(reference) in (plain(entry.text), plain(entry.words), plain(goal)):
            return entry
        terms = _terms(goal)
        shared = len(wanted & terms)
        # Either the note repeats the item and adds to it, or it says nothing that the item doesn't.
        lasting = entry.kind in ("rule", "decision", "trap")
        repeats = plain(goal) in plain(reference) if lasting else shared >= 0.75 * len(terms)
        fits = repeats or (wanted <= terms and (shared > 1 or len(terms) < 4))
        if shared and fits:
            scores.append((shared / len(wanted | terms), entry))
    if sum(wanted <= _terms(entry.text) for entry in entries) > 1:
        return None
    scores.sort(key=lambda score: -score[0])
    clear = scores and (len(scores) == 1 or scores[0][0] > 1.3 * scores[1][0])
    return scores[0][1] if clear else None
