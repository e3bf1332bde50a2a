"""Guesses which sections a heading could serve. A guess only ever says where to add or to read."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from holdover.text.headings import cues, extra_words
from holdover.text.headings.meaning import LONGEST_TITLE, telling_words
from holdover.text.letters import unaccented
from holdover.text.sections import Fit, Section

_FIRST_UNSPACED_LETTER = "\u3040"  # Kana, Chinese characters and Hangul all lie above it.
_IN_BRACKETS = r"[(（\[][^)）\]]*[)）\]]?"
_LABEL_END = r"[:：]| [—–-] |—"
_AND = r"(?i)[&/+,・与與]| (?:and|und|y|et|и|및) "
_QUOTED = r'"[^"]*"|“[^”]*”|`[^`]*`'
_ANY_NUMBER = 99
_LONGEST_QUALIFIER = 3  # in words


class _Cue(NamedTuple):
    section: Section
    fit: Fit
    needs: tuple[str, ...]  # a word from each of these lists
    most_others: int = _ANY_NUMBER  # how many more words that say something may stand beside them


# For each section, the first that applies counts.
_CUES = (
    _Cue(Section.NEXT, Fit.STRONG, (cues.COMING, cues.WORK)),
    _Cue(Section.NEXT, Fit.STRONG, (cues.SAYS_NEXT,)),
    _Cue(Section.NEXT, Fit.LIKELY, (cues.COMING, cues.OCCASION), most_others=1),
    _Cue(Section.NEXT, Fit.LIKELY, (cues.COMING,), most_others=0),
    _Cue(Section.NEXT, Fit.LIKELY, (cues.SAYS_TO_DO,), most_others=3),
    _Cue(Section.NEXT, Fit.LIKELY, (cues.UNFINISHED, cues.WORK), most_others=2),
    _Cue(Section.NEXT, Fit.FAINT, (cues.COMING,), most_others=1),
    _Cue(Section.NEXT, Fit.FAINT, (cues.LOOSELY_TO_DO,), most_others=0),
    _Cue(Section.NEXT, Fit.FAINT, (cues.LATER, cues.WORK), most_others=1),
    _Cue(Section.DONE, Fit.LIKELY, (cues.ACHIEVED,), most_others=4),
    _Cue(Section.DONE, Fit.LIKELY, (cues.RECENT, cues.CHANGES), most_others=2),
    _Cue(Section.DONE, Fit.FAINT, (cues.LOG,), most_others=1),
    _Cue(Section.STATE, Fit.LIKELY, (cues.NOW, cues.STATE)),
    _Cue(Section.STATE, Fit.LIKELY, (cues.SAYS_STATE,), most_others=3),
    _Cue(Section.STATE, Fit.FAINT, (cues.STATE,), most_others=1),
    _Cue(Section.STATE, Fit.FAINT, (cues.SNAPSHOT,), most_others=1),
    _Cue(Section.STATE, Fit.FAINT, (cues.NOW, cues.FOCUS), most_others=1),
    _Cue(Section.TRAP, Fit.LIKELY, (cues.PITFALL,)),
    _Cue(Section.TRAP, Fit.LIKELY, (cues.KNOWN, cues.TROUBLE)),
    _Cue(Section.TRAP, Fit.FAINT, (cues.CAUTION,), most_others=2),
    _Cue(Section.TRAP, Fit.FAINT, (cues.TROUBLE,), most_others=0),
    _Cue(Section.TRAP, Fit.FAINT, (cues.WEIGHTY, cues.KNOWLEDGE), most_others=1),
    _Cue(Section.DECISION, Fit.LIKELY, (cues.DECISION,)),
)
_CONTRADICTS = {
    Section.NEXT: (cues.OTHER_TOPICS, cues.PITFALL),
    Section.DONE: (cues.OTHER_TOPICS, cues.COMING, cues.UNFINISHED, cues.CONDITIONS, cues.NEGATING),
    Section.STATE: (cues.OTHER_TOPICS,),
    Section.TRAP: (),
    Section.DECISION: (cues.UNDECIDED, cues.NEGATING),
}


def _spaced(text: str) -> str:
    """The words alone, each with a space on both sides, so that `in` can look for whole ones."""
    return " ".join(["", *re.findall(r"[^\W_]+", unaccented(text)), ""])


@cache
def _spellings(listed: str) -> list[str]:
    """The list's words as they stand in spaced text, the longest first."""
    spellings = []
    for word in map(str.strip, unaccented(listed).split(",")):
        if word[0] >= _FIRST_UNSPACED_LETTER:
            spellings.append(word)
        elif word.endswith("*"):
            spellings.append(" " + word.removesuffix("*"))
        else:
            spellings.append(f" {word} ")
    return sorted(spellings, key=len, reverse=True)


def _without(text: str, listed: str) -> str:
    for spelling in _spellings(listed):
        while spelling in text:
            before, _, after = text.partition(spelling)
            if spelling.startswith(" ") and not spelling.endswith(" "):
                after = after.partition(" ")[2]  # the rest of the word
            text = f"{before} {after}"
    return text


