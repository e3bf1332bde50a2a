"""Takes one change's lines back out of a file that has been edited since."""

from bisect import bisect_left

from holdover.problems import Problem
from holdover.text.markdown import header, lines, marker
from holdover.text.markdown.document import Document, edited
from holdover.text.markdown.line_pairs import hunks, paired

# A board that has been written on since the change made it stays, and keeps these keys.
_IDENTITY = ("holdover", "session", "agent", "project", "started", "next_session", "worktree", "process")
# A later note moves these on, and taking back an older change leaves them be.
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


def _unmarked(rows: list[str]) -> list[str]:
    return [marker.without(row) for row in rows]


class _Since:
    """How the file has moved on since the change."""

    def __init__(self, after: Document, now: Document) -> None:
        self.now, self.rows, self.rows_then = now, lines.bare_rows(now.body), lines.bare_rows(after.body)
        # A note that took the marker over has not edited the line that lost it.
        self.moved_to = paired(_unmarked(self.rows_then), _unmarked(self.rows))
        self.survivors = sorted(self.moved_to)
        self.old_lines = set(self.moved_to.values())
        self.entry_on = {line: entry for entry in now.entries for line in range(entry.start, entry.end)}

    def headings_in_use(self) -> set[int]:
        """The lines of each heading that somebody has written under since, with the blank ones around it."""
        new_entries = [entry.start for entry in self.now.entries if entry.start not in self.old_lines]
        in_use = set()
        for heading in self.now.headings:
            following = bisect_left(new_entries, heading.start)
            if following < len(new_entries) and new_entries[following] < self.now.extent(heading):
                around = [line for line in (heading.start - 1, heading.end) if 0 <= line < len(self.rows)]
                in_use |= {heading.start, *(line for line in around if not self.rows[line].strip())}
        return in_use

    def lines_of(self, written: range) -> list[int]:
        """Where lines that the change wrote are now."""
        for line in written:
            if line not in self.moved_to and self.rows_then[line].strip():
                raise Problem(f"the line “{self.rows_then[line].strip()}” has been edited since")
        return [self.moved_to[line] for line in written if line in self.moved_to]

    def require_nothing_added(self, places: list[int]) -> None:
        for place in places:
            entry = self.entry_on.get(place)
            if not entry or entry.start != place:
                continue
            if any(
                self.rows[line].strip() and line not in self.old_lines for line in range(place, entry.end)
            ):
                raise Problem(f"lines have been added to “{entry.first_line}” since")

    def gap_at(self, line_then: int) -> int:
        """Where lines that the change removed go back: never between an item and lines added to it."""
        above = bisect_left(self.survivors, line_then)
        line = self.moved_to[self.survivors[above - 1]] + 1 if above else 0
        entry = self.entry_on.get(line)
        if entry and entry.start < line:
            return entry.end
        return line


def revert(before: Document | None, after: Document, now: Document) -> Document:
    """`now` without the step from `before` to `after`. Refuses if a line of that step was edited."""
    before = before or Document(fields={key: after.fields[key] for key in _IDENTITY if key in after.fields})
    since, rows_before = _Since(after, now), lines.bare_rows(before.body)
    in_use = since.headings_in_use()
    edits: list[lines.Edit] = []
    for written, removed in hunks(since.rows_then, rows_before):
        places = since.lines_of(written)
        if not removed:
            since.require_nothing_added(places)
        edits += [(line, line + 1, []) for line in places if line not in in_use]
        returning = rows_before[removed.start : removed.stop]
        if now.markers and not after.markers:
            returning = _unmarked(returning)
        line = places[0] if places else since.gap_at(written.start)
        edits.append((line, line, returning))
    return header.with_fields(edited(now, edits), **_fields(before, after, now))
