"""The kinds of entry and the sections that they fold into."""

from typing import NamedTuple


class Kind(NamedTuple):
    work: str  # the section of a work handoff; empty when the person chooses
    chat: str
    key: str  # picks it in a one-key menu


KINDS = {
    "next": Kind("next", "thread", "n"),
    "blocker": Kind("blocker", "thread", "b"),
    "state": Kind("state", "memory", "s"),
    "unverified": Kind("unverified", "memory", "u"),
    "file": Kind("file", "memory", "f"),
    "trap": Kind("trap", "memory", "t"),
    "decision": Kind("decision", "decision", "d"),
    "question": Kind("question", "thread", "q"),
    "done": Kind("done", "memory", "o"),
    "rule": Kind("decision", "rule", "r"),
    "about": Kind("", "about", "a"),
    "resolved": Kind("", "", "x"),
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


def kind_under(meaning: str) -> str:
    return meaning if meaning in KINDS else "question" if meaning == "thread" else ""


def is_standard(title: str, meaning: str, style: str) -> bool:
    """Whether a heading has its section's own name. Only under such a heading may a fold replace."""
    name = title.casefold().strip("*_: ")
    return (
        name == TITLES[style].get(meaning, "\0").casefold()
        or (meaning, name) == ("done", "done")
        or (meaning == "question" and name.startswith("open questions for "))
    )
