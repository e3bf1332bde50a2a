"""The ←current marker, in the ways that people write it."""

import re

MARKER = "←current"
_PATTERN = r"(?i)(?:[*_]{1,3}[(\[]?|[(\[][*_]{0,3})?(?:← ?|⬅\ufe0f? ?|<--?)current[*_)\]]{0,4}$"
_LONGEST = 24


def without(line: str) -> str:
    """The line with no marker at its end. Its line end stays."""
    words = line.rstrip()
    if "current" not in words[-_LONGEST:].lower():
        return line
    if words.endswith(" " + MARKER):
        start = len(words) - len(MARKER)
    elif found := re.compile(_PATTERN).search(words, max(0, len(words) - _LONGEST)):
        start = found.start()
    else:
        return line
    kept = words[:start].rstrip()
    if words[start] not in "*_([":
        kept += words[len(words.rstrip("*_)]")) :]  # These close something that began before the marker.
    return without(kept) + line[len(line.rstrip("\r\n")) :]
