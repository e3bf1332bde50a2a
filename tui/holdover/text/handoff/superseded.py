"""Tells whether a decision or rule is marked as superseded, and by what."""

import re

from holdover.text.markdown.document import Entry

# The word counts only as a label. "Superseded records are archived" is a decision in force.
_MARK = r"""(?ix)
    ^ ~~ (?:(?!~~).)+ ~~                    # struck out whole,
        (?= \W*$ | [ ]* (?:→|->) [ ] )      # with nothing after it, or an arrow to the winner
  | ^ \W* [(\[] superseded [)\]]            # "(superseded) Use MySQL"
  | (?: ^\W* | [(\[]                        # the word opens the item or a bracket,
      | [.;,]\s+ | \s[—–-]+\s* | ~~[ ]+ )   # or follows a clause or a struck-out part,
    superseded
    (?= \W* (?:$|\n)                        # and ends the line,
      | [*_)\]]* (?: : | [ ][—–-][ ] )      # or leads to a reason,
      | [ ]by\b                             # or to the winner,
      | (?:[ ]on)? [ ]\d{4}- )              # or to a date
"""
_WINNER = r"""(?isx)
    (?: superseded (?: (?:[ ]on)? [ ][\d-]{7,10} )? [ ]by\b :?  # "superseded on 2026-03-01 by"
      | ~~ [ ]* (?:→|->) )                                      # "~~old~~ →"
    [ ] (.+)
"""


def mark(item: Entry) -> re.Match[str] | None:
    """Where in its text an item says that it is superseded. Code spans do not count."""
    if "~~" not in item.text and "superseded" not in item.text.lower():
        return None
    without_code = re.sub(r"`[^`]*`", lambda code: "x" * len(code[0]), item.text)
    return re.search(_MARK, without_code)


def winner(item: Entry) -> str:
    """What a superseded item names as its successor, if anything."""
    match = re.search(_WINNER, item.text)
    if not match:
        return ""
    words = match[1].strip()
    closes_the_mark_s_bracket = re.match(r"[^(\[]*[)\]]", words)
    return re.sub(r"[)\]]", "", words, count=1) if closes_the_mark_s_bracket else words
