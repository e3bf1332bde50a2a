"""Scores passages, and the sources that hold them, from where each term occurs. The formula is BM25's."""

import heapq
import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from holdover.text.ranking.query import Term

# A passage's id is its source's id followed by its own number, so neighbours have consecutive ids.
_BITS_FOR_NUMBER = 24

# How much an occurrence counts.
SAME_WORD = 1.0
SAME_BEGINNING = 0.6
RELATED_WORD = 0.5

_SATURATION = 1.2  # BM25's k1
_LENGTH_EFFECT = 0.5  # BM25's b, for a passage
_SOURCE_LENGTH_EFFECT = 0.75
_TYPICAL_LENGTH = 140

# In a conversation, the words of a question are often in the turns around its answer.
_SHARE_FROM_NEIGHBOUR = {-1: 0.6, 1: 0.4, -2: 0.4, 2: 0.3}
_NAMES_A_TIME_BONUS = 1.3
_ASKS_FOR_A_TIME = r"(?i)\s*(?:when|how long|(?:what|which) (?:year|month|day|date|time))\b"
_NAMES_A_TIME = (
    r"(?i)\b(?:yesterday|today|tomorrow|tonight|ago|last|next|recently|since|\w+day|weeks?|weekend|months?"
    r"|years?|\d{4}|january|february|march|april|june|july|august|september|october|november|december)\b"
)


def passage_id(source: int, number: int) -> int:
    return (source << _BITS_FOR_NUMBER) + number


def source_of(passage: int) -> int:
    return passage >> _BITS_FOR_NUMBER


def rarity(occurrences: float, among: int) -> float:
    """BM25's inverse document frequency. A word that occurs nowhere is as rare as one that occurs once."""
    occurrences = min(max(occurrences, 1), among)
    return math.log(1 + (among - occurrences + 0.5) / (occurrences + 0.5))


def _saturated(count: float, relative_length: float, length_effect: float) -> float:
    damping = _SATURATION * (1 - length_effect + length_effect * relative_length)
    return count * (_SATURATION + 1) / (count + damping)


class Match(NamedTuple):
    term: Term
    strengths: dict[int, float]  # by passage id
    weight: float


class Ranking:
    """One question, over the passages of some sources. `sizes` is each source's number of passages."""

    def __init__(
        self, question: str, occurrences: Mapping[Term, dict[int, float]], sizes: Mapping[int, int]
    ) -> None:
        self.sizes = sizes
        self.asks_for_a_time = bool(re.match(_ASKS_FOR_A_TIME, question))
        passage_count = sum(sizes.values())
        self.matches = [
            Match(term, strengths, rarity(sum(strengths.values()), passage_count))
            for term, strengths in occurrences.items()
        ]
        self.weight_in: dict[int, float] = {}  # of all the terms that a passage holds
        for match in self.matches:
            for passage, strength in match.strengths.items():
                self.weight_in[passage] = self.weight_in.get(passage, 0) + match.weight * strength

    def candidates(self, most: int, among: Iterable[int] | None = None) -> list[int]:
        """The passages that are worth reading and scoring in full."""
        passages = self.weight_in if among is None else among
        return heapq.nlargest(most, passages, key=self.weight_in.__getitem__)

    def _weight_nearby(self, passage: int) -> float:
        """What the passage's neighbours hold of the terms that it lacks."""
        total = 0.0
        for match in self.matches:
            if passage not in match.strengths:
                total += match.weight * max(
                    share * match.strengths.get(passage + distance, 0)
                    for distance, share in _SHARE_FROM_NEIGHBOUR.items()
                )
        return total

    def score(self, passage: int, text: str, in_conversation: bool = False) -> float:
        score = self.weight_in.get(passage, 0) * _saturated(1, len(text) / _TYPICAL_LENGTH, _LENGTH_EFFECT)
        if in_conversation:
            score += self._weight_nearby(passage)
        if self.asks_for_a_time and re.search(_NAMES_A_TIME, text):
            score *= _NAMES_A_TIME_BONUS
        return score

    def holders(self, least_strength: float) -> list[set[int]]:
        """For each term, the sources in which it occurs."""
        return [
            {
                source_of(passage)
                for passage, strength in match.strengths.items()
                if strength >= least_strength
            }
            for match in self.matches
        ]

    def source_scores(self) -> dict[int, float]:
        """How well each source fits as one long text."""
        typical_size = sum(self.sizes.values()) / max(len(self.sizes), 1)
        scores: dict[int, float] = {}
        for match in self.matches:
            counts = Counter(map(source_of, match.strengths))
            weight = rarity(len(counts), len(self.sizes))
            for source, count in counts.items():
                fit = _saturated(count, self.sizes[source] / typical_size, _SOURCE_LENGTH_EFFECT)
                scores[source] = scores.get(source, 0) + weight * fit
        return scores
