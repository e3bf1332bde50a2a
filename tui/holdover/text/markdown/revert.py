"""Takes one change's lines back out of a file that has been edited since."""

from difflib import SequenceMatcher

from holdover.problems import Problem
from holdover.text.markdown import header, lines, marker
from holdover.text.markdown.document import Document, edited

# A later note moves these on, and taking back an older change leaves them be.
_IDENTITY = ("holdover", "session", "agent", "project", "started", "next_session", "worktree", "process")
_BOOKKEEPING = ("updated", "ended", "ended_on", "process", "kept")


def _fields(before: Document, after: Document, now: Document) -> dict[str, str | None]:
    restored: dict[str, str | None] = {}
    for key in [*before.fields, *after.fields]:
        old, new, present = (document.fields.get(key) for document in (before, after, now))
        if old != new and present == new:
            restored[key] = old
        elif old != new and present != old and key not in _BOOKKEEPING:
            raise Problem(f"its `{key}` has changed since")
    return restored


def _rows(document: Document) -> list[str]:
    return [lines.bare(row) for row in lines.split(document.body)]


def revert(before: Document | None, after: Document, now: Document) -> Document:
    """`now` without the step from `before` to `after`. Refuses if a line of that step was edited."""
    old, new, present = _rows(before or Document()), _rows(after), _rows(now)
    # A note that took the marker over has not edited the line that lost it.
    matcher = SequenceMatcher(None, [*map(marker.without, new)], [*map(marker.without, present)], False)
    moved = {a + n: b + n for a, b, size in matcher.get_matching_blocks() for n in range(size)}
    ours = set(moved.values())
    # A heading that we added stays, once somebody else has written under it.
    in_use = {
        line
        for heading in now.headings
        if any(found.start not in ours for found in now.under(heading))
        for line in (heading.start - 1, heading.start, heading.end)
        if 0 <= line < len(present) and (line == heading.start or not present[line].strip())
    }
    edits: list[lines.Edit] = []
    for action, start, end, old_start, old_end in SequenceMatcher(None, new, old, False).get_opcodes():
        if action == "equal":
            continue
        if lost := [new[line] for line in range(start, end) if line not in moved and new[line].strip()]:
            raise Problem(f"the line “{lost[0].strip()}” has been edited since")
        places = [moved[line] for line in range(start, end) if line in moved]
        for found in now.entries if old_start == old_end else ():
            if found.start in places and any(
                present[n].strip() and n not in ours for n in range(found.start, found.end)
            ):
                raise Problem(f"lines have been added to “{found.first_line}” since")
        edits += [(line, line + 1, []) for line in places if line not in in_use]
        above = next((moved[line] + 1 for line in range(start - 1, -1, -1) if line in moved), 0)
        line = places[0] if places else above
        # Never between an item and lines that were added to it.
        line = next(
            (found.end for found in now.entries if found.start < line < found.end and not places), line
        )
        back = old[old_start:old_end]
        edits.append(
            (line, line, [*map(marker.without, back)] if now.markers and not after.markers else back)
        )
    # A board that has been written on since it was made stays, and keeps its name.
    before = before or Document(fields={key: after.fields[key] for key in _IDENTITY if key in after.fields})
    return header.with_fields(edited(now, edits), **_fields(before, after, now))
