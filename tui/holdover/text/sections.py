"""The kinds of entry and the sections that they fold into."""

from enum import IntEnum, StrEnum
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


class Fit(IntEnum):
    """How well a heading's words suit a section."""

    NONE = 0
    FAINT = 1  # it serves only if nothing else does, as "Important notes" does for traps
    LIKELY = 2
    STRONG = 3


class Style(StrEnum):
    """Which set of sections a handoff has."""

    WORK = "work"
    CHAT = "chat"


class Destination(NamedTuple):
    work: Section  # of a work handoff; NONE when the person chooses
    chat: Section
    key: str  # picks it in a one-key menu


KINDS: dict[str, Destination] = {
    Kind.NEXT: Destination(Section.NEXT, Section.THREAD, "n"),
    Kind.BLOCKER: Destination(Section.BLOCKER, Section.THREAD, "b"),
    Kind.STATE: Destination(Section.STATE, Section.MEMORY, "s"),
    Kind.UNVERIFIED: Destination(Section.UNVERIFIED, Section.MEMORY, "u"),
    Kind.FILE: Destination(Section.FILE, Section.MEMORY, "f"),
    Kind.TRAP: Destination(Section.TRAP, Section.MEMORY, "t"),
    Kind.DECISION: Destination(Section.DECISION, Section.DECISION, "d"),
    Kind.QUESTION: Destination(Section.QUESTION, Section.THREAD, "q"),
    Kind.DONE: Destination(Section.DONE, Section.MEMORY, "o"),
    Kind.RULE: Destination(Section.DECISION, Section.RULE, "r"),
    Kind.ABOUT: Destination(Section.NONE, Section.ABOUT, "a"),
    Kind.RESOLVED: Destination(Section.NONE, Section.NONE, "x"),
}
_WITH_NO_KIND = Destination(Section.NONE, Section.MEMORY, "")

TITLES: dict[Style, dict[Section, str]] = {
    Style.WORK: {
        Section.NEXT: "Next task",
        Section.BLOCKER: "Blocker",
        Section.STATE: "State",
        Section.UNVERIFIED: "Unverified",
        Section.FILE: "Key files",
        Section.TRAP: "Traps",
        Section.DECISION: "Decisions",
        Section.QUESTION: "Open questions",
        Section.DONE: "Done (newest first)",
    },
    Style.CHAT: {
        Section.ABOUT: "About us",
        Section.RULE: "House rules",
        Section.DECISION: "Decisions",
        Section.THREAD: "Open threads",
        Section.MEMORY: "Worth remembering",
    },
}

# What a person may say of a heading, besides naming its section.
STAYS = "stays"  # conforming leaves it alone
NO_SECTION = "none"  # and no guess may use it either

REQUIRED = (Section.NEXT, Section.STATE, Section.DONE)
HEADLINES = (Section.DONE, Section.NEXT, Section.BLOCKER)
FIRST_LINE_LIMIT = 140
LINE_LIMIT = 120


def section_for(kind: str, style: Style) -> Section:
    destination = KINDS.get(kind, _WITH_NO_KIND)
    return destination.chat if style == Style.CHAT else destination.work


def kind_under(meaning: Section) -> Kind:
    """The kind of the entries in a section."""
    if meaning == Section.THREAD:
        return Kind.QUESTION
    return Kind(meaning) if meaning in KINDS else Kind.NONE


def is_standard(title: str, meaning: Section, style: Style) -> bool:
    """Whether a heading has its section's own name. Only under such a heading may a fold replace."""
    name = title.casefold().strip("*_: ")
    if meaning == Section.DONE and name == "done":
        return True
    if meaning == Section.QUESTION and name.startswith("open questions for "):
        return True
    return meaning in TITLES[style] and name == TITLES[style][meaning].casefold()
