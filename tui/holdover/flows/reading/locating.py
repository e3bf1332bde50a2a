"""Finds the paragraph that a search, an entry or a time points to."""

from collections.abc import Sequence
from typing import NamedTuple

from holdover.flows.reading.paragraphs import Paragraph
from holdover.text.letters import unaccented
from holdover.text.proposals.gist import gist

_LEAST_SHARE_OF_TERMS = 0.5  # of an entry's, for a paragraph to count as where it came from


class Spot(NamedTuple):
    """A place in a chat, by whatever is known of it. With nothing known, it is the end."""

    turn: int | None = None
    at: float = 0
    words: str = ""  # an entry's, or a search's


class Finder:
    def __init__(self, paragraphs: Sequence[Paragraph]) -> None:
        self.paragraphs = paragraphs
        self._plain = [unaccented(paragraph.text) for paragraph in paragraphs]

    def matching(self, query: str) -> list[int]:
        """The numbers of the paragraphs that hold every word."""
        numbers = list(range(len(self._plain))) if query.strip() else []
        for word in unaccented(query).split():
            numbers = [number for number in numbers if word in self._plain[number]]
        return numbers

    def find(self, spot: Spot) -> int:
        """A paragraph's number. There must be at least one."""
        spoken = [number for number, each in enumerate(self.paragraphs) if each.is_spoken] or [0]
        of_turn = [number for number in spoken if self.paragraphs[number].position == spot.turn]
        if of_turn:
            return of_turn[closest_to(spot.words, [self._plain[number] for number in of_turn])]
        # A note is written after the words that it is about, so the latest earlier paragraph wins a tie.
        candidates = sorted(spoken, key=lambda number: (0 < spot.at < self.paragraphs[number].at, -number))
        texts = [self._plain[number] for number in candidates]
        return candidates[closest_to(spot.words, texts, least_share=_LEAST_SHARE_OF_TERMS)]


def closest_to(words: str, texts: Sequence[str], least_share: float = 0) -> int:
    """The number of the first text that is most like the words; 0 if none is like them."""
    phrase, terms = unaccented(words), gist(unaccented(words)).terms
    if not phrase:
        return 0

    def likeness(text: str) -> float:
        if phrase in text:
            return len(terms) + 1
        shared = sum(term in text for term in terms)
        return shared if shared >= len(terms) * least_share else 0

    return max(range(len(texts)), key=lambda number: likeness(unaccented(texts[number])), default=0)
