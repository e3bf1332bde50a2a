"""A browser chat as holdover stores it, whichever site it came from."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime

import msgspec
from msgspec import Struct

from holdover.text.secrets import mask
from holdover.text.turns import Speaker


class Damaged(Exception):
    """One chat of an export cannot be read."""


class Message(Struct, omit_defaults=True, gc=False):
    speaker: Speaker
    text: str  # for a tool call, the tool's name
    at: str = ""  # ISO 8601 in UTC
    abandoned: bool = False  # on a branch that an edit or a retry replaced


class Memory(Struct, omit_defaults=True, gc=False):
    """Something that the site told every chat."""

    text: str
    at: str = ""
    is_instruction: bool = False  # on how to answer, and not a fact about the person


class Conversation(Struct, omit_defaults=True):
    session: str = ""
    title: str = ""
    model: str = ""
    updated: str = ""
    messages: list[Message] = []
    memories: list[Memory] = []

    def stored(self) -> bytes:
        """Masks its secrets, and encodes it."""
        self.title, self.model = mask(self.title), mask(self.model)
        parts: list[Message | Memory] = [*self.messages, *self.memories]
        for part in parts:
            part.text = mask(part.text)
        return msgspec.json.encode(self)


from_stored = msgspec.json.Decoder(Conversation).decode


def in_utc(moment: float | None) -> str:
    """Empty for a time that is missing or impossible."""
    if not moment:
        return ""
    try:
        return msgspec.to_builtins(datetime.fromtimestamp(int(moment), UTC))  # type: ignore[no-any-return]
    except (ValueError, OverflowError, OSError):
        return ""


def in_order(parents: dict[str, str | None], leaf: str | None) -> Iterator[tuple[str, bool]]:
    """Each message of a tree, and whether it was abandoned. `leaf` is the last message of the live thread.

    A replaced branch comes before its replacement. One that a broken link cut off is not called abandoned.
    """
    thread: set[str] = set()
    while leaf and leaf not in thread:
        thread.add(leaf)
        leaf = parents.get(leaf)
    children: dict[str | None, list[str]] = defaultdict(list)
    for name, parent in parents.items():
        children[parent if parent in parents else None].append(name)

    def next_on_top(names: list[str]) -> list[str]:
        if len(names) <= 1:
            return names
        return sorted(names, key=thread.__contains__)[::-1]

    waiting = [(name, name not in thread and parents[name] in thread) for name in next_on_top(children[None])]
    reached = 0
    while waiting:
        name, is_abandoned = waiting.pop()
        reached += 1
        yield name, is_abandoned
        for child in next_on_top(children[name]):
            waiting.append((child, is_abandoned or (name in thread and child not in thread)))
    if reached < len(parents):
        raise Damaged("its messages follow each other in a circle")
