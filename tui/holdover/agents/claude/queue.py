"""Follows the words that a person types while Claude Code is busy.

They wait in a queue that notifications share, and a line that takes something from it seldom says what. So
only the person's words are followed, and they leave when the record shows them arriving.
"""

from collections import deque
from typing import NamedTuple

from holdover.agents.claude.prompts import Prompt

HANDED_OVER_KEPT = 20


class Queued(NamedTuple):
    prompt: Prompt
    at: str


class Queue:
    def __init__(self) -> None:
        self.waiting: list[Queued] = []
        self.expects_prompt = False  # something was dequeued, and the next user line is it
        self._handed_over: deque[str] = deque(maxlen=HANDED_OVER_KEPT)

    def drop(self, words: str) -> bool:
        for queued in self.waiting:
            if queued.prompt.words == words:
                self.waiting.remove(queued)
                return True
        return False

    def hand_over(self) -> Queued | None:
        """The words that a bare `remove` gave to the model in mid-turn. Commands wait for the turn's end."""
        for queued in self.waiting:
            if not queued.prompt.housekeeping and not queued.prompt.words.startswith("/"):
                break
        else:
            return None
        self.waiting.remove(queued)
        self._handed_over.append(queued.prompt.words)
        return queued

    def is_echo(self, words: str) -> bool:
        """Whether these words, now recorded as arriving, were already counted by `hand_over`."""
        if self.drop(words) or words not in self._handed_over:
            return False
        self._handed_over.remove(words)
        return True

    def drop_dequeued(self, words: str) -> None:
        """A dequeued prompt may be recorded in other words: joined to the next, or with a paste filled in."""
        rest = [queued for queued in self.waiting if queued.prompt.words not in words]
        self.waiting = rest if len(rest) < len(self.waiting) else self.waiting[1:]

    def abandon(self) -> list[Queued]:
        left, self.waiting = self.waiting, []
        return left
