"""Finds which lines of a file are its frontmatter."""

import re

from holdover.text.markdown import lines

KEY = r"""["']?([\w][\w .-]*?)["']?[ \t]*:(?:\s|$)"""
CLOSINGS = ("---", "...")


def _length(rows: list[str]) -> int:
    """How many lines the header has. One that is never closed ends with its last key."""
    first = next((row for row in rows[1:] if row.strip() and not row.startswith("#")), "")
    if rows[0].rstrip() != "---" or not re.match(KEY, first):
        return 0
    end = 1
    for number, row in enumerate(rows[1:], 1):
        if row.rstrip() in CLOSINGS:
            return number + 1
        if re.match(KEY, row):
            end = number + 1
        elif not rows[number - 1].strip() and row.strip() and row[0] not in "# \t":
            break  # The body has begun, and a `---` further down must not swallow the entries above it.
    return end


def cut(text: str) -> tuple[str, str]:
    """The BOM with the header, and the body."""
    bom, rest = lines.without_bom(text)
    if not rest.startswith("---"):
        return bom, rest
    rows = lines.split(rest)
    end = _length(rows)
    return bom + "".join(rows[:end]), "".join(rows[end:])
