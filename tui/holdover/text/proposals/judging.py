"""The rules that decide whether a sentence is an instruction, a decision or a fact worth proposing."""

import re
from collections.abc import Iterator

from holdover.text.proposals.cues import Wording, wording_of
from holdover.text.proposals.exchange import Exchange
from holdover.text.proposals.finding import ANSWER, LONGEST_SENTENCE, Finding, Strength
from holdover.text.proposals.gist import gist
from holdover.text.proposals.languages.cue import Cue
from holdover.text.sections import Kind, Style
from holdover.text.turns import Stop

_OPENING = 160  # characters; an apology or an objection comes first, if it comes
_FEWEST_TERMS_OF_A_BARE_CORRECTION = 3
_SHOUTED = r"\b(?:NOT|NEVER|ALWAYS|MUST|ONLY|EVERY|ALL)\b"

_ENOUGH = {
    Cue.STANDING: (Kind.RULE, "a standing instruction"),
    Cue.PROHIBITION: (Kind.RULE, "something not to do"),
    Cue.REPROACH: (Kind.RULE, "a correction"),
    Cue.PREFERENCE: (Kind.RULE, "a preference"),
    Cue.DECISION: (Kind.DECISION, "a choice"),
    Cue.REJECTION: (Kind.DECISION, "something ruled out"),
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


def _reply_holds(exchange: Exchange, cue: Cue) -> bool:
    return bool(exchange.replies) and cue in wording_of(exchange.replies[0][:_OPENING])


def _is_objection(exchange: Exchange) -> bool:
    return Cue.OBJECTION in wording_of(exchange.turn.text[:_OPENING])


def _signs_in_the_record(exchange: Exchange) -> list[str]:
    signs = []
    if exchange.turn.after:
        signs.append(_STOPS[exchange.turn.after])
    if _reply_holds(exchange, Cue.APOLOGY):
        signs.append("the reply apologised")
    elif _reply_holds(exchange, Cue.CONCESSION):
        signs.append("the reply gave way")
    if _is_objection(exchange):
        signs.append("after you objected")
    return signs


def _signs_in_the_words(sentence: str, wording: Wording, cue: Cue) -> Iterator[str]:
    if Cue.EMPHASIS in wording or re.search(_SHOUTED, sentence):
        yield "stressed"
    if cue in (Cue.NORM, Cue.CARE) and wording.in_one_clause(cue, Cue.GENERAL):
        yield "for every case"
    if cue in (Cue.NORM, Cue.CARE) and Cue.CONTRAST in wording:
        yield "one way and not another"
    elif cue is Cue.CONTRAST and (Cue.METHOD in wording or Cue.MEANS in wording):
        yield "naming another way"
    elif cue is Cue.NORM and wording.in_one_clause(cue, Cue.MEANS):
        yield "naming what to use"
    elif cue is Cue.CARE and gist(sentence).is_negative:
        yield "with something to avoid"


def _is_ruled_out(wording: Wording, cue: Cue | None) -> bool:
    if Cue.REPORTED in wording or Cue.DOUBT in wording or Cue.POINTER in wording:
        return True
    if wording.is_question():
        return (
            cue not in (Cue.STANDING, Cue.PROHIBITION, Cue.REPROACH, Cue.DECISION)
            or Cue.REQUEST not in wording
        )
    if cue in (Cue.STANDING, Cue.DECISION):
        return False
    return Cue.PASSING in wording or (cue not in _ENOUGH and Cue.FAULT in wording)


def _is_friendly_advice(wording: Wording, cue: Cue) -> bool:
    """Between friends, "you should rest" and "don't give up" set no rule."""
    return Cue.ENCOURAGEMENT in wording or (cue is Cue.NORM and Cue.COURTESY in wording)


def _bare_correction(sentence: str, exchange: Exchange) -> Finding | None:
    """With no telling word in it, only the record can show that a sentence put the model right."""
    if len(gist(sentence).terms) < _FEWEST_TERMS_OF_A_BARE_CORRECTION:
        return None
    is_shown = (exchange.turn.after and _is_objection(exchange)) or _reply_holds(exchange, Cue.APOLOGY)
    if not is_shown or _is_ruled_out(wording_of(sentence), None):
        return None
    return Finding(Kind.RULE, f"a correction, {_signs_in_the_record(exchange)[0]}", Strength.HINTED)


def judge(sentence: str, exchange: Exchange, style: Style, repeat: str = "") -> Finding | None:
    """`repeat` says where else the person has said the same, if they have."""
    if len(sentence) > LONGEST_SENTENCE or sentence.endswith((":", "：")) or not gist(sentence).terms:
        return None
    wording = wording_of(sentence)
    cue = next((cue for cue in (*_ENOUGH, *_NEEDS_A_SIGN) if cue in wording), None)
    if cue is None:
        return _bare_correction(sentence, exchange)
    if _is_ruled_out(wording, cue) or wording.is_courtesy():
        return None
    if style is Style.CHAT and _is_friendly_advice(wording, cue):
        return None
    signs = [repeat] if repeat else []
    signs += [*_signs_in_the_record(exchange), *_signs_in_the_words(sentence, wording, cue)]
    if cue in _ENOUGH:
        kind, why = _ENOUGH[cue]
        if kind is Kind.TRAP and style is Style.CHAT:
            kind = Kind.NONE  # A casual chat has no traps; such an entry goes under Worth remembering.
        return Finding(kind, ", ".join([why, *signs[:1]]), Strength.STATED, len(signs))
    if not signs:
        is_an_answer = exchange.follows_a_question and style is Style.WORK and cue is not Cue.CARE
        return ANSWER if is_an_answer else None
    kind, why = _NEEDS_A_SIGN[cue]
    return Finding(kind, f"{why}, {signs[0]}", Strength.HINTED, len(signs))
