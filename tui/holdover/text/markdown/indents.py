"""Reads indents as the person meant them, where strict Markdown would not."""

import re

from holdover.text.markdown.lines import TAB_WIDTH

_CODE_INDENT = 4
_BULLET = r"(?:[-*+]|\d{1,9}[.)])[ \t]"
_ITEM = rf"[ \t]*{_BULLET}"
_FENCE = rf"[ \t]*+(?:{_BULLET}[ \t]*+)?(`{{3,}}+(?!.*`)|~{{3,}}+)"
_RESUMES = rf"\s*(?:{_BULLET}|##+ )"


def _indent(row: str) -> int:
    return len(row.removesuffix(row.lstrip(" \t")).expandtabs(TAB_WIDTH))


def closes(row: str, fence: str, indent: int = 0) -> bool:
    bare = row.strip(" \t")
    return bare.startswith(fence) and not bare.strip(fence[0]) and _indent(row) < indent + _CODE_INDENT


def mended(rows: list[str]) -> list[str]:
    """Code that was pasted into a list item's fence with no indent is given that indent."""
    if not any("```" in row or "~~~" in row for row in rows):
        return rows
    rows = list(rows)
    fence, start, indent = "", 0, 0
    is_in_item = False
    for number, row in enumerate(rows):
        if fence and _indent(row) < indent and re.match(_RESUMES, row):
            fence = ""  # It was left open, and ended with its item.
        if not fence:
            is_in_item = bool(re.match(_ITEM, row)) or (is_in_item and not row[:2].strip())
        match = re.match(_FENCE, row)
        if not match:
            continue
        if not fence:
            if is_in_item:
                fence, start, indent = match[1], number, len(row[: match.start(1)].expandtabs(TAB_WIDTH))
            elif _indent(row) < _CODE_INDENT:
                fence, start, indent = match[1], number, 0
        elif closes(row, fence, indent):
            for inside in range(start + 1, number + 1):
                if _indent(rows[inside]) < indent:
                    rows[inside] = " " * indent + rows[inside].lstrip(" \t")
            fence = ""
    return rows


def as_list(rows: list[str]) -> list[str]:
    """An indented block without its indent, if it is a list and not code."""
    least = min(_indent(row) for row in rows if row.strip(" \t"))
    plain = [row.expandtabs(TAB_WIDTH)[least:] for row in rows]
    return plain if all(re.match(_BULLET, row) for row in plain if row[:1].strip()) else []
