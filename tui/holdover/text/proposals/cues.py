"""Looks a sentence up in the tables of the languages that it may be written in."""

import re
from functools import cache, lru_cache

from holdover.text.letters import composed
from holdover.text.proposals.languages import chinese, english, japanese, others
from holdover.text.proposals.languages.cue import Cue

_TABLES = {"en": english.TABLE, "zh": chinese.TABLE, "ja": japanese.TABLE, "others": others.TABLE}
_QUOTATION = r"`[^`]*`|“[^“”]*”|「[^「」]*」|\"[^\"]*\"|(?<!\w)'[^']+'(?!\w)"
_BETWEEN_CLAUSES = r"[,;:] |[—–(，；：、]| - | (?:and|but|please|pls) "
_OPENERS = r"^(?:(?:and|but|so|also|please|pls|just|then|now|ok|okay|yes|oh|btw|again|hey)\b\W*|\W)+"


@cache
def _pattern(language: str, cue: Cue) -> re.Pattern[str] | None:
    """Compiling every table would take longer than reading most chats."""
    source = _TABLES[language].get(cue)
    if not source:
        return None
    if language == "en":  # No English cue starts at a space or inside a word; not trying is quicker.
        source = rf"(?! |\B\w)(?:{source})"
    return re.compile(source, re.MULTILINE)


def _languages(text: str) -> tuple[str, ...]:
    if not text.isascii():
        characters = set(text)
        if any("ぁ" <= character <= "ヿ" for character in characters):
            return ("ja",)
        if any("一" <= character <= "鿿" for character in characters):
            return ("zh",)
    elif others.COMMON_WORDS.isdisjoint(re.findall(r"\w+", text)):
        return ("en",)
    return "en", "others"


class Wording:
    """One sentence, ready to be asked `Cue.X in wording`."""

    def __init__(self, sentence: str) -> None:
        flat = " ".join(composed(sentence).lower().replace("’", "'").replace("**", "").split())
        whole = re.sub(_QUOTATION, "_", flat)
        self.clauses = [re.sub(_OPENERS, "", clause) for clause in re.split(_BETWEEN_CLAUSES, whole)]
        self._lines = whole if self.clauses == [whole] else "\n".join([whole, *self.clauses])
        self._whole = whole
        self._languages = _languages(whole)

    def _holds(self, cue: Cue, text: str) -> bool:
        for language in self._languages:
            pattern = _pattern(language, cue)
            if pattern and pattern.search(text):
                return True
        return False

    def __contains__(self, cue: Cue) -> bool:
        return self._holds(cue, self._lines)

    def in_one_clause(self, *cues: Cue) -> bool:
        """In a sentence that runs on, a word far from another says nothing about it."""
        return any(all(self._holds(cue, clause) for cue in cues) for clause in self.clauses)

    def is_question(self) -> bool:
        return self._whole.endswith(("?", "？")) or self._holds(Cue.QUESTION, self._whole)

    def is_courtesy(self) -> bool:
        """Whether it holds nothing but greetings, thanks, assent and goodbyes."""
        return all(
            self._holds(Cue.ASSENT, clause) or self._holds(Cue.FAREWELL, clause)
            for clause in self.clauses
            if clause
        )


@lru_cache  # Several rules ask about the same sentence.
def wording_of(sentence: str) -> Wording:
    return Wording(sentence)
