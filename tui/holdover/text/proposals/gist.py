"""Whether two sentences say the same thing. It only keeps a proposal back, or counts a repeat."""

import re
from functools import lru_cache
from typing import NamedTuple

from holdover.text.letters import unaccented
from holdover.text.ranking.passages import UNSPACED
from holdover.text.ranking.vocabulary import FILLER

_NEGATION = (
    r"n['’]t\b|\b(?:not|never|dont|stop|avoid|nao|nunca|nicht|nie|pas|не)\b|\bno \w"
    r"|[不别勿禁]|ない|やめ|避け"
)
_EMPHASIS = frozenset(
    ["always", "never", "ever", "dont", "stop", "avoid", "told", "asked", "remember", "sure", "really", "pls"]
)
_GISTS_KEPT = 30_000  # enough for every sentence of a very long chat
_STEM_LENGTH = 6
_ENOUGH_SHARED = 0.75
_SHARED_BY_VARIANTS = 0.6
_FEWEST_SHARED_BY_VARIANTS = 5


class Gist(NamedTuple):
    terms: frozenset[str]
    is_negative: bool

    def is_within(self, other: "Gist") -> bool:
        """Whether the other says nearly all that this says, and does not say the opposite."""
        if self.is_negative != other.is_negative or not self.terms:
            return False
        return len(self.terms & other.terms) >= _ENOUGH_SHARED * len(self.terms) and not self._swaps(other)

    def _swaps(self, other: "Gist") -> bool:
        """Whether one word stands for another, as in "wrap lines at 80" and "wrap lines at 100"."""
        return len(self.terms - other.terms) == len(other.terms - self.terms) == 1

    def is_variant_of(self, other: "Gist") -> bool:
        shorter = min(len(self.terms), len(other.terms))
        needed = max(_SHARED_BY_VARIANTS * shorter, _FEWEST_SHARED_BY_VARIANTS)
        return self.is_negative == other.is_negative and len(self.terms & other.terms) >= needed

    def is_like(self, other: "Gist") -> bool:
        return self.is_within(other) and other.is_within(self)


def _stem(word: str) -> str:
    return word.removesuffix("s")[:_STEM_LENGTH] if word.isalpha() else word


@lru_cache(_GISTS_KEPT)
def gist(text: str) -> Gist:
    text = unaccented(text)
    terms = set()
    spaced = text
    if not text.isascii():  # Scripts that put no space between words are compared by pairs of characters.
        terms.update(re.findall(f"(?=([{UNSPACED}]{{2}}))", text))
        spaced = re.sub(f"[{UNSPACED}]", " ", text)
    terms.update(
        _stem(word) for word in re.findall(r"\w+", spaced) if word not in FILLER and word not in _EMPHASIS
    )
    return Gist(frozenset(terms), is_negative=bool(re.search(_NEGATION, text)))
