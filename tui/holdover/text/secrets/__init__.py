"""Masks tokens, keys and passwords. A secret is known by its own shape, or by the label in front of it."""

from functools import lru_cache

from holdover.text.secrets.scanning import Span

MASK = "[masked]"


def _spans(text: str) -> list[Span]:
    """Where the secrets are, in order. A secret that was found in two ways is given once."""
    from holdover.text.secrets import labels, shapes  # What comes from an index is masked already.

    merged: list[Span] = []
    for span in sorted([*shapes.secrets_in(text), *labels.secrets_in(text)]):
        if merged and span.start <= merged[-1].end:
            merged[-1] = Span(merged[-1].start, max(merged[-1].end, span.end))
        else:
            merged.append(span)
    return merged


def mask(text: str) -> str:
    kept = []
    position = 0
    for span in _spans(text):
        kept.append(text[position : span.start])
        position = span.end
    return MASK.join([*kept, text[position:]])


@lru_cache(1)  # The parser and the index ask about the same file.
def holds_secret(text: str) -> bool:
    return bool(_spans(text))


def notices(text: str) -> list[str]:
    """What to tell whoever wrote this text: one line if masking changes it, or else nothing."""
    number = len(_spans(text))
    if not number:
        return []
    subject = "1 secret was" if number == 1 else f"{number} secrets were"
    return [f"{subject} stored as {MASK}. Write where a secret is kept, never its value."]
