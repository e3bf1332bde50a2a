"""Makes text that reads the same compare the same. Files keep the form they were written in."""


def composed(text: str) -> str:
    """macOS writes é as two characters, and a keyboard as one."""
    if text.isascii():
        return text
    import unicodedata

    return unicodedata.normalize("NFC", text)


def caseless(text: str) -> str:
    return composed(text).casefold()
