"""What a heading means, whatever its wording or language. Folding, saving and conforming share this."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from holdover.text.headings import extra_words
from holdover.text.headings.section_names import LABELS, NAMES
from holdover.text.sections import Section

LONGEST_TITLE = 200
_LONGEST_NAME = 6  # in words
_REMARK = r"[(（\[]| [—–-] |—|[:：]"
_LABEL_END = r"[:：]| [—–-] "
# These sections go by everyday words, such as "plan" and "history", beside which fewer words are harmless.
_EVERYDAY_NAMES = (Section.NEXT, Section.DONE, Section.RESOLVED)
_PADDING = {
    "the",
    "our",
    "key",
    "current",
    "immediate",
    "recommended",
    "other",
    "in",
    "this",
    "session",
    "so",
    "far",
    "summary",
    "today",
    "and",
}
_DOUBTING_SIGNS = "?❓❌✗✘✖🗑🪦"
_TICKS = tuple("✅✔✓☑")  # In front they are decoration. Behind, they say that the items are dealt with.
_DATE = r"\d{4}-\d\d"


class Meaning(NamedTuple):
    section: Section = Section.NONE  # where a line may be added, even when the heading is not plain
    is_plain: bool = False  # it says nothing that could change its items' kind
    says_more: bool = True  # its words must stay with its items
    is_over: bool = False  # it says only that its items no longer hold, as "Rules (obsolete)" does
    names_a_section: bool = False
    entry: str = ""  # an entry that stands in the heading itself, as in "Next task: Ship it"


class _Name(NamedTuple):
    section: Section
    counts_inside: bool
    says_more: bool


class _Vocabulary(NamedTuple):
    names: dict[str, _Name]
    harmless: set[str]
    over: set[str]
    turning: set[str]  # the words of `over`, and those that cast doubt


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _is_unspaced(word: str) -> bool:
    """Chinese and Japanese put no spaces between words."""
    return any("\u3040" <= letter <= "\u9fff" for letter in word)


@cache
def _vocabulary() -> _Vocabulary:
    names = {}
    for section, listed in NAMES.items():
        for name in _folded(listed).split(","):
            spelling = name.strip().lstrip("*+").replace("'", " ")
            names[spelling] = _Name(section, counts_inside="*" in name, says_more="+" in name)
    over = set(extra_words.OVER.split())
    return _Vocabulary(
        names, set(extra_words.HARMLESS.split()), over, over | set(extra_words.DOUBTING.split())
    )


@cache
def _unspaced_word() -> re.Pattern[str]:
    known = _vocabulary()
    words = sorted(
        filter(_is_unspaced, [*known.names, *known.harmless, *known.turning]), key=len, reverse=True
    )
    return re.compile(f"({'|'.join(words)})")


def _words(text: str) -> list[str]:
    text = _folded(text)
    if _is_unspaced(text):
        text = _unspaced_word().sub(r" \1 ", text)
    return re.findall(r"[^\W_]+", text)


def _names_and_others(text: str) -> tuple[list[_Name], list[str]]:
    """The sections' names in the text, taking the longest at each place, and the words between them."""
    known, words = _vocabulary().names, _words(text)
    names, others = [], []
    while words:
        for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
            if name := known.get(" ".join(words[:length])):
                names.append(name)
                break
        else:
            others.append(words[0])
        words = words[length:]
    return names, others


def _not_harmless(words: list[str]) -> list[str]:
    return [word for word in words if word not in _vocabulary().harmless and not word.isdigit()]


def telling_words(text: str) -> list[str]:
    """The words that could change what a heading means."""
    return _not_harmless(_words(text))


def _only_says_over(words: list[str]) -> bool:
    known, telling = _vocabulary(), _not_harmless(words)
    return known.turning.issuperset(telling) and not known.over.isdisjoint(telling)


def _may_turn(words: list[str]) -> bool:
    """An English participle, such as "vetoed", most often tells what became of the items."""
    return any(word in _vocabulary().turning or word.endswith("ed") for word in _not_harmless(words))


def _stands_as_a_name(names: list[_Name], main: str) -> bool:
    """An everyday word may be part of a phrase: "Design history" and "To read next" are no sections."""
    if any(name.counts_inside or name.section not in _EVERYDAY_NAMES for name in names):
        return True
    _, others = _names_and_others(main)
    return all(word in _PADDING or word.isdigit() for word in others)


