"""The kinds of entry and the sections that they fold into."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """What an entry is. The value is the word that marks it on a board, as in `trap: …`."""

    NONE = ""
    NEXT = "next"
    BLOCKER = "blocker"
    STATE = "state"
    UNVERIFIED = "unverified"
    FILE = "file"
    TRAP = "trap"
    DECISION = "decision"
    QUESTION = "question"
    DONE = "done"
    RULE = "rule"
    ABOUT = "about"
    RESOLVED = "resolved"


class Section(StrEnum):
    """What a heading stands for, whatever its wording."""

    NONE = ""
    NEXT = "next"
    BLOCKER = "blocker"
    STATE = "state"
    UNVERIFIED = "unverified"
    FILE = "file"
    TRAP = "trap"
    DECISION = "decision"
    QUESTION = "question"
    DONE = "done"
    RULE = "rule"
    ABOUT = "about"
    RESOLVED = "resolved"
    THREAD = "thread"
    MEMORY = "memory"


class Style(StrEnum):
    """Which set of sections a handoff has."""

    WORK = "work"
    CHAT = "chat"


class Destination(NamedTuple):
    work: str  # the section of a work handoff; empty when the person chooses
    chat: str
    key: str  # picks it in a one-key menu


KINDS = {
    "next": Destination("next", "thread", "n"),
    "blocker": Destination("blocker", "thread", "b"),
    "state": Destination("state", "memory", "s"),
    "unverified": Destination("unverified", "memory", "u"),
    "file": Destination("file", "memory", "f"),
    "trap": Destination("trap", "memory", "t"),
    "decision": Destination("decision", "decision", "d"),
    "question": Destination("question", "thread", "q"),
    "done": Destination("done", "memory", "o"),
    "rule": Destination("decision", "rule", "r"),
    "about": Destination("", "about", "a"),
    "resolved": Destination("", "", "x"),
}

TITLES = {
    "work": {
        "next": "Next task",
        "blocker": "Blocker",
        "state": "State",
        "unverified": "Unverified",
        "file": "Key files",
        "trap": "Traps",
        "decision": "Decisions",
        "question": "Open questions",
        "done": "Done (newest first)",
    },
    "chat": {
        "about": "About us",
        "rule": "House rules",
        "decision": "Decisions",
        "thread": "Open threads",
        "memory": "Worth remembering",
    },
}

REQUIRED = ("next", "state", "done")
HEADLINES = ("done", "next", "blocker")
FIRST_LINE_LIMIT = 140
LINE_LIMIT = 120


def section_for(kind: str, style: str) -> str:
    if kind not in KINDS:
        return "memory" if style == "chat" else ""
    return KINDS[kind].chat if style == "chat" else KINDS[kind].work


def kind_under(meaning: str) -> Kind:
    """The kind of the entries in a section."""
    if meaning == Section.THREAD:
        return Kind.QUESTION
    return Kind(meaning) if meaning in KINDS else Kind.NONE


def is_standard(title: str, meaning: str, style: str) -> bool:
    """Whether a heading has its section's own name. Only under such a heading may a fold replace."""
    name = title.casefold().strip("*_: ")
    return (
        name == TITLES[style].get(meaning, "\0").casefold()
        or (meaning, name) == ("done", "done")
        or (meaning == "question" and name.startswith("open questions for "))
    )
