"""Decides whether a prompt needs an item that nobody asked for. For most prompts, none does."""

import re

from holdover.text.letters import unaccented
from holdover.text.ranking.query import Shape
from holdover.text.ranking.scoring import RELATED_WORD, SAME_WORD, Match, Ranking
from holdover.text.ranking.vocabulary import is_everyday
from holdover.text.sections import Kind

MOST_ITEMS = 3
_LEAST_SHARED_WORDS = SAME_WORD + RELATED_WORD
_LEAST_SHARE = 0.4
_LEAST_SHARE_WITH_A_NAME = 0.15
_MOST_ITEMS_FOR_A_RARE_NAME = 3
_LEAST_SHARE_OF_A_LONE_WORD = 0.6
_LENGTH_OF_A_SUBJECT = 4  # characters, as in 妹妹小雨


def _weight(match: Match) -> float:
    # About half of the character pairs in a sentence straddle two words, and could never have matched.
    if match.term.shape is Shape.PAIR and not match.strengths:
        return match.weight / 2
    return match.weight


def _calls_it_up(word: str, kind: str, text: str) -> bool:
    """Whether one word is enough, as in "bump pydantic" or "how is ida", but not in "good morning"."""
    if kind == Kind.TRAP:
        return word.isalpha()
    capitalised = (unaccented(each) for each in re.findall(r"\w+", text) if each[0].isupper())
    return kind in (Kind.DECISION, Kind.ABOUT) and word in capitalised


def _has_its_subject(exact: list[Match], telling: list[Match], kind: str, text: str) -> bool:
    """Whether the sentence is about little but one word, which few other items have."""
    whole_weight = sum(map(_weight, telling))
    for match in exact:
        if len(match.strengths) > _MOST_ITEMS_FOR_A_RARE_NAME:
            continue
        share = match.weight / whole_weight
        if match.term.shape is Shape.PAIR:
            # These scripts have no capitals to show a name, but an item opens with what it is about.
            if share >= _LEAST_SHARE and match.term.text in text[:_LENGTH_OF_A_SUBJECT]:
                return True
        elif share >= _LEAST_SHARE_OF_A_LONE_WORD and _calls_it_up(match.term.text, kind, text):
            return True
    return False


def _fits_sentence(passage: int, kind: str, text: str, sentence: list[Match]) -> bool:
    shared = [match for match in sentence if passage in match.strengths]
    telling = [match for match in sentence if not is_everyday(match.term.text)]
    # "Fix the tests" needs no record of the last time. But it does need a trap that lies in doing so.
    if kind != Kind.TRAP and not any(passage in match.strengths for match in telling):
        return False
    exact = [match for match in telling if match.strengths.get(passage) == SAME_WORD]
    if _has_its_subject(exact, telling, kind, text):
        return True
    names = [match for match in exact if match.term.shape in (Shape.NAME, Shape.CODE)]
    rare_names = [match for match in names if len(match.strengths) <= _MOST_ITEMS_FOR_A_RARE_NAME]
    if not rare_names and sum(match.strengths[passage] for match in shared) < _LEAST_SHARED_WORDS:
        return False
    share = sum(match.weight * match.strengths[passage] for match in shared) / sum(map(_weight, sentence))
    return share >= (_LEAST_SHARE_WITH_A_NAME if names else _LEAST_SHARE)


def names_its_code(passage: int, ranking: Ranking) -> bool:
    """Whether the item is one of a few about the very file or function that the prompt names."""
    for match in ranking.matches:
        if match.term.shape is Shape.CODE and match.strengths.get(passage) == SAME_WORD:
            holders = [strength for strength in match.strengths.values() if strength == SAME_WORD]
            if len(holders) <= _MOST_ITEMS_FOR_A_RARE_NAME:
                return True
    return False


def is_needed(passage: int, ranking: Ranking, kind: str = Kind.NONE, text: str = "") -> bool:
    """Whether the item shares enough with one sentence of the prompt, however long the rest is."""
    sentences: dict[int, list[Match]] = {}
    for match in ranking.matches:
        sentences.setdefault(match.term.sentence, []).append(match)
    fits_a_sentence = any(_fits_sentence(passage, kind, text, sentence) for sentence in sentences.values())
    return fits_a_sentence or names_its_code(passage, ranking)
