"""Turns a parsed document into bytes for the index, and back."""

import marshal

from holdover.text.markdown.document import Conflict, Document, Entry, Heading, Role
from holdover.text.sections import Kind, Section

# Looking a member up here is several times quicker than calling its enum, and it is done for every entry.
_KINDS = {kind.value: kind for kind in Kind}


def packed(document: Document) -> bytes:
    """marshal takes only plain tuples and strings, so named tuples and enums are stored as those."""
    headings = [
        (start, end, level, title, str(meaning), sure, role.value)
        for start, end, level, title, meaning, sure, role in document.headings
    ]
    entries = [
        (start, end, bullet, lead, time, str(kind), text, current, heading)
        for start, end, bullet, lead, time, kind, text, current, heading in document.entries
    ]
    conflicts = [tuple(conflict) for conflict in document.conflicts]
    return marshal.dumps(
        document._asdict() | {"headings": headings, "entries": entries, "conflicts": conflicts}
    )


def unpacked(data: bytes) -> Document | None:
    """None if the bytes are damaged."""
    try:
        parts = marshal.loads(data)
        parts["headings"] = tuple(
            Heading(start, end, level, title, Section(meaning), sure, Role(role))
            for start, end, level, title, meaning, sure, role in parts["headings"]
        )
        parts["entries"] = tuple(
            Entry._make((start, end, bullet, lead, time, _KINDS[kind], text, current, heading))
            for start, end, bullet, lead, time, kind, text, current, heading in parts["entries"]
        )
        parts["conflicts"] = tuple(map(Conflict._make, parts["conflicts"]))
        return Document(**parts)
    except (EOFError, KeyError, TypeError, ValueError):
        return None
