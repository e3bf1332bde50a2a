"""Closes an item of a handoff, and words the record of how it ended."""

import re
from typing import NamedTuple

from holdover.text import matching
from holdover.text.handoff import boundaries, placing
from holdover.text.handoff.notes import Note
from holdover.text.markdown import edits
from holdover.text.markdown.document import Document, Entry, edited
from holdover.text.sections import Kind, Style

_NEVER_OPEN = (Kind.NONE, Kind.DONE, Kind.ABOUT, Kind.RESOLVED)


class Closed(NamedTuple):
    document: Document
    record: Note | None  # still to be folded


def closable(document: Document, style: Style) -> list[Entry]:
    items = boundaries.whole_items(document)
    return [item for item in items if style == Style.CHAT or item.kind not in _NEVER_OPEN]


def item_meant(document: Document, note: Note, style: Style) -> Entry | None:
    """The item that a person picked for a `resolved` note, or else the one that it names exactly."""
    items = closable(document, style)
    if not note.closes:
        return matching.named(note.text, items)
    picked = dict(zip(document.entry_keys(), document.entries, strict=True)).get(note.closes)
    return picked if picked in items else None


def close(document: Document, item: Entry, answer: str, style: Style) -> Closed:
    if answer and item.kind in (Kind.DECISION, Kind.RULE):
        first, newline, rest = item.text.partition("\n")
        marked = edits.rewording(item, f"{first} (superseded){newline}{rest}", item.lead)
        return Closed(edited(document, [marked]), Note(item.kind, answer))
    record = None
    if answer:
        record = Note(Kind.DECISION, f"{item.text} → {answer}")
    elif style == Style.WORK and item.kind == Kind.NEXT:
        record = Note(Kind.DONE, item.text)
    elif style == Style.WORK and item.kind == Kind.UNVERIFIED:
        record = Note(Kind.DONE, "Confirmed: " + re.sub(r"\W*UNVERIFIED\W*", " ", item.text).strip())
    return Closed(placing.remove(document, [item], style), record)


def resolve(document: Document, item: Entry, words: str, style: Style) -> Closed:
    """Closes an item on the words of a `resolved` note."""
    if matching.repeats(words, item):
        return close(document, item, "", style)
    if item.kind == Kind.QUESTION:
        return close(document, item, matching.answer_to(item, words) or words, style)
    # The note may say that the claim was false, or the task abandoned, so its own words are the record.
    record = f"Resolved: {words}" if style == Style.WORK else words
    return Closed(placing.remove(document, [item], style), Note(Kind.DONE, record))
