"""Where the work was left: from the last exchange of substance, and never from a goodbye."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from holdover.text.proposals.cues import wording_of
from holdover.text.proposals.exchange import Exchange
from holdover.text.proposals.gist import gist
from holdover.text.proposals.languages.cue import Cue
from holdover.text.proposals.proposal import Proposal
from holdover.text.sections import Kind, Style

_ROOM = 300  # characters; a first sentence is given whole, however long
_START_OF_A_REPLY = 200
_EXCHANGES_TRIED = 30


class LeftOff(NamedTuple):
    proposal: Proposal
    is_cut_short: bool = False  # the model never finished its answer
    is_whole_message: bool = False  # no sentence of its message was set aside as a rule or a courtesy
    is_planned: bool = False  # the person said what comes next


def _holding(sentences: Sequence[str], cue: Cue) -> list[str]:
    return [sentence for sentence in sentences if cue in wording_of(sentence)]


def _substance(exchange: Exchange) -> list[str]:
    if exchange.turn.question:
        return [exchange.with_its_question()]
    said = [text for text in exchange.sentences if gist(text).terms and not wording_of(text).is_courtesy()]
    if not _holding(exchange.sentences, Cue.FAREWELL):
        return said
    # What stands around a goodbye, such as "I'm tired", is part of it, unless it names some work.
    return [text for text in said if Cue.PLAN in wording_of(text) or Cue.TASK in wording_of(text)]


def _may_be_a_request(sentence: str) -> bool:
    wording = wording_of(sentence)
    is_a_remark = any(cue in wording for cue in (Cue.SELF, Cue.FAULT, Cue.PERMISSION))
    return Cue.TASK in wording or not (is_a_remark or wording.is_question())


def _opening(sentences: list[str]) -> str:
    text = sentences[0]
    for sentence in sentences[1:]:
        if len(text) + len(sentence) > _ROOM:
            break
        text += " " + sentence
    return text


def _from_the_request_on(sentences: list[str]) -> list[str]:
    """Without the remarks that lead up to it, where all would not fit."""
    requests = _holding(sentences, Cue.TASK)
    if not requests or requests[0] in _opening(sentences):
        return sentences
    return sentences[sentences.index(requests[0]) :]


def left_off(exchanges: Sequence[Exchange], style: Style, besides: Container[str]) -> LeftOff | None:
    """`besides` holds the rules, decisions and facts, which count only as part of an unfinished request."""
    is_answered = is_finished = False
    for exchange in reversed(exchanges[-_EXCHANGES_TRIED:]):
        # A "go on" may have followed the request, and the model may have finished only then.
        if exchange.is_answered and not _holding(exchange.sentences, Cue.FAREWELL):
            is_answered = True
            is_finished = is_finished or Cue.FINISHED in wording_of(exchange.replies[-1][:_START_OF_A_REPLY])
        is_cut_short = not is_answered and not exchange.is_answered
        substance = _substance(exchange)
        unfinished = _holding(substance, Cue.TASK) if is_cut_short else []
        sentences = [sentence for sentence in substance if sentence not in besides or sentence in unfinished]
        if plans := _holding(sentences, Cue.PLAN):
            proposal = exchange.proposal(_opening(plans), Kind.NEXT, "what you said comes next")
            return LeftOff(proposal, is_planned=True)
        if not sentences:
            continue
        text = _opening(_from_the_request_on(sentences))
        if is_cut_short:
            proposal = exchange.proposal(text, Kind.NEXT, "asked, and not finished")
            is_whole = tuple(sentences) == exchange.sentences
            return LeftOff(proposal, is_cut_short=True, is_whole_message=is_whole)
        if not is_finished or style is Style.CHAT:
            return LeftOff(exchange.proposal(text, Kind.NEXT, "where you left off"))
        if requests := [sentence for sentence in sentences if _may_be_a_request(sentence)]:
            why = "your last request; the reply says it is done"
            return LeftOff(exchange.proposal(_opening(requests), Kind.DONE, why))
    return None
