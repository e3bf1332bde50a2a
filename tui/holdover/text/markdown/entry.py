"""One entry's own syntax: its time, its kind, and the lines that hold it."""

import re

from holdover.text.markdown import lines, marker
from holdover.text.sections import KINDS, Kind

_LEAD = (
    r"(?:\[?((?:[01]?\d|2[0-3]):[0-5]\d)\]?(?:[ \t\xa0]+(?:[-–—][ \t\xa0]+)?|\n|$))?"
    r"(?:(?:\*\*)?([A-Za-z]+)(?:\*\*)?(?::(?:\*\*)?(?:[ \t\xa0]+|\n|$)|：(?:\*\*)?\s*))?"
)
_WOULD_BE_SYNTAX = r"#|([-*_]) *\1 *\1|\[[ xX]\] "
FENCES = ("```", "~~~")


def take_apart(words: str) -> tuple[str, str, Kind, str]:
    """The lead as written, the time, the kind and the text."""
    found = re.match(_LEAD, words)
    assert found
    time, kind = found[1] or "", (found[2] or "").lower()
    end = found.end()
    if kind and kind not in KINDS:
        kind, end = "", len(words[: found.start(2)].removesuffix("**"))
    if not words[end:].strip():
        return "", "", Kind.NONE, words
    return words[:end], time, Kind(kind), words[end:]


def tidy(text: str) -> str:
    return "\n".join(line.rstrip() for line in lines.split(text.replace("\0", "\ufffd"))).strip()


def unescaped(words: str) -> str:
    return words[1:] if words.startswith("\\") and re.match(_WOULD_BE_SYNTAX, words[1:]) else words


def written(text: str, lead: str = "", bullet: str = "- ", current: bool = False) -> list[str]:
    """The lines of one list item, whatever the text holds."""
    rows = text.split("\n")
    if lead and text.startswith((*FENCES, "- ", "– ", "— ")):
        rows.insert(0, "")  # A fence opens only at the start of a line, and a dash would join the time.
    elif not lead and re.match(_WOULD_BE_SYNTAX, text):
        rows[0] = "\\" + rows[0]
    first = (bullet + lead + rows[0]).rstrip() + (" " + marker.MARKER if current else "")
    indent = " " * len(bullet.partition("[")[0].expandtabs(4))
    return [first] + [indent + row if row else "" for row in rows[1:]]


def lead_for(time: str, kind: str) -> str:
    return (f"{time} " if time else "") + (f"{kind}: " if kind else "")
