"""Makes text that reads the same compare the same. Files keep the form they were written in."""

import re

_ACCENTS = "[\u0300-\u036f]"


def composed(text: str) -> str:
    """macOS writes é as two characters, and a keyboard as one."""
    if text.isascii():
        return text
    import unicodedata

    return unicodedata.normalize("NFC", text)


def caseless(text: str) -> str:
    return composed(text).casefold()


def unaccented(text: str) -> str:
    """In lower case, with é as e and a full-width Ａ as a. The marks on kana stay: they make other sounds."""
    if text.isascii():
        return text.lower()
    import unicodedata

    separated = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", re.sub(_ACCENTS, "", separated))
