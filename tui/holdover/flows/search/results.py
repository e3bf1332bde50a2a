"""Ranks sessions for a question, and picks the passages to show from each."""

import heapq
import os
from typing import NamedTuple

from holdover.core import session as sessions
from holdover.core.chats import Chat
from holdover.core.listing import Group, Lister, Row
from holdover.core.liveness import SessionState
from holdover.core.place import Place
from holdover.flows.search import indexing
from holdover.flows.search.indexing import Indexed
from holdover.store.board import Board
from holdover.store.passage_index import PassageIndex
from holdover.store.traits import Trait
from holdover.text.display import clip
from holdover.text.ranking import periods, query, titles
from holdover.text.ranking.passages import MAX_LENGTH, Passage, around_first
from holdover.text.ranking.scoring import SAME_BEGINNING, Ranking, source_of

HANDOFF = "handoff"  # the `agent` of a row that stands for a handoff
_PASSAGES_SHOWN = 3
_PASSAGES_SCORED = 10  # of each source
_SPARE_SOURCES = 30  # Besides the limit, as the full score may put them in another order.
_TITLED_BOARDS_TRIED = 300
_LEAST_OF_A_NEXT_TURN = 80
_MOST_KEYWORDS = 4

# What adds to the score of a source's best passage.
_SHARE_OF_WHOLE_SOURCE = 0.5
_FOR_THE_RIGHT_DAY = 12.0
_FOR_THE_TITLE = 5.0


class Hit(NamedTuple):
    row: Row
    passages: list[Passage]  # best first
    partial: bool  # some word is absent
    words: tuple[str, ...]  # what was looked for, in lower case and with no accents

    @property
    def match(self) -> str:
        """One line: the best passage from just before its first word that was looked for."""
        return around_first(self.passages[0].text, self.words) if self.passages else self.row.title


class _Candidate(NamedTuple):
    """A source, or a title that fits, on its way to being a hit."""

    indexed: Indexed
    score: float = 0
    passages: tuple[int, ...] = ()
    title_fits: bool = False


class _Session(NamedTuple):
    row: Row
    sources: list[_Candidate]  # its record, its board and its discarded entries


def _with_quoted_words(ranking: Ranking, sources: set[int]) -> set[int]:
    for match in ranking.matches:
        if match.term.shape is query.Shape.QUOTED:
            sources = sources.intersection(map(source_of, match.strengths))
    return sources


class _Search:
    def __init__(self, index: PassageIndex, everything: list[Indexed], question: str) -> None:
        self.index = index
        self.everything = {indexed.source.id: indexed for indexed in everything}
        sources = [indexed.source for indexed in everything]
        self.ranking = index.rank(question, query.search_terms(question), sources)
        self.holders = self.ranking.holders(SAME_BEGINNING)
        # Whoever types a few keywords means them all. A question has words that its answer will lack.
        self.wants_every_word = len(question.split()) <= _MOST_KEYWORDS and not question.rstrip().endswith(
            ("?", "？")
        )
        self.period = periods.period_in(question)
        self.passages: dict[int, Passage] = {}
        self.scores: dict[int, float] = {}

    def _for_the_source(self, source: int, whole_scores: dict[int, float]) -> float:
        score = _SHARE_OF_WHOLE_SOURCE * whole_scores[source]
        chat = self.everything[source].chat
        if self.period and chat:
            score += _FOR_THE_RIGHT_DAY * self.period.nearness(chat.last_active)
        return score

    def candidates(self, most: int) -> list[_Candidate]:
        """Sources are shortlisted by their terms alone. Only then is their text read, and scored in full."""
        weights, whole_scores = self.ranking.weight_in, self.ranking.source_scores()
        by_source: dict[int, list[int]] = {}
        for passage in weights:
            by_source.setdefault(source_of(passage), []).append(passage)
        bonuses = {
            source: self._for_the_source(source, whole_scores)
            for source in _with_quoted_words(self.ranking, set(by_source))
        }

        def promise(source: int) -> tuple[bool, float, float]:
            goes_first = self.wants_every_word and all(source in holders for holders in self.holders)
            chat = self.everything[source].chat
            best = max(map(weights.__getitem__, by_source[source]))
            return goes_first, best + bonuses[source], chat.last_active if chat else float("inf")

        shortlist = {
            source: self.ranking.candidates(_PASSAGES_SCORED, by_source[source])
            for source in heapq.nlargest(most, bonuses, key=promise)
        }
        self.passages = self.index.passages(passage for some in shortlist.values() for passage in some)
        return [self._scored(source, passages, bonuses[source]) for source, passages in shortlist.items()]

    def _scored(self, source: int, passages: list[int], bonus: float) -> _Candidate:
        indexed = self.everything[source]
        for passage in passages:
            text = self.passages[passage].text
            self.scores[passage] = self.ranking.score(passage, text, in_conversation=bool(indexed.chat))
        best_first = tuple(sorted(passages, key=lambda passage: -self.scores[passage]))
        return _Candidate(indexed, self.scores[best_first[0]] + bonus, best_first)

    def lacks_a_word(self, candidates: list[_Candidate]) -> bool:
        if any(candidate.title_fits for candidate in candidates):
            return False
        sources = {candidate.indexed.source.id for candidate in candidates}
        return any(sources.isdisjoint(holders) for holders in self.holders)

    def _with_its_exchange(self, passage: int, shown: set[int]) -> Passage:
        """A turn with as much of the answer to it, and of what it answers, as fits."""
        around = self.index.passages(number for number in (passage - 1, passage + 1) if number not in shown)
        around = {number: other for number, other in around.items() if other.label != indexing.TITLE}
        text = self.passages[passage].text
        for number in sorted(around, key=lambda number: (-self.ranking.weight_in.get(number, 0), -number)):
            room = MAX_LENGTH - len(text) - 1
            if number < passage and len(around[number].text) <= room:
                text = f"{around[number].text}\n{text}"
                shown.add(number)
            elif number > passage and room >= _LEAST_OF_A_NEXT_TURN:
                text = f"{text}\n{clip(around[number].text, room)}"
                shown.add(number)
        return self.passages[passage]._replace(text=text)

    def excerpts(self, candidates: list[_Candidate]) -> list[Passage]:
        numbers = [passage for candidate in candidates for passage in candidate.passages]
        shown: set[int] = set()
        excerpts: list[Passage] = []
        for number in sorted(numbers, key=lambda number: -self.scores[number]):
            if number in shown or len(excerpts) == _PASSAGES_SHOWN:
                continue
            shown.add(number)
            is_a_turn = (
                self.everything[source_of(number)].chat and self.passages[number].label != indexing.TITLE
            )
            excerpts.append(self._with_its_exchange(number, shown) if is_a_turn else self.passages[number])
        return excerpts