def _has(text: str, listed: str) -> bool:
    return any(spelling in text for spelling in _spellings(listed))


def _telling(text: str) -> list[str]:
    return [word for word in telling_words(text) if word not in cues.HARMLESS_TO_A_GUESS.split()]


@cache
def _turning_words(section: Section) -> set[str]:
    """A trap is often put as a "never", so there only words such as "fixed" turn the heading round."""
    over = set(unaccented(extra_words.OVER).split())
    if section == Section.TRAP:
        return over
    doubting = set(unaccented(extra_words.DOUBTING).split())
    if section == Section.NEXT:
        return over | doubting | {"done", "complete"}
    return over | doubting


def _is_turned(section: Section, other_words: str) -> bool:
    if section == Section.NEXT:  # "Not started" is what next work is.
        other_words = _without(_without(other_words, cues.LOOSELY_TO_DO), cues.UNFINISHED)
    words = _telling(_without(other_words, cues.INSISTING))
    if not _turning_words(section).isdisjoint(words):
        return True
    if section == Section.NEXT and _has(other_words, cues.ACHIEVED):
        return True
    # An English participle, such as "vetoed", most often tells what became of the items.
    # Before another word it may only describe that, as in "Advanced search".
    suspects = words if section == Section.DECISION else words[-1:]
    return section != Section.DONE and any(word.endswith("ed") for word in suspects)


def _fits(name: str, remark: str, most_others: int = _ANY_NUMBER) -> dict[Section, Fit]:
    name, remark = _spaced(name), _spaced(remark)
    fits: dict[Section, Fit] = {}
    for cue in _CUES:
        if cue.section in fits or not all(_has(name, listed) for listed in cue.needs):
            continue
        others = name
        for listed in cue.needs:
            others = _without(others, listed)
        if len(_telling(others)) > min(cue.most_others, most_others):
            continue
        is_contradicted = any(_has(others, listed) for listed in _CONTRADICTS[cue.section])
        if not is_contradicted and not _is_turned(cue.section, others + remark):
            fits[cue.section] = cue.fit
    return fits


def _as_qualifier(remark: str) -> str:
    """A "not" in a longer remark is most often about something else, unlike a word such as "obsolete"."""
    if len(_telling(remark)) <= _LONGEST_QUALIFIER:
        return remark
    return _without(_spaced(remark), "not, no")


def _label_and_rest(title: str) -> tuple[str, str]:
    """The words before and after a colon or dash that stands outside any brackets."""
    masked = re.sub(_IN_BRACKETS, lambda brackets: "x" * len(brackets[0]), title)
    if mark := re.search(_LABEL_END, masked):
        return title[: mark.start()], title[mark.end() :]
    return title, ""


@lru_cache(maxsize=1024)
def guesses(title: str) -> dict[Section, Fit]:
    """By the words before a colon or dash or, as in "Part 5: Next steps", those after it."""
    title = re.sub(_QUOTED, " ", title[:LONGEST_TITLE])
    label, rest = _label_and_rest(title)
    remarks = " ".join(map(_as_qualifier, re.findall(_IN_BRACKETS, title)))
    label, rest = re.sub(_IN_BRACKETS, " ", label), re.sub(_IN_BRACKETS, " ", rest)
    # A few words after the name qualify it. More of them are a sentence about something else.
    qualifier = rest if len(rest.split()) <= _LONGEST_QUALIFIER else ""
    fits: dict[Section, Fit] = {}
    for name in re.split(_AND, label):  # "Decisions and open questions" is two names.
        ending = [
            word for word in telling_words(label.replace(name, " ")) if word in extra_words.OVER.split()
        ]
        for section, fit in _fits(name, " ".join([remarks, qualifier, *ending])).items():
            fits[section] = max(fit, fits.get(section, Fit.NONE))
    return fits or _fits(rest, f"{remarks} {label}", most_others=1)


def contradicts(title: str, section: Section) -> bool:
    """Whether other words make the heading about something else, as "Open" does in "Open decisions"."""
    label = _spaced(re.sub(_IN_BRACKETS, " ", _label_and_rest(title[:LONGEST_TITLE])[0]))
    return any(_has(label, listed) for listed in _CONTRADICTS.get(section, ()))


@lru_cache(maxsize=1024)
def announces_next_work(label: str) -> bool:
    """Whether words such as "Exact next step" say that, and nothing else."""
    name = re.sub(_IN_BRACKETS, " ", label)
    remarks = " ".join(re.findall(_IN_BRACKETS, label))
    return _fits(name, remarks, most_others=0).get(Section.NEXT, Fit.NONE) >= Fit.LIKELY


def task_in(title: str) -> str:
    """The task that a heading such as "Next step: Build the case" names itself."""
    label, rest = _label_and_rest(title)
    if Section.NEXT in guesses(rest) or not telling_words(rest) or not re.search(r"[^\W\d]", label):
        return ""
    return rest.strip("*_ ")
