"""Finds which of some texts are like another, by recall's ranking. It only ever suggests."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from holdover.store.cache import IN_MEMORY
from holdover.store.passage_index import Contents, PassageIndex
from holdover.text.ranking import query
from holdover.text.ranking.passages import MAX_LENGTH, Passage
from holdover.text.ranking.query import Shape, Term
from holdover.text.ranking.scoring import SAME_BEGINNING, Match, Ranking, passage_id

_CANDIDATES = 12
_SHORTEST_ROOT = 4
_WEEKDAY_ENDINGS = ("day", "days")


class Like(NamedTuple):
    number: int  # of the text, among those that were given
    share: float  # of the asked text's words that it holds, from 0 to 1; rare words count for more
    words: float  # how many of them that is; a related word counts for less than one


def _of_a_whole_word(match: Match) -> dict[int, float]:
    """A search takes "tea" for a half-typed "team". These texts were typed to their end."""
    if len(match.term.text) >= _SHORTEST_ROOT:
        return match.strengths
    return {passage: strength for passage, strength in match.strengths.items() if strength != SAME_BEGINNING}


class Likeness:
    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self._index = PassageIndex(lambda: IN_MEMORY, patience=0)
        self._index.update([Contents("texts", "", [Passage(text) for text in texts])])
        (self._source,) = self._index.sources().values()
        self._first_id = passage_id(self._source.id, 0)
        self._occurrences: dict[Term, dict[int, float]] = {}
        self._rankings: dict[str, Ranking] = {}

    def _ranking(self, text: str) -> Ranking:
        """Each term is looked up once, since a handoff's items are all compared with one another."""
        if text not in self._rankings:
            terms = query.terms_of(text[:MAX_LENGTH])
            new_terms = [term for term in terms if term not in self._occurrences]
            for match in self._index.rank(text, new_terms, [self._source]).matches:
                self._occurrences[match.term] = _of_a_whole_word(match)
            occurrences = {term: self._occurrences[term] for term in terms}
            self._rankings[text] = Ranking(text, occurrences, {self._source.id: self._source.size})
        return self._rankings[text]

    def share(self, text: str, number: int) -> float:
        """How much of `text` the text of that number holds."""
        ranking = self._ranking(text)
        held = ranking.weight_in.get(self._first_id + number, 0)
        return held / sum(match.weight for match in ranking.matches) if held else 0

    @cached_property
    def _names(self) -> set[str]:
        """A word that opens a sentence is known for a name only from its capital elsewhere."""
        terms = (term for text in self.texts for term in query.terms_of(text[:MAX_LENGTH]))
        return {term.text for term in terms if term.shape in (Shape.NAME, Shape.CODE)}

    def names_missing(self, text: str, number: int) -> list[str]:
        """The people, places and code in `text` that the text of that number does not mention."""
        matches, passage = self._ranking(text).matches, self._first_id + number
        missing = (match.term.text for match in matches if passage not in match.strengths)
        return [word for word in missing if word in self._names and not word.endswith(_WEEKDAY_ENDINGS)]

    def opens_alike(self, text: str, number: int) -> bool:
        """Whether two texts begin with the same word that carries meaning, which is mostly their subject."""
        first_terms = [self._ranking(each).matches[:1] for each in (text, self.texts[number])]
        return len({match.term.text for matches in first_terms for match in matches}) == 1

    def like(self, text: str) -> list[Like]:
        """The few texts that share most with this one, the closest first. Of equals, the later is first."""
        ranking = self._ranking(text)

        def merit(passage: int) -> tuple[float, int]:
            return ranking.score(passage, self.texts[passage - self._first_id]), passage

        return [
            Like(
                number=passage - self._first_id,
                share=self.share(text, passage - self._first_id),
                words=sum(match.strengths.get(passage, 0) for match in ranking.matches),
            )
            for passage in sorted(ranking.candidates(_CANDIDATES), key=merit, reverse=True)
        ]
