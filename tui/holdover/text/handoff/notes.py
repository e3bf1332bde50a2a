"""What goes into a fold, and what became of it."""

from enum import StrEnum
from typing import NamedTuple

from holdover.text.markdown.document import EntryKey
from holdover.text.sections import Kind, Section


class Note(NamedTuple):
    """An entry's words on their way to a board or a handoff."""

    kind: Kind
    text: str
    closes: EntryKey | None = None  # the handoff item that a person picked for a `resolved` note


class Effect(StrEnum):
    ADDED = "added"
    DUPLICATE = "duplicate"  # the handoff said it already
    CLOSED = "closed"  # it closed an item
    UNMATCHED = "unmatched"  # it named no item to close, and changed nothing


class Placement(NamedTuple):
    """Where one note went."""

    note: Note
    effect: Effect
    section: Section
    heading: str  # as the file words it
    item: str  # the item that it became, repeated or closed
