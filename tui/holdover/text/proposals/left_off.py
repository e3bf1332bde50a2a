"""Where the work was left: from the last exchange of substance, and never from a goodbye."""

from collections.abc import Sequence
from typing import NamedTuple

from holdover.text.proposals.cues import Wording
from holdover.text.proposals.exchange import Exchange
from holdover.text.proposals.languages.cue import Cue
from holdover.text.proposals.likeness import gist
from holdover.text.proposals.proposal import Proposal
from holdover.text.sections import Kind

_ROOM = 300  # characters; a first sentence is given whole, however long
_EDGE_OF_A_REPLY = 200
_EXCHANGES_TRIED = 12


class LeftOff(NamedTuple):
    proposal: Proposal
    is_cut_short: bool = False  # the model never finished its answer
    is_planned: bool = False  # the person said what comes next


def _substance(exchange: Exchange) -> list[str]:
    if exchange.turn.question:
        return [exchange.with_its_question()]
    return [text for text in exchange.sentences() if gist(text).terms and not Wording(text).is_courtesy()]


def _opening(sentences: list[str]) -> str:
    text = sentences[0]
    for sentence in sentences[1:]:
        if len(text) + len(sentence) > _ROOM:
            break
        text += " " + sentence
    return text


def _reports_an_end(reply: str) -> bool:
    return Cue.FINISHED in Wording(reply[:_EDGE_OF_A_REPLY])


def left_off(exchanges: Sequence[Exchange], besides: Sequence[str] = ()) -> LeftOff | None:
    """`besides` holds the sentences that are rules or the like, and so no piece of work."""
    for exchange in reversed(exchanges[-_EXCHANGES_TRIED:]):
        sentences = [sentence for sentence in _substance(exchange) if sentence not in besides]
        if not sentences:
            continue
        if plans := [sentence for sentence in sentences if Cue.PLAN in Wording(sentence)]:
            return LeftOff(
                exchange.proposal(_opening(plans), Kind.NEXT, "what you said comes next"), is_planned=True
            )
        text = _opening(sentences)
        # A "go on" may have followed, and the model may have finished then.
        since = [later for later in exchanges[-_EXCHANGES_TRIED:] if later.position >= exchange.position]
        if not any(later.is_answered for later in since):
            return LeftOff(exchange.proposal(text, Kind.NEXT, "asked, and not finished"), is_cut_short=True)
        if any(_reports_an_end(later.replies[-1]) for later in since if later.is_answered):
            return LeftOff(exchange.proposal(text, Kind.DONE, "the last request; the reply says it is done"))
        return LeftOff(exchange.proposal(text, Kind.NEXT, "where you left off"))
    return None
