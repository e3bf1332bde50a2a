"""The ←current marker, in the ways that people write it."""

import re

MARKER = "←current"
_OPENING = r"(?P<opening>[*_]{1,3}[(\[]?|[(\[][*_]{0,3})?"
_ARROW = r"(?P<arrow>(?:[←⟵⇐]|⬅\ufe0f?|(?<![\\<])<-{1,3})[ \xa0]?)"
_PATTERN = rf"(?i){_OPENING}{_ARROW}current(?P<closing>[*_)\]]{{0,4}})$"
_LONGEST = 24

# `x <- current` is also code, in R for one. A note that ends so is stored with a backslash before the arrow.
_BEFORE_SPACED_ARROW = r"(?=\\?<-{1,3}[ \xa0](?i:current)[*_)\]]{0,4}\s*$)"


def _is_spaced(match: re.Match[str]) -> bool:
    return match["arrow"].startswith("<") and match["arrow"][-1].isspace()


def without(line: str) -> str:
    """The line with no marker at its end. Its line end stays."""
    words = line.rstrip()
    if "current" not in words[-_LONGEST:].lower():
        return line
    if words.endswith(" " + MARKER) and words.lower().count("current") == 1:
        # Every note clears this form, and need not wait for the pattern to compile.
        return words.removesuffix(MARKER).rstrip() + line[len(line.rstrip("\r\n")) :]
    end = len(words)
    closings = []  # of brackets or emphasis that began before the marker
    while match := re.compile(_PATTERN).search(words, max(0, end - _LONGEST), end):
        if _is_spaced(match) and end < len(words):
            break  # A marker stood after these words, so they were written as text.
        if not match["opening"]:
            closings.append(match["closing"])
        end = match.start()
        while end and words[end - 1].isspace():
            end -= 1
    if end == len(words):
        return line
    return words[:end] + "".join(reversed(closings)) + line[len(line.rstrip("\r\n")) :]


def escaped(line: str) -> str:
    """The line as it is stored when its `<- current` is text."""
    return re.sub(_BEFORE_SPACED_ARROW, r"\\", line, count=1) if "<-" in line else line


def unescaped(line: str) -> str:
    return re.sub(r"\\" + _BEFORE_SPACED_ARROW, "", line, count=1) if "\\<-" in line else line
