"""Turns values into text that is safe and short enough to show."""

# ESC and its kin would drive the terminal, and bidi overrides would reorder what a person judges.
_VISIBLE = {code: chr(0x2400 + code) for code in range(32) if chr(code) not in "\n\t"}
_VISIBLE |= dict.fromkeys([*range(0x7F, 0xA0), *range(0x202A, 0x202F), *range(0x2066, 0x206A)], "\ufffd")
_VISIBLE |= {0x2028: " ", 0x2029: " "}


def safe(text: str) -> str:
    plain = text.replace("\n", "").isprintable()
    return text if plain else text.replace("\r\n", "\n").translate(_VISIBLE)


def clip(text: str, limit: int) -> str:
    """One line of at most `limit` characters."""
    flat = " ".join(text[: limit * 8].split())
    if len(flat) <= limit and len(text) <= limit * 8:
        return flat
    cut = flat[: max(limit - 1, 0)]
    whole_words = cut.rpartition(" ")[0]
    return (whole_words if len(whole_words) > limit * 0.7 else cut) + "…"


def item(text: str, bullet: str = "- ") -> str:
    return bullet + text.replace("\n", "\n" + " " * len(bullet))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def age(seconds: float) -> str:
    for unit, length in (("y", 365 * 86400), ("d", 86400), ("h", 3600), ("m", 60)):
        if seconds >= length:
            return f"{int(seconds // length)}{unit}"
    return "now"


def ago(seconds: float) -> str:
    return "just now" if seconds < 60 else f"{age(seconds)} ago"


def tokens(text: str) -> int:
    """An estimate: four ASCII characters to a token, and one for each other character."""
    plain = len(text.encode("ascii", "ignore"))
    return round(plain / 4) + len(text) - plain


def size(number: int) -> str:
    if number >= 999_500:
        return f"{number / 1e6:.1f}M"
    return f"{round(number / 1000)}k" if number >= 1000 else str(number)
