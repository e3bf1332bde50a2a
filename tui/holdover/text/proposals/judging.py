"""The rules that decide whether one sentence is worth proposing, as what, and why."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from holdover.text.proposals.cues import Wording
from holdover.text.proposals.exchange import Exchange
from holdover.text.proposals.languages.cue import Cue
from holdover.text.proposals.likeness import gist
from holdover.text.sections import Kind, Style
from holdover.text.turns import Stop

_LONGEST_SENTENCE = 400
_START_OF_A_REPLY = 160  # An apology comes first, if it comes.
_FEWEST_TERMS_OF_A_STORY = 3
_TERMS_OF_A_DETAILED_STORY = 7


class Strength(IntEnum):
    """When more than ten sentences qualify, the weaker give way."""

    HINTED = 1  # a weak mark, and a second sign
    TOLD = 2  # something of the person's own life
    STATED = 3  # the words alone are enough


class Finding(NamedTuple):
    kind: Kind
    why: str
    strength: Strength
    signs: int = 0  # how many more things speak for it


ANSWER = Finding(Kind.DECISION, "your answer to a question", Strength.HINTED)
_ENOUGH = {
    Cue.STANDING: (Kind.RULE, "a standing instruction"),
    Cue.PROHIBITION: (Kind.RULE, "something not to do"),
    Cue.REPROACH: (Kind.RULE, "a correction"),
    Cue.PREFERENCE: (Kind.RULE, "a preference"),
    Cue.DECISION: (Kind.DECISION, "a choice"),
    Cue.IDENTITY: (Kind.ABOUT, "about you"),
    Cue.FACT: (Kind.TRAP, "a lasting fact"),
}
_NEEDS_A_SIGN = {
    Cue.CARE: (Kind.RULE, "an instruction"),
    Cue.NORM: (Kind.DECISION, "how it should be"),
    Cue.CONTRAST: (Kind.RULE, "a correction"),
    Cue.METHOD: (Kind.RULE, "a way of working"),
}
_STOPS = {Stop.INTERRUPTION: "after you interrupted", Stop.REFUSED_TOOL: "after you refused a tool"}


def _signs_in_the_record(exchange: Exchange) -> Iterator[str]:
    if exchange.turn.after:
        yield _STOPS[exchange.turn.after]
    if exchange.replies and Cue.APOLOGY in Wording(exchange.replies[0][:_START_OF_A_REPLY]):
        yield "the reply apologised"
    if Cue.OBJECTION in Wording(exchange.turn.text[:_START_OF_A_REPLY]):
        yield "after you objected"


def _signs_in_the_words(sentence: str, wording: Wording, cue: Cue) -> Iterator[str]:
    if Cue.EMPHASIS in wording or re.search(r"\b(?:NOT|NEVER|ALWAYS|MUST|ONLY|EVERY|ALL)\b", sentence):
        yield "stressed"
    if cue in (Cue.NORM, Cue.CARE) and Cue.GENERAL in wording:
        yield "for every case"
    if cue is Cue.CARE and gist(sentence).is_negative:
        yield "with something to avoid"


def _is_ruled_out(wording: Wording, cue: Cue) -> bool:
    if Cue.REPORTED in wording or Cue.DOUBT in wording:
        return True
    if wording.is_question():
        return cue not in (Cue.STANDING, Cue.PROHIBITION, Cue.REPROACH) or Cue.REQUEST not in wording
    if cue is Cue.STANDING:
        return False
    return Cue.PASSING in wording or (cue in _NEEDS_A_SIGN and Cue.FAULT in wording)


def _instruction(sentence: str, wording: Wording, exchange: Exchange, repeat: str) -> Finding | None:
    cue = next((cue for cue in (*_ENOUGH, *_NEEDS_A_SIGN) if cue in wording), None)
    if cue is None or _is_ruled_out(wording, cue):
        return None
    signs = [
        *filter(None, [repeat]),
        *_signs_in_the_record(exchange),
        *_signs_in_the_words(sentence, wording, cue),
    ]
    if cue in _ENOUGH:
        kind, why = _ENOUGH[cue]
        return Finding(kind, ", ".join([why, *signs[:1]]), Strength.STATED, len(signs))
    kind, why = _NEEDS_A_SIGN[cue]
    if not signs and cue is not Cue.CARE and exchange.before.rstrip().endswith(("?", "？")):
        return ANSWER
    return Finding(kind, f"{why}, {signs[0]}", Strength.HINTED, len(signs)) if signs else None


def _story(sentence: str, wording: Wording) -> Finding | None:
    """In a casual chat, what lasts is what the person tells of their own life."""
    terms = len(gist(sentence).terms)
    if terms < _FEWEST_TERMS_OF_A_STORY or Cue.SELF not in wording or wording.is_question():
        return None
    marks = [cue for cue in (Cue.EVENT, Cue.CIRCUMSTANCE, Cue.TASTE) if cue in wording]
    signs = len(marks) + (terms >= _TERMS_OF_A_DETAILED_STORY) - (Cue.COURTESY in wording)
    if signs < 1:
        return None
    why = "something that happened to you" if Cue.EVENT in marks else "about you"
    return Finding(Kind.ABOUT, why, Strength.TOLD, signs)


def judge(sentence: str, exchange: Exchange, style: Style, repeat: str = "") -> Finding | None:
    """`repeat` says where else the person has said the same, if they have."""
    if len(sentence) > _LONGEST_SENTENCE or sentence.endswith((":", "：")) or not gist(sentence).terms:
        return None
    wording = Wording(sentence)
    finding = _instruction(sentence, wording, exchange, repeat)
    if style is Style.WORK:
        return finding
    if finding and finding.strength is Strength.STATED:
        return finding._replace(kind=Kind.NONE) if finding.kind is Kind.TRAP else finding
    if finding and Cue.COURTESY in wording:
        finding = None  # Between friends, "you should rest" is advice and no decision.
    return _story(sentence, wording) or finding
