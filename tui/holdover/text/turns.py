"""A chat as a list of turns, whichever client recorded it. The text is as recorded: mask it to show it."""

from enum import StrEnum

from msgspec import Struct

SUMMARY_LENGTH = 200


class Speaker(StrEnum):
    PERSON = "person"
    MODEL = "model"
    TOOL = "tool"  # one tool call, in one line
    COMPACTION = "compaction"  # the place where the client replaced the earlier turns with a summary


class Delivery(StrEnum):
    """How the person's words were given, and whether they arrived."""

    PROMPT = "prompt"
    MID_TURN = "mid-turn"  # typed while the model was working
    ANSWER = "answer"  # to the turn's `question`
    REFUSAL = "refusal"  # typed in refusing a tool
    UNANSWERED = "unanswered"  # interrupted before any reply
    NEVER_SEEN = "never seen"  # still queued when the client stopped
    UNKNOWN_COMMAND = "unknown command"


class Stop(StrEnum):
    """How the person stopped the model."""

    INTERRUPTION = "interruption"
    REFUSED_TOOL = "refused tool"


class Turn(Struct, gc=False):
    speaker: Speaker
    text: str
    at: str  # ISO 8601 in UTC, or empty
    abandoned: bool = False  # taken back by a rewind
    housekeeping: bool = False  # addressed to the client, as /rename and !ls are
    delivery: Delivery = Delivery.PROMPT
    after: Stop | None = None  # what the person did just before saying this
    question: str = ""
    pasted: tuple[str, ...] = ()  # the parts of `text` that the client marked as pasted
    failed: bool | None = None  # of a tool call; None if it has no result

    def own_words(self) -> str:
        """The text with a line break in place of each pasted part."""
        words = self.text
        for part in self.pasted:
            words = words.replace(part, "\n", 1)
        return words.strip()


def tool_summary(name: str, subject: str) -> str:
    """One line. It is cut between words, because half a secret would no longer be masked."""
    words = subject[:SUMMARY_LENGTH].split()
    if len(subject) > SUMMARY_LENGTH:
        words[-1:] = ["…"]
    return f"{name}: {' '.join(words)}" if words else name
