"""Turns a parsed document into bytes for the index, and back."""

import marshal
from typing import Any

from holdover.text.markdown.document import Conflict, Document, Entry, Heading, Role
from holdover.text.sections import Kind, Section

# Looking a member up here is several times quicker than calling its enum, and it is done for every entry.
_KINDS = {kind.value: kind for kind in Kind}


def packed(document: Document) -> bytes:
    """marshal takes only plain tuples and strings, so named tuples and enums are stored as those."""
    headings = [
        heading._asdict()
        | {"meaning": str(heading.meaning), "role": str(heading.role), "kind": str(heading.kind)}
        for heading in document.headings
    ]
    entries = [
        (start, end, bullet, lead, time, str(kind), text, current, heading)
        for start, end, bullet, lead, time, kind, text, current, heading in document.entries
    ]
    conflicts = [tuple(conflict) for conflict in document.conflicts]
    return marshal.dumps(
        document._asdict() | {"headings": headings, "entries": entries, "conflicts": conflicts, "placed": {}}
    )


def _heading(fields: dict[str, Any]) -> Heading:
    fields.update(meaning=Section(fields["meaning"]), role=Role(fields["role"]), kind=_KINDS[fields["kind"]])
    return Heading(**fields)


def unpacked(data: bytes) -> Document | None:
    """None if the bytes are damaged."""
    try:
        parts = marshal.loads(data)
        parts["headings"] = tuple(map(_heading, parts["headings"]))
        parts["entries"] = tuple(
            Entry._make((start, end, bullet, lead, time, _KINDS[kind], text, current, heading))
            for start, end, bullet, lead, time, kind, text, current, heading in parts["entries"]
        )
        parts["conflicts"] = tuple(map(Conflict._make, parts["conflicts"]))
        return Document(**parts)
    except (EOFError, KeyError, TypeError, ValueError):
        return None
