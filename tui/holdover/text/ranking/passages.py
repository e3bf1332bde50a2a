"""A passage is the piece of text that is ranked: an item, an entry, or part of a chat's turn."""

import re
from typing import NamedTuple

from holdover.text.display import clip
from holdover.text.letters import composed, unaccented

MAX_LENGTH = 400
UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"  # kana, Han and Hangul
_LINE_LENGTH = 140
_BEFORE_A_MATCH = 25
_LETTERS_THAT_SURVIVE_AN_ENDING = 5
_BREAKS_BEST_FIRST = ("\n", ". ", "。", "? ", "! ", " ")


class Passage(NamedTuple):
    text: str
    at: float = 0  # when it was said; 0 if that is not known
    label: str = ""  # its section or its speaker
    position: int = 0  # which turn or entry of its source it is from
    kind: str = ""  # of an item or entry, such as `trap`


def pieces_of(text: str, longest: int = MAX_LENGTH) -> list[str]:
    """A long text in pieces of at most `longest`, cut at the end of a line or sentence where it can be."""
    pieces = []
    start = 0
    while len(text) - start > longest:
        end = start + longest
        for mark in _BREAKS_BEST_FIRST:
            cut = text.rfind(mark, start + longest // 2, end)
            if cut >= 0:
                end = cut + len(mark)
                break
        pieces.append(text[start:end].strip())
        start = end
    pieces.append(text[start:].strip())
    return [piece for piece in pieces if piece]


def as_words(text: str) -> str:
    """Text for a tokenizer that splits at spaces: in a script that has none, each character is a word."""
    if text.isascii():
        return text
    return re.sub(f"[{UNSPACED}]+", lambda run: f" {' '.join(run[0])} ", unaccented(text))


def around_first(text: str, words: tuple[str, ...]) -> str:
    """One line of the text, from just before the words as a phrase or else the first of them."""
    flat = " ".join(composed(text).split())
    plain = unaccented(flat)
    starts = [plain.find(" ".join(words))]
    if starts[0] < 0:
        starts = [plain.find(word[:_LETTERS_THAT_SURVIVE_AN_ENDING]) for word in words]
    start = min((start for start in starts if start >= 0), default=0) - _BEFORE_A_MATCH
    if start <= 0:
        return clip(flat, _LINE_LENGTH)
    space = flat.find(" ", start, start + _BEFORE_A_MATCH)
    return "…" + clip(flat[max(start, space + 1) :], _LINE_LENGTH)
