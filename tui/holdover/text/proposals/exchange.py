"""One message of the person's, with what the record knows of the moment when it was sent."""

from collections.abc import Sequence
from typing import NamedTuple

from holdover.text import times
from holdover.text.proposals.own_words import is_spoken, typed_sentences
from holdover.text.proposals.proposal import Proposal
from holdover.text.secrets import MASK, mask
from holdover.text.sections import Kind
from holdover.text.turns import Speaker, Turn

_END_OF_A_REPLY = 160  # characters
_THE_MODEL_S = (Speaker.MODEL, Speaker.TOOL)


class Exchange(NamedTuple):
    position: int  # among all the chat's turns
    turn: Turn
    sentences: tuple[str, ...]  # those that the person wrote
    before: str  # the model's last words before it
    replies: list[str]  # the model's words up to the person's next message
    is_answered: bool  # the model's last act was to reply, and not to call a tool

    @property
    def follows_a_question(self) -> bool:
        ending = self.before[-_END_OF_A_REPLY:]
        return "?" in ending or "？" in ending

    def with_its_question(self) -> str:
        """A choice such as "Green" means nothing by itself."""
        return f"{self.turn.question}\nAnswer: {self.turn.text}"

    def proposal(self, text: str, kind: Kind, why: str) -> Proposal:
        return Proposal(
            text=self.masked(text), kind=kind, at=times.read(self.turn.at), why=why, turn=self.position
        )

    def masked(self, text: str) -> str:
        """A secret may be known only by a label in the sentence or line before it."""
        masked_turn = mask(self.turn.text)
        if masked_turn == self.turn.text:
            return mask(text)
        hidden = set(self.turn.text.split()) - set(masked_turn.split())
        return " ".join(MASK if word in hidden else word for word in mask(text).split())


def exchanges(turns: Sequence[Turn], since: int = 0) -> list[Exchange]:
    """Those that begin at the turn `since` or later."""
    starts = [position for position in range(since, len(turns)) if is_spoken(turns[position])]
    result = []
    before = ""
    for start, end in zip(starts, [*starts[1:], len(turns)], strict=False):
        acts = [
            turn for turn in turns[start + 1 : end] if turn.speaker in _THE_MODEL_S and not turn.abandoned
        ]
        replies = [turn.text for turn in acts if turn.speaker is Speaker.MODEL]
        is_answered = bool(acts) and acts[-1].speaker is Speaker.MODEL
        result.append(
            Exchange(
                position=start,
                turn=turns[start],
                sentences=typed_sentences(turns[start].own_words()),
                before=before,
                replies=replies,
                is_answered=is_answered,
            )
        )
        before = replies[-1] if replies else ""
    return result