def _fitting_titles(places: list[Place], everything: list[Indexed], question: str) -> list[Indexed]:
    fits = titles.title_matcher(question)
    if not fits:
        return []
    boards = [board for place in places for board in place.boards(Trait.TITLED, _TITLED_BOARDS_TRIED)]
    paths = {board.path for board in boards if fits(board.title)}
    return [each for each in everything if (fits(each.chat.title) if each.chat else each.path in paths)]


class _Rows:
    """Makes the list's row for a source. A session's record and board get the same one."""

    def __init__(self, home: Place, chats: list[Chat]) -> None:
        self.home = home
        self.lister = Lister()
        self.by_session = {chat.session: chat for chat in reversed(chats)}

    def _of_board(self, place: Place, board: Board) -> Row | None:
        if not place.may_own(board):
            return None
        return self.lister.board_rows(place, [board.summary], self.by_session)[0]

    def of(self, indexed: Indexed) -> Row | None:
        place = indexed.place or self.home
        if indexed.chat:
            board = sessions.board_of(place, indexed.chat.session)
            return self._of_board(place, board) if board else self.lister.chat_row(indexed.chat)
        if not os.path.exists(indexed.path):
            return None
        if os.path.realpath(indexed.path) != os.path.realpath(place.handoff_path):
            return self._of_board(place, place.open(indexed.path))
        return Row(
            session=place.handoff_path,
            agent=HANDOFF,
            project=place.project.root or place.project.folder,
            title=f"{place.project.name}: handoff",
            last_active=os.path.getmtime(indexed.path),
            state=SessionState.ENDED,
            group=Group.OTHER,
        )


def _hits(
    index: PassageIndex, places: list[Place], chats: list[Indexed], question: str, limit: int
) -> list[Hit]:
    everything = indexing.indexed_notes(index, places) + chats
    search = _Search(index, everything, question)
    candidates = {each.indexed.source.id: each for each in search.candidates(limit + _SPARE_SOURCES)}
    for indexed in _fitting_titles(places, everything, question)[:limit]:
        candidate = candidates.get(indexed.source.id, _Candidate(indexed))
        score = candidate.score + _FOR_THE_TITLE
        candidates[indexed.source.id] = candidate._replace(score=score, title_fits=True)

    rows = _Rows(places[0], [each.chat for each in chats if each.chat])
    words = tuple(match.term.text for match in search.ranking.matches)
    by_session: dict[str, _Session] = {}
    for candidate in sorted(candidates.values(), key=lambda candidate: -candidate.score):
        if row := rows.of(candidate.indexed):
            by_session.setdefault(row.session, _Session(row, [])).sources.append(candidate)
    ranked = list(by_session.values())
    if search.wants_every_word:
        ranked.sort(key=lambda session: search.lacks_a_word(session.sources))
    return [
        Hit(row, search.excerpts(sources), search.lacks_a_word(sources), words)
        for row, sources in ranked[:limit]
    ]


def search(
    places: list[Place],
    chats: list[Chat],
    question: str,
    limit: int,
    progress: indexing.Progress | None = None,
) -> list[Hit]:
    """The sessions and handoffs that best answer the question, best first."""
    question = query.checked(question)
    store = places[0].store
    index = indexing.open_index(store)

    def work() -> list[Hit]:
        indexed = indexing.indexed_chats(store, index, chats, progress)
        return _hits(index, places, indexed, question, limit) if question.strip() else []

    try:
        return index.unbroken(work)
    finally:
        index.close()
