"""Reads a question or a prompt, as it was typed, into the terms to look for."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from holdover.problems import Misuse
from holdover.text.letters import composed, unaccented
from holdover.text.ranking import vocabulary
from holdover.text.ranking.passages import UNSPACED

MAX_WORDS = 60
MAX_CHARACTERS = 1000
_QUOTED = r'"([^"\n]+)"|“([^”\n]+)”|「([^」\n]+)」'
_SENTENCE_END = r"(?<=[.?!])\s+|\n"
_AROUND_A_WORD = "\"'`*.,;:!?()[]{}<>@‘’“”…—–，。！？、；：（）"
_POSSESSIVE = ("'s", "’s")
_BETWEEN_PLAIN_WORDS = r"[-'’,;—–…]+"
_PLACE_IN_A_FILE = r"(?<=\.[a-zA-Z])(\w*)(?::\d|#L\d|::\w)\S*"  # `a.py:12`, `a.py#L12` or `a.py::test_b`
_FOLDERS_NAMED = 3  # of those that a path leads through, the last
_KATAKANA = "\u30a1-\u30ff"
_HIRAGANA = "\u3040-\u309f"


class Shape(Enum):
    WORD = auto()
    NAME = auto()  # capitalised in mid-sentence, or in katakana
    CODE = auto()  # has punctuation that matters, as `foo-bar.py` and `C++` do
    PAIR = auto()  # two neighbouring characters of a script with no spaces, which may not be a word
    QUOTED = auto()


class Term(NamedTuple):
    text: str  # in lower case, with no accents
    shape: Shape
    sentence: int = 0


def _unspaced_terms(run: str) -> Iterator[tuple[str, Shape]]:
    """Hiragana is mostly grammar, katakana marks a whole word, and the rest is taken in pairs."""
    for piece in re.split(f"([{_KATAKANA}]+)|[{_HIRAGANA}]+|{vocabulary.CHINESE_FILLER}", run):
        if not piece:
            continue
        if re.match(f"[{_KATAKANA}]", piece):
            yield piece, Shape.NAME
        else:
            for start in range(max(len(piece) - 1, 1)):
                yield piece[start : start + 2], Shape.PAIR


def _spaced_terms(typed: str, opens_sentence: bool) -> Iterator[tuple[str, Shape]]:
    word = typed.strip(_AROUND_A_WORD)
    if word.endswith(_POSSESSIVE):
        word = word[: -len("'s")]
    if "." in word and "://" not in word:
        word = re.sub(_PLACE_IN_A_FILE, r"\1", word)
    parts = [part for part in re.split(_BETWEEN_PLAIN_WORDS, word) if part]
    if word.startswith("--") or not all(part.isalnum() for part in parts):
        if any(character.isalnum() for character in word):
            yield word, Shape.CODE
        return
    for part in parts:
        if unaccented(part) not in vocabulary.FILLER:
            is_name = part[0].isupper() and not opens_sentence
            yield part, Shape.NAME if is_name else Shape.WORD


def _sentence_terms(sentence: str) -> Iterator[tuple[str, Shape]]:
    if not sentence.isascii():
        for run in re.findall(f"[{UNSPACED}]+", sentence):
            yield from _unspaced_terms(run)
        sentence = re.sub(f"[{UNSPACED}\u3000-\u303f\uff01-\uff0f\uff1a-\uff1f]+", " ", sentence)
    for position, typed in enumerate(sentence.split()):
        yield from _spaced_terms(typed, opens_sentence=position == 0)


def checked(question: str) -> str:
    if len(question) > MAX_CHARACTERS or len(question.split()) > MAX_WORDS:
        raise Misuse(f"a question is limited to {MAX_WORDS} words and {MAX_CHARACTERS:,} characters")
    return question.encode(errors="replace").decode()


def terms_of(text: str) -> list[Term]:
    """The words that carry meaning, each once. Quotation marks mean nothing here."""
    terms: dict[str, Term] = {}
    for number, sentence in enumerate(re.split(_SENTENCE_END, composed(text))):
        for word, shape in _sentence_terms(sentence):
            terms.setdefault(unaccented(word), Term(unaccented(word), shape, number))
    return list(terms.values())


def folders_in(terms: list[Term]) -> list[Term]:
    """The folders that the paths among the terms lie in, as a sentence of their own."""
    paths = [term.text for term in terms if term.shape is Shape.CODE and "://" not in term.text]
    names = [name for path in paths if "." in path for name in path.split("/")[:-1][-_FOLDERS_NAMED:]]
    folders = dict.fromkeys(f"{name}/" for name in names if name.strip(".~"))
    return [Term(folder, Shape.CODE, sentence=-1) for folder in folders if folder not in paths]


def search_terms(text: str) -> list[Term]:
    """The same for a search, which has quoted phrases, and may be for nothing but "the" or "§"."""
    phrases = [" ".join(unaccented("".join(groups)).split()) for groups in re.findall(_QUOTED, text)]
    unquoted = re.sub(_QUOTED, " ", text)
    terms = [Term(phrase, Shape.QUOTED) for phrase in phrases if phrase] + terms_of(unquoted)
    if terms:
        return terms
    words = dict.fromkeys(unaccented(unquoted).split())
    return [Term(word, Shape.WORD if word.isascii() and word.isalnum() else Shape.CODE) for word in words]
