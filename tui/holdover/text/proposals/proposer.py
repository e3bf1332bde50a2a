"""Chooses a chat's proposals."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from holdover.text.proposals.exchange import Exchange, exchanges
from holdover.text.proposals.finding import ANSWER, Finding, Strength
from holdover.text.proposals.gist import Gist, gist
from holdover.text.proposals.judging import judge
from holdover.text.proposals.left_off import LeftOff, left_off
from holdover.text.proposals.proposal import MOST_PROPOSALS, Proposal
from holdover.text.proposals.retractions import second_thought
from holdover.text.proposals.stories import story
from holdover.text.sections import Kind, Style
from holdover.text.turns import Turn

_MESSAGES_OF_A_SITTING = 3  # A shorter chat that got its answer was left nowhere.
_MOST_TYPED_RULES = 20
IsKnown = Callable[[str], bool]


class _Candidate(NamedTuple):
    sentence: str
    finding: Finding
    exchange: Exchange
    number: int = 0  # of the sentence in its message

    def rank(self) -> tuple[int, int, int, int]:
        """Of equals the later message goes first, as it may have replaced the earlier."""
        return self.finding.strength, self.finding.signs, self.exchange.position, -self.number

    def place(self) -> tuple[int, int]:
        return self.exchange.position, self.number

    def proposal(self) -> Proposal:
        return self.exchange.proposal(self.sentence, self.finding.kind, self.finding.why)


class TypedRule(NamedTuple):
    text: str
    later: str  # what the person said afterwards that may take it back


def _of_one_message(candidates: list[_Candidate]) -> list[_Candidate]:
    """A hint counts only where the message has nothing surer, and then only the best one."""
    surer = [each for each in candidates if each.finding.strength > Strength.HINTED]
    return surer or sorted(candidates, key=_Candidate.rank)[-1:]


def _times_said(messages: Sequence[Exchange]) -> Counter[Gist]:
    """In how many messages each sentence stands. One that was edited and sent again counts once."""
    times_said: Counter[Gist] = Counter()
    previous: set[Gist] = set()
    for exchange in messages:
        said = {gist(sentence) for sentence in exchange.sentences}
        is_sent_again = len(said & previous) > 1 or not exchange.before
        times_said.update(said - previous if is_sent_again else said)
        previous = said
    return times_said


def _candidates(chat: Sequence[Exchange], style: Style, earlier: Sequence[Gist]) -> Iterator[_Candidate]:
    """Every sentence that qualifies. `earlier` holds the instructions of earlier chats."""
    messages = list({(exchange.turn.question, exchange.turn.text): exchange for exchange in chat}.values())
    times_said = _times_said(messages)
    heard: set[str] = set()
    for exchange in messages:
        if exchange.turn.question:
            yield _Candidate(exchange.with_its_question(), ANSWER, exchange)
            continue
        told = story(exchange, heard) if style is Style.CHAT else {}
        qualified = []
        for number, sentence in enumerate(exchange.sentences):
            heard |= gist(sentence).terms
            repeat = ""
            if any(map(gist(sentence).is_like, earlier)):
                repeat = "said in an earlier chat too"
            elif times_said[gist(sentence)] > 1:
                repeat = "said more than once"
            finding = judge(sentence, exchange, style, repeat)
            if not finding or finding.strength is Strength.HINTED:
                finding = told.get(number, finding)
            if finding:
                qualified.append(_Candidate(sentence, finding, exchange, number))
        yield from _of_one_message(qualified)


def _best_first(candidates: Iterable[_Candidate], is_known: IsKnown) -> Iterator[_Candidate]:
    """Without those that say again what a better one says."""
    said: list[Gist] = []
    for candidate in sorted(candidates, key=_Candidate.rank, reverse=True):
        meaning = gist(candidate.sentence)
        if not any(map(meaning.is_within, said)):
            said.append(meaning)
            if not is_known(candidate.proposal().text):
                yield candidate


def _later_words(candidate: _Candidate, chat: Sequence[Exchange]) -> str:
    if candidate.finding.kind is not Kind.RULE:
        return ""
    return second_thought(candidate.sentence, candidate.exchange.position, chat)


def _stated(candidates: Iterable[_Candidate]) -> set[str]:
    return {each.sentence for each in candidates if each.finding.strength is Strength.STATED}


def _is_worth_saying(ending: LeftOff, chat: Sequence[Exchange]) -> bool:
    return ending.is_cut_short or ending.is_planned or len(chat) >= _MESSAGES_OF_A_SITTING


def propose(
    turns: Sequence[Turn],
    style: Style,
    *,
    since: int = 0,
    earlier: Sequence[Gist] = (),
    is_known: IsKnown = lambda text: False,
) -> list[Proposal]:
    """At most ten, from the turn `since` on, in the order in which they were said; then where it was left."""
    chat = exchanges(turns, since)
    candidates = list(_candidates(chat, style, earlier))
    standing = (each for each in _best_first(candidates, is_known) if not _later_words(each, chat))
    chosen = list(islice(standing, MOST_PROPOSALS))
    ending = left_off(chat, style, besides=_stated(candidates))
    if ending and ending.is_planned:
        # "Next time we write the inquest" also tells of the person, but is above all what comes next.
        chosen = [each for each in chosen if each.sentence not in ending.proposal.text]
    sentences = {each.sentence for each in chosen}
    if not ending or not ending.is_planned:
        ending = left_off(chat, style, besides=sentences | _stated(candidates))
    last = []
    is_new = ending and ending.proposal.text not in sentences and not is_known(ending.proposal.text)
    if ending and is_new and _is_worth_saying(ending, chat):
        last.append(ending.proposal)
    in_order = sorted(chosen[: MOST_PROPOSALS - len(last)], key=_Candidate.place)
    return [candidate.proposal() for candidate in in_order] + last


def where_left(turns: Sequence[Turn], style: Style) -> LeftOff | None:
    """However short the chat was."""
    chat = exchanges(turns)
    return left_off(chat, style, besides=_stated(_candidates(chat, style, earlier=())))


def typed_rules(turns: Sequence[Turn], is_known: IsKnown) -> list[TypedRule]:
    """The rules and corrections alone, in order, for the chat that they were typed in."""
    chat = exchanges(turns)
    rules = (each for each in _candidates(chat, Style.WORK, earlier=()) if each.finding.kind is Kind.RULE)
    chosen = sorted(islice(_best_first(rules, is_known), _MOST_TYPED_RULES), key=_Candidate.place)
    return [TypedRule(each.proposal().text, _later_words(each, chat)) for each in chosen]
