"""Chooses a chat's proposals."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from holdover.text.proposals.exchange import Exchange, exchanges
from holdover.text.proposals.judging import Finding, Strength, judge
from holdover.text.proposals.left_off import left_off
from holdover.text.proposals.likeness import Gist, gist
from holdover.text.proposals.proposal import MOST_PROPOSALS, Proposal
from holdover.text.sections import Kind, Style
from holdover.text.turns import Turn

_MESSAGES_OF_A_SITTING = 3  # A shorter chat that got its answer was left nowhere.


class Candidate(NamedTuple):
    sentence: str
    finding: Finding
    exchange: Exchange

    def proposal(self) -> Proposal:
        return self.exchange.proposal(self.sentence, self.finding.kind, self.finding.why)


def _rank(candidate: Candidate) -> tuple[int, int, int]:
    """Of equals the later goes first, as it may have replaced the earlier."""
    return candidate.finding.strength, candidate.finding.signs, candidate.exchange.position


def _of_one_message(candidates: list[Candidate]) -> list[Candidate]:
    """All that is plainly stated, or else its one best sentence."""
    stated = [each for each in candidates if each.finding.strength is Strength.STATED]
    return stated or sorted(candidates, key=_rank, reverse=True)[:1]


def candidates(chat: Sequence[Exchange], style: Style, earlier: Sequence[Gist] = ()) -> Iterator[Candidate]:
    """Every sentence that qualifies, in order. `earlier` holds the instructions of earlier chats."""
    # A message that was sent again, after an outage say, is not the person insisting.
    messages = {exchange.turn.text: exchange for exchange in chat}
    sentences = {text: exchange.sentences() for text, exchange in messages.items()}
    times_said = Counter(gist(sentence) for said in sentences.values() for sentence in set(said))
    for text, exchange in messages.items():
        if exchange.turn.question:
            finding = Finding(Kind.DECISION, "your answer to a question", Strength.HINTED)
            yield Candidate(f"{exchange.turn.question} {text}", finding, exchange)
            continue
        qualified = []
        for sentence in sentences[text]:
            repeat = ""
            if any(gist(sentence).is_like(other) for other in earlier):
                repeat = "said in an earlier chat too"
            elif times_said[gist(sentence)] > 1:
                repeat = "said more than once"
            if verdict := judge(sentence, exchange, style, repeat):
                qualified.append(Candidate(sentence, verdict, exchange))
        yield from _of_one_message(qualified)


def best(offered: Iterator[Candidate], most: int, is_known: Callable[[str], bool]) -> list[Proposal]:
    """The strongest that differ from each other, in the order in which they were said."""
    in_order = list(offered)
    chosen: dict[int, Proposal] = {}
    gists: list[Gist] = []
    for number, candidate in sorted(enumerate(in_order), key=lambda pair: _rank(pair[1]), reverse=True):
        if len(chosen) == most:
            break
        if any(gist(candidate.sentence).is_within(other) for other in gists):
            continue
        gists.append(gist(candidate.sentence))
        proposal = candidate.proposal()
        if not is_known(proposal.text):
            chosen[number] = proposal
    return sorted((chosen[number] for number in sorted(chosen)), key=lambda proposal: proposal.turn)


def propose(
    turns: Sequence[Turn],
    style: Style,
    *,
    since: int = 0,
    earlier: Sequence[Gist] = (),
    is_known: Callable[[str], bool] = lambda text: False,
) -> list[Proposal]:
    """At most ten, from the turn `since` on. Where the work was left comes last."""
    chat = exchanges(turns, since)
    proposals = best(candidates(chat, style, earlier), MOST_PROPOSALS, is_known)
    ending = left_off(chat)
    if not ending or is_known(ending.proposal.text):
        return proposals
    is_worth_saying = ending.is_cut_short or ending.is_planned or len(chat) >= _MESSAGES_OF_A_SITTING
    if not is_worth_saying or any(proposal.text in ending.proposal.text for proposal in proposals):
        return proposals
    return [*best(candidates(chat, style, earlier), MOST_PROPOSALS - 1, is_known), ending.proposal]