def _labelled(title: str) -> Meaning | None:
    """The meaning of a heading such as "Next task: Ship it"."""
    label, *rest = re.split(_LABEL_END, title, maxsplit=1)
    names, others = _names_and_others(label)
    telling = telling_words("".join(rest))
    if len(names) != 1 or _not_harmless(others) or not telling or telling[0] in _vocabulary().turning:
        return None
    section = names[0].section
    if section == Section.NEXT and meaning_of(rest[0]) == (Section.DONE, True):
        return None
    is_label = " ".join(_words(label)) in LABELS and _vocabulary().over.isdisjoint(telling)
    if is_label or section in (Section.NEXT, Section.STATE):
        return Meaning(
            section, is_plain=True, says_more=False, names_a_section=True, entry=rest[0].strip("*_ ")
        )
    return None


def _place(names: list[_Name], others: list[str], remark: list[str]) -> Section:
    """The section under which a line may be added, for a heading that has words we do not know."""
    words = others + remark
    if names[0].section == Section.NEXT:
        words = [word for word in words if word not in extra_words.HARMLESS_FOR_NEXT]
    if _may_turn(words):
        return Section.NONE
    is_only_remarked = not _not_harmless(others)
    for name in names:
        # A rule that was added under such a heading would not be in force.
        if name.section != Section.RULE and (name.counts_inside or is_only_remarked):
            return name.section
    return Section.NONE


@lru_cache(maxsize=1024)
def meaning_of_title(title: str) -> Meaning:
    title = title[:LONGEST_TITLE]
    # "Open questions for Ida" is the standard way to say whom they are for.
    telling = re.sub(r"(?i)(?<=questions) for (?!later)[\w .'’-]+$", "", title)
    main, *remarks = re.split(_REMARK, re.sub(extra_words.INSISTING, "", telling))
    names, others = _names_and_others(main)
    remark = _words(" ".join(remarks))
    is_struck = "~~" in title
    if not names:
        return Meaning(is_over=is_struck or _only_says_over(others + remark))
    first = names[0].section
    if is_struck or _only_says_over(others + remark):
        return Meaning(is_over=True, names_a_section=True)
    if labelled := _labelled(title):
        return labelled
    remark_names, remark = _names_and_others(" ".join(remarks))
    sections = {name.section for name in names + remark_names}
    if len(sections) > 1 and sections & {Section.RESOLVED, Section.DONE}:  # as in "Next steps (done)"
        return Meaning(names_a_section=True)
    unknown = set(_not_harmless(others + remark))
    if first == Section.NEXT:
        unknown -= set(extra_words.HARMLESS_FOR_NEXT)
    if first in (Section.NEXT, Section.BLOCKER) and title.rstrip("*_ \ufe0f").endswith(_TICKS):
        return Meaning(names_a_section=True)
    has_doubting_sign = any(sign in _folded(title) for sign in _DOUBTING_SIGNS)
    is_doubted = first in (Section.RULE, Section.DECISION, Section.DONE) and has_doubting_sign
    if len(sections) == 1 and not unknown and not is_doubted and _stands_as_a_name(names, main):
        says_more = is_dated(title) or any(name.says_more for name in names + remark_names)
        return Meaning(first, is_plain=True, says_more=says_more, names_a_section=True)
    return Meaning(_place(names, others, remark), names_a_section=True)


def is_dated(title: str) -> bool:
    """A dated heading is one day of a journal, and what it holds may be over or still live."""
    return bool(re.search(_DATE, title))


def meaning_of(title: str) -> tuple[Section, bool]:
    """The section that a heading stands for, and whether that is sure."""
    meaning = meaning_of_title(title)
    return meaning.section, meaning.is_plain and not is_dated(title)


def may_name_rules(title: str) -> bool:
    """Whether a heading such as "Rules from Ida" gives no kind, though it does not say that they are over."""
    meaning = meaning_of_title(title)
    names, _ = _names_and_others(title[:LONGEST_TITLE])
    return (
        not meaning.is_plain and not meaning.is_over and any(name.section == Section.RULE for name in names)
    )


def says_over(words: str) -> bool:
    """Whether a lead-in, such as "These rules no longer apply:", says only that its items are over."""
    return meaning_of_title(words.rstrip(":：*_ ")).is_over
