"""Lays the handoff as it will be over the handoff as it is."""

from difflib import SequenceMatcher
from enum import StrEnum
from typing import NamedTuple

from holdover.text.markdown.document import Document, Entry, EntryKey, Heading, Role


class Fate(StrEnum):
    """The value is the sign that is drawn."""

    STAYS = " "
    COMES = "+"
    GOES = "−"


class Part(NamedTuple):
    piece: Heading | Entry
    key: EntryKey | None = None  # None for a heading
    fate: Fate = Fate.STAYS


def merged(before: Document, after: Document | None) -> list[Part]:
    old = _parts(before)
    if after is None:
        return old
    new = _parts(after)
    matcher = SequenceMatcher(a=[*map(_words, old)], b=[*map(_words, new)], autojunk=False)
    parts = []
    for action, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if action == "equal":
            parts += old[old_start:old_end]
            continue
        going = [part._replace(fate=Fate.GOES) for part in old[old_start:old_end]]
        coming = [part._replace(fate=Fate.COMES) for part in new[new_start:new_end]]
        # Items that belong to the heading above come before any heading that goes or comes.
        going_items, going_sections = _split_at_first_heading(going)
        coming_items, coming_sections = _split_at_first_heading(coming)
        parts += going_items + coming_items + going_sections + coming_sections
    return parts


def _parts(document: Document) -> list[Part]:
    parts = [Part(heading) for heading in document.headings if heading.role != Role.TITLE]
    parts += map(Part, document.entries, document.entry_keys())
    return sorted(parts, key=lambda part: part.piece.start)


def _words(part: Part) -> str:
    return f"# {part.piece.title}" if isinstance(part.piece, Heading) else part.piece.words


def _split_at_first_heading(parts: list[Part]) -> tuple[list[Part], list[Part]]:
    for number, part in enumerate(parts):
        if isinstance(part.piece, Heading):
            return parts[:number], parts[number:]
    return parts, []
