"""Finds the later words with which a person may have taken a rule back."""

from collections.abc import Sequence

from holdover.text.proposals.cues import wording_of
from holdover.text.proposals.exchange import Exchange
from holdover.text.proposals.gist import gist
from holdover.text.proposals.languages.cue import Cue

_SHARE_NAMED_AGAIN = 0.5  # of the rule's terms


def _takes_back(sentence: str, rule: str) -> bool:
    said, ruled = gist(sentence), gist(rule)
    if len(said.terms & ruled.terms) < _SHARE_NAMED_AGAIN * len(ruled.terms):
        return False
    wording = wording_of(sentence)
    if wording.is_question():
        return False
    is_turned_round = said._replace(is_negative=not said.is_negative).is_like(ruled)
    return Cue.PERMISSION in wording or (is_turned_round and Cue.FAULT not in wording)


def second_thought(rule: str, position: int, chat: Sequence[Exchange]) -> str:
    """The last such sentence after the turn at `position`, masked; empty if there is none."""
    for exchange in reversed(chat):
        if exchange.position <= position:
            break
        for sentence in exchange.sentences:
            if _takes_back(sentence, rule):
                return exchange.masked(sentence)
    return ""
