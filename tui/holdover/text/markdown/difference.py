"""A change, line by line, for a person to read before it is made."""

from difflib import unified_diff

from holdover.text.markdown import lines
from holdover.text.markdown.document import Document
from holdover.text.secrets import mask


def difference(before: Document | None, after: Document | None) -> list[str]:
    old, new = ([*map(lines.bare, lines.split(mask(side.text)))] if side else [] for side in (before, after))
    return list(unified_diff(old, new, lineterm="", n=2))[2:]
