"""A sentence that is offered for a board. It is not an entry until a person takes it."""

from typing import NamedTuple

from holdover.text.sections import Kind

MOST_PROPOSALS = 10


class Proposal(NamedTuple):
    text: str  # masked
    kind: Kind
    at: float  # when it was said; 0 if the record does not say
    why: str  # a few words for the person
    turn: int  # its index among the chat's turns
    original: str = ""  # the text as it was proposed, if the person has reworded it

    def reworded(self, text: str) -> "Proposal":
        return self._replace(text=text, original=self.original or self.text)
