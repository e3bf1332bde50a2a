"""A change, line by line, for a person to read before it is made."""

from difflib import unified_diff

from holdover.text.markdown import lines
from holdover.text.markdown.document import Document
from holdover.text.secrets import mask

_CONTEXT_LINES = 2
_FILE_NAME_LINES = 2


def _rows(document: Document | None) -> list[str]:
    return lines.bare_rows(mask((document or Document()).text))


def difference(before: Document | None, after: Document | None) -> list[str]:
    return list(unified_diff(_rows(before), _rows(after), lineterm="", n=_CONTEXT_LINES))[_FILE_NAME_LINES:]
