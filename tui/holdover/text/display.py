"""Turns values into text that is safe and short enough to show."""

# ESC and its kin would drive the terminal, and bidi overrides would reorder what a person judges.
_VISIBLE = {code: chr(0x2400 + code) for code in range(32) if chr(code) not in "\n\t"}
_VISIBLE |= dict.fromkeys([*range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], "\ufffd")
_VISIBLE |= {0x2028: " ", 0x2029: " "}

_MINUTE = 60
_UNITS_OF_AGE = {"y": 365 * 24 * 60 * _MINUTE, "d": 24 * 60 * _MINUTE, "h": 60 * _MINUTE, "m": _MINUTE}
ASCII_CHARACTERS_PER_TOKEN = 4
_THOUSAND = 1000
_ID_PREFIX = 17  # enough for a unique prefix of a UUID
_MOST_READ_PER_CHARACTER_SHOWN = 8  # Blank space collapses, but a huge text need not be read to its end.
_LEAST_KEPT_AT_A_WORD_S_END = 0.7  # of the limit; any less, and the cut goes through the word


def safe(text: str) -> str:
    if text.replace("\n", "").isprintable():
        return text
    return text.replace("\r\n", "\n").translate(_VISIBLE)


def clip(text: str, limit: int) -> str:
    """One line of at most `limit` characters."""
    most_read = limit * _MOST_READ_PER_CHARACTER_SHOWN
    flat = " ".join(text[:most_read].split())
    if len(flat) <= limit and len(text) <= most_read:
        return flat
    cut = flat[: max(limit - 1, 0)]
    whole_words = cut.rpartition(" ")[0]
    if len(whole_words) > limit * _LEAST_KEPT_AT_A_WORD_S_END:
        return whole_words + "…"
    return cut + "…"


def id_prefix(session: str) -> str:
    """How the log and the timeline name a session, whatever its client."""
    return session[:_ID_PREFIX]


def item(text: str, bullet: str = "- ") -> str:
    return bullet + text.replace("\n", "\n" + " " * len(bullet))


def count(number: int, noun: str, plural: str = "") -> str:
    if number != 1:
        noun = plural or noun + "s"
    return f"{number:,} {noun}"


def age(seconds: float) -> str:
    for unit, length in _UNITS_OF_AGE.items():
        if seconds >= length:
            return f"{int(seconds // length)}{unit}"
    return "now"


def ago(seconds: float) -> str:
    return "just now" if seconds < _MINUTE else f"{age(seconds)} ago"


def days_ago(days: int) -> str:
    if days <= 0:
        return "today"
    return "yesterday" if days == 1 else f"{days:,} days ago"


def tokens(text: str) -> int:
    """An estimate, in which each character outside ASCII is a token."""
    plain = len(text.encode("ascii", "ignore"))
    return round(plain / ASCII_CHARACTERS_PER_TOKEN) + len(text) - plain


def size(number: int) -> str:
    if number < _THOUSAND:
        return str(number)
    thousands = round(number / _THOUSAND)
    if thousands < _THOUSAND:
        return f"{thousands}k"
    return f"{number / _THOUSAND**2:.1f}M"
