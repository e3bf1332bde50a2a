"""Reads indents as the person meant them, where strict Markdown would not."""

import re

_BULLET = r"(?:[-*+]|\d{1,9}[.)])[ \t]"
_FENCE = re.compile(rf"[ \t]*+(?:{_BULLET}[ \t]*+)?(`{{3,}}+(?!.*`)|~{{3,}}+)")
_RESUMES = re.compile(rf"\s*(?:{_BULLET}|##+ )")


def _indent(row: str) -> int:
    return len(row.removesuffix(row.lstrip(" \t")).expandtabs(4))


def closes(row: str, fence: str, indent: int = 0) -> bool:
    bare = row.strip(" \t")
    return bare.startswith(fence) and not bare.strip(fence[0]) and _indent(row) < indent + 4


def mended(rows: list[str]) -> list[str]:
    """Code that was pasted into a list item's fence with no indent is given that indent."""
    rows = list(rows)
    fence, start, indent = "", 0, 0
    for number, row in enumerate(rows):
        if fence and _indent(row) < indent and _RESUMES.match(row):
            fence = ""  # It was left open, and ended with its item.
        if not ("```" in row or "~~~" in row) or not (found := _FENCE.match(row)):
            continue
        if not fence:
            width = len(row[: found.start(1)].expandtabs(4))
            fence, start, indent = found[1], number, width * (width > 1)
        elif closes(row, fence, indent):
            for n in range(start + 1, number + 1):
                rows[n] = " " * indent + rows[n].lstrip(" \t") if _indent(rows[n]) < indent else rows[n]
            fence = ""
    return rows


def as_list(rows: list[str]) -> list[str]:
    """An indented block without its indent, if it is a list and not code."""
    least = min(_indent(row) for row in rows if row.strip(" \t"))
    plain = [row.expandtabs(4)[least:] for row in rows]
    return plain if all(re.match(_BULLET, row) for row in plain if row[:1].strip()) else []
