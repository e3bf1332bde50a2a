"""What a rule makes of a sentence."""

from enum import IntEnum
from typing import NamedTuple

from holdover.text.sections import Kind

LONGEST_SENTENCE = 400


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
