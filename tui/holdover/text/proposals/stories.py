"""In a casual chat, what lasts is what the person tells of their own life."""

from typing import NamedTuple

from holdover.text.proposals.cues import Wording, wording_of
from holdover.text.proposals.exchange import Exchange
from holdover.text.proposals.finding import LONGEST_SENTENCE, Finding, Strength
from holdover.text.proposals.languages.cue import Cue
from holdover.text.proposals.likeness import gist
from holdover.text.sections import Kind

_SIGNS_NEEDED = 2
_FEWEST_TERMS = 2  # in the sentence
_TERMS_OF_A_DETAILED_MESSAGE = 10
_MARKS = {
    Cue.EVENT: "news of yours",
    Cue.CIRCUMSTANCE: "about your life",
    Cue.TASTE: "what matters to you",
}


class _Statement(NamedTuple):
    number: int
    marks: list[Cue]
    is_about_self: bool
    terms: int

    def rank(self) -> tuple[int, bool, int]:
        return len(self.marks), self.is_about_self, self.terms


def _is_statement(wording: Wording) -> bool:
    return not wording.is_question() and Cue.TASK not in wording and Cue.FAREWELL not in wording


def _statements(exchange: Exchange) -> list[_Statement]:
    """The sentences that neither ask for something nor are merely polite."""
    statements = []
    for number, sentence in enumerate(exchange.sentences):
        wording = wording_of(sentence)
        if len(sentence) > LONGEST_SENTENCE or not _is_statement(wording):
            continue
        is_about_self = Cue.SELF in wording
        marks = [cue for cue in _MARKS if is_about_self and cue in wording]
        if marks or Cue.COURTESY not in wording:
            statements.append(_Statement(number, marks, is_about_self, len(gist(sentence).terms)))
    return statements


def story(exchange: Exchange) -> dict[int, Finding]:
    """By number, the sentence that tells most, and any other that has two marks of its own."""
    speaks_of_self = any(Cue.SELF in wording_of(sentence) for sentence in exchange.sentences)
    statements = _statements(exchange) if speaks_of_self or exchange.follows_a_question else []
    telling = [each for each in statements if each.terms >= _FEWEST_TERMS]
    is_about_self = any(each.is_about_self for each in telling)
    if not telling or not (is_about_self or exchange.follows_a_question):
        return {}
    marks = {cue for each in telling for cue in each.marks}
    is_detailed = sum(each.terms for each in statements) >= _TERMS_OF_A_DETAILED_MESSAGE
    signs = len(marks) + is_about_self + is_detailed + exchange.follows_a_question
    if signs < _SIGNS_NEEDED:
        return {}
    best = max(telling, key=_Statement.rank)
    findings = {}
    for each in telling:
        why = _MARKS[each.marks[0]] if each.marks else "about you"
        if each is best:
            findings[each.number] = Finding(Kind.ABOUT, why, Strength.TOLD, signs)
        elif len(each.marks) >= _SIGNS_NEEDED:
            findings[each.number] = Finding(Kind.ABOUT, why, Strength.TOLD)
    return findings
