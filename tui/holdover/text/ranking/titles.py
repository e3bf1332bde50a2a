"""Matches a title roughly, as people type one from memory."""

import re
from collections.abc import Callable

from holdover.text.letters import unaccented

_SHORTEST_TO_MISTYPE = 4
_LONGEST_TO_MISTYPE = 20
_MOST_WORDS = 4  # More than that is a question, not a title.


def _roughly(word: str) -> str:
    """A pattern for the word: with letters left out, or with one that is wrong, extra or swapped."""
    if not word.isalpha() or not _SHORTEST_TO_MISTYPE <= len(word) <= _LONGEST_TO_MISTYPE:
        return re.escape(word)
    first, rest = word[0], word[1:]
    spellings = [r"\w{0,2}".join(["", *rest])]
    for place in range(len(rest) - 1):
        spellings.append(rest[:place] + rest[place + 1] + rest[place] + rest[place + 2 :])
    if len(word) > _SHORTEST_TO_MISTYPE:
        spellings += [rest[:place] + r"\w?" + rest[place + 1 :] for place in range(len(rest))]
    # The first letter is taken as right, and must begin a word of the title.
    return f"{word}|{first}(?<!\\w.)(?:{'|'.join(spellings)})"


def title_matcher(query: str) -> Callable[[str], bool] | None:
    """Tells whether a title roughly holds every word. None for a query that is no attempt at a title."""
    words = unaccented(query).split()
    if not words or len(words) > _MOST_WORDS or '"' in query:
        return None
    patterns = [re.compile(_roughly(word)) for word in words]

    def fits(title: str) -> bool:
        plain = unaccented(title)
        return all(pattern.search(plain) for pattern in patterns)

    return fits
