"""Reads a handoff: its style, its task, its rules and its three headlines."""

import re

from holdover.text.letters import caseless
from holdover.text.markdown import standalone
from holdover.text.markdown.document import Document, Entry, Heading
from holdover.text.sections import HEADLINES, REQUIRED, TITLES, is_standard

# The word counts only as a label. "Superseded records are archived" is a decision in force.
_SUPERSEDED = (
    r"(?i)^~~(?:(?!~~).)+~~(?=\W*$| *(?:→|->) )|(?:^\W*|[(\[]|[.;,]\s+|\s[—–-]+\s*|~~ +)superseded"
    r"(?=\W*(?:$|\n)|[*_)\]]*(?::| [—–-] )| by\b|(?: on)? \d{4}-)|^\W*[(\[]superseded[)\]]"
)


def style_of(document: Document, default: str) -> str:
    """Its header decides, then its own headings, then where it lives."""
    if (declared := document.fields.get("style", "").lower()) in TITLES:
        return declared
    meanings = {heading.meaning for heading in document.headings if heading.sure}
    standard = {
        style: {h.meaning for h in document.headings if is_standard(h.title, h.meaning, style)} - {"decision"}
        for style in TITLES
    }
    if standard["chat"] and not standard["work"].intersection(REQUIRED):
        return default if meanings.intersection(REQUIRED) else "chat"
    return "work" if standard["work"] or meanings.intersection(REQUIRED) else default


def find(document: Document, meaning: str, style: str) -> Heading | None:
    """The file's own heading for a meaning: the standard one, or else the best of the others."""
    return min(
        (
            h
            for h in document.headings
            if h.meaning == meaning and (h.sure or h.role == "section" or h.level < 4)
        ),
        key=lambda h: (h.role != "section", not is_standard(h.title, meaning, style), not h.sure),
        default=None,
    )


def items(document: Document, meaning: str) -> list[Entry]:
    heading = find(document, meaning, "work")
    return document.under(heading) if heading else []


def superseded_at(found: Entry) -> re.Match[str] | None:
    hinted = "~~" in found.text or "superseded" in found.text.lower()
    if not hinted:
        return None
    return re.search(_SUPERSEDED, re.sub(r"`[^`]*`", lambda code: "x" * len(code[0]), found.text))


def rules_in_force(document: Document) -> list[Entry]:
    over = {found.start for found in document.entries if found.kind == "rule" and superseded_at(found)}
    return [found for found in standalone.entries(document, "rule") if found.start not in over]


def rules(document: Document) -> list[str]:
    return [found.text for found in rules_in_force(document)]


def headlines(document: Document) -> dict[str, str]:
    """The first lines of Done, Next task and Blocker, word for word."""
    sections = {m: [e for e in items(document, m) if not e.words.startswith(("|", "```"))] for m in HEADLINES}
    return {meaning: found[0].first_line if found else "" for meaning, found in sections.items()}


def has_task(document: Document, goal: str) -> bool:
    wanted = caseless(goal).split()
    return any(caseless(found.text.partition("\n")[0]).split() == wanted for found in document.entries)


def marks_unverified(text: str) -> bool:
    return "UNVERIFIED" in text or "(unverified" in text.lower()


def is_unverified(found: Entry) -> bool:
    return marks_unverified(found.words) or found.kind == "unverified"
