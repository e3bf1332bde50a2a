"""In a casual chat, what lasts is what the person tells of their own life."""

import re
from collections.abc import Iterator, Set
from typing import NamedTuple

from holdover.text.proposals.cues import Wording, wording_of
from holdover.text.proposals.exchange import Exchange
from holdover.text.proposals.finding import LONGEST_SENTENCE, Finding, Strength
from holdover.text.proposals.gist import gist
from holdover.text.proposals.languages.cue import Cue
from holdover.text.sections import Kind

_FEWEST_TERMS = 2  # in the sentence
_NEW_TERMS_OF_A_NEW_SUBJECT = 7
_MARKS_OF_A_SECOND_FACT = 2
# A name after a comma or after the first word, as in "Hey Ann", is the listener's.
_NAME_OR_NUMBER = r" \w*[a-z] \"?(?!I\b)[A-Z\d]"
_NOT_TELLING = (Cue.TASK, Cue.FAREWELL, Cue.ENCOURAGEMENT)
_MARKS = {
    Cue.EVENT: "news of yours",
    Cue.CIRCUMSTANCE: "about your life",
    Cue.TASTE: "what matters to you",
}


class _Statement(NamedTuple):
    number: int
    marks: list[Cue]
    is_about_self: bool
    is_specific: bool  # it holds a name or a number
    stands_alone: bool  # it makes sense away from the sentence before it
    terms: frozenset[str]

    def rank(self) -> tuple[bool, int, int]:
        return self.is_about_self, len(self.marks) + self.is_specific + self.stands_alone, len(self.terms)


def _is_statement(wording: Wording) -> bool:
    return not wording.is_question() and not any(cue in wording for cue in _NOT_TELLING)


def _statements(exchange: Exchange) -> Iterator[_Statement]:
    """The sentences that neither ask for something nor are merely polite."""
    for number, sentence in enumerate(exchange.sentences):
        wording = wording_of(sentence)
        terms = gist(sentence).terms
        if len(sentence) > LONGEST_SENTENCE or len(terms) < _FEWEST_TERMS or not _is_statement(wording):
            continue
        is_about_self = Cue.SELF in wording
        marks = [cue for cue in _MARKS if is_about_self and cue in wording]
        if marks or Cue.COURTESY not in wording:
            yield _Statement(
                number=number,
                marks=marks,
                is_about_self=is_about_self,
                is_specific=bool(re.search(_NAME_OR_NUMBER, sentence)),
                stands_alone=Cue.REACTION not in wording,
                terms=terms,
            )


def _signs(statements: list[_Statement], exchange: Exchange, heard: Set[str]) -> int:
    """How many things show that the message tells something, and does not only react."""
    own = [each for each in statements if each.is_about_self]
    new_terms = {term for each in statements for term in each.terms if term not in heard}
    is_new_subject = len(new_terms) >= _NEW_TERMS_OF_A_NEW_SUBJECT
    if not own:
        return int(exchange.follows_a_question and is_new_subject)
    if not any(each.stands_alone for each in own):
        return exchange.follows_a_question + is_new_subject
    marks = {cue for each in own for cue in each.marks}
    is_specific = any(each.is_specific for each in own)
    dwells_on_self = len(own) > 1
    return len(marks) + is_specific + dwells_on_self + is_new_subject + exchange.follows_a_question


def story(exchange: Exchange, heard: Set[str]) -> dict[int, Finding]:
    """By number, the sentence that tells most, and any other that is a fact by itself.

    `heard` holds the terms of what the person said earlier in the chat.
    """
    speaks_of_self = any(Cue.SELF in wording_of(sentence) for sentence in exchange.sentences)
    if not speaks_of_self and not exchange.follows_a_question:
        return {}
    statements = list(_statements(exchange))
    signs = _signs(statements, exchange, heard)
    if not signs:
        return {}
    best = max(statements, key=_Statement.rank)
    findings = {}
    for each in statements:
        why = _MARKS[each.marks[0]] if each.marks else "about you"
        if each is best:
            findings[each.number] = Finding(Kind.ABOUT, why, Strength.TOLD, signs)
        elif each.stands_alone and len(each.marks) >= _MARKS_OF_A_SECOND_FACT:
            findings[each.number] = Finding(Kind.ABOUT, why, Strength.TOLD)
    return findings
