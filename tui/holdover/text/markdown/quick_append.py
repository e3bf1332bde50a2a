"""Adds the usual note to the usual board without the parser.

Loading the parser takes a seventh of a note's time. One-line items at the end of a plain board change
nothing above them, so the new parse is known. A property test holds this to what the parser gives.
"""

from holdover.text.markdown import entry, lines, marker
from holdover.text.markdown.document import MAX_LINES, Document, Entry
from holdover.text.markdown.parts import NO_HEADING

_BULLET = "- "


def _is_plain_board(document: Document) -> bool:
    if document.headings or document.open_fence or document.conflicts or document.fault:
        return False
    one_line_items = {item.start for item in document.entries if item.bullet and item.end == item.start + 1}
    return one_line_items.issuperset(document.markers)


def _is_plain_item(row: str) -> bool:
    """A stamp keeps the words from being syntax, and without `<` or `>` they close no comment or tag."""
    words = row.removeprefix(_BULLET)
    wording = entry.take_apart(marker.without(words))
    return row.startswith(_BULLET) and bool(wording.time) and "<" not in words and ">" not in words


def parsed(before: Document, body: str, new_rows: list[str], clears_markers: bool) -> Document | None:
    """The document with `body`, which ends in `new_rows`. None if only the parser can tell."""
    length = lines.count(body)
    items = [row for row in new_rows if row]
    if length > MAX_LINES or not _is_plain_board(before) or not all(map(_is_plain_item, items)):
        return None
    entries, markers = list(before.entries), list(before.markers)
    if clears_markers:
        entries = [old._replace(current=False) if old.current else old for old in entries]
        markers = []
    for line, row in enumerate(items, length - len(items)):
        unmarked = marker.without(row)
        wording = entry.take_apart(unmarked.removeprefix(_BULLET))
        is_current = unmarked != row
        entries.append(
            Entry(line, line + 1, _BULLET, **wording._asdict(), current=is_current, heading=NO_HEADING)
        )
        if is_current:
            markers.append(line)
    head = lines.closed(before.head, before.line_end)
    return before._replace(head=head, body=body, entries=tuple(entries), markers=tuple(markers))
