"""Splits a copied conversation into turns, by the labels or buttons that the site puts between them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from holdover.text import small_talk
from holdover.text.markdown.entry import FENCES
from holdover.text.turns import Speaker

_PERSON = "you|user|human|me|prompt|你|您|我|用户|あなた|ユーザー|私|du|vous|tú|você"
_CHATBOTS = "chatgpt|gpt|claude|gemini|copilot|deepseek|grok|perplexity"
_MODEL = f"{_CHATBOTS}|assistant|ai|bot|model|response|助手|アシスタント"
_SAID = (
    "said|responded|replied|wrote|说|說|の発言|の回答|"
    "hast gesagt|hat gesagt|avez dit|a dit|dijiste|dijo|disse"
)
_VERSION = r"(?:[- ](?:\d[\w.]*|opus|sonnet|haiku|pro|flash|mini)){0,3}"
_TIME = r"(?: ?[\[(][^\[\]()]{0,20}\d:\d\d[^\[\]()]{0,20}[\])] ?)?"
_EMOJI = r"(?:[\u2600-\u27bf\U0001f300-\U0001faff\u200d\ufe0f]++ ?)?"
_BEFORE_NAME = rf"(?P<heading>#{{1,6}} )?{_TIME}[*_]*+{_EMOJI}[*_]*+"
_AFTER_NAME = rf"[*_]*+{_TIME}[*_]*+"
_WORDS = r" ?(?P<colon>[:：])[*_]*+\s*(?P<words>.*)"
_LABEL = re.compile(
    rf"(?i){_BEFORE_NAME}(?:(?P<person>{_PERSON})|(?:{_MODEL}){_VERSION}) ?(?P<said>{_SAID})?"
    rf"{_AFTER_NAME}(?:{_WORDS})?"
)
# A person's own name, or "You said" in a language that is not listed above.
_ANY_LABEL = re.compile(rf"{_BEFORE_NAME}(?P<name>[^\W\d][\w .'’-]{{0,30}}?){_AFTER_NAME}{_WORDS}")
_NAMES_A_CHATBOT = re.compile(rf"(?i)(?:{_CHATBOTS})(?![a-z])|(?:{_MODEL})$")
_CUSTOM_MODEL = re.compile(r"(?:#{1,6} )?[\w .'-]{1,40} said:")  # A custom GPT goes by its own name.
# claude.ai's older pages have no labels. A copy holds the button that stands under each message.
_BUTTONS = {"Edit": Speaker.PERSON, "Retry": Speaker.MODEL}
_PAGE_FURNITURE = re.compile(r"Skip to content|\w+ can make mistakes\..*|Thought for \d.{0,20}")
_TWO_EXCHANGES = 4  # labels
_BULLET = re.compile(r"\s*[-*+•] ")
# With no labels, only a long text in which several paragraphs open like a reply is taken for a conversation.
_LEAST_PARAGRAPHS = 20
_LEAST_REPLIES = 3
_LONGEST_UNLABELLED_PROMPT = 400


class Said(NamedTuple):
    speaker: Speaker
    text: str


class _Mark(NamedTuple):
    line: int
    speaker: Speaker
    words: str  # that follow it on its line
    is_bare: bool = False  # a name alone on a line, which could be anything


def _outside_fences(lines: list[str]) -> Iterator[tuple[int, str]]:
    is_in_fence = False
    for number, line in enumerate(line.strip() for line in lines):
        if line.startswith(FENCES) and "```" not in line.lstrip("`"):
            is_in_fence = not is_in_fence
        if not is_in_fence:
            yield number, line


def _marks(lines: list[str]) -> list[_Mark]:
    marks: list[_Mark] = []
    for number, line in _outside_fences(lines):
        label = _LABEL.fullmatch(line)
        if label:
            speaker = Speaker.PERSON if label["person"] else Speaker.MODEL
            is_bare = not (label["colon"] or label["said"] or label["heading"])
            marks.append(_Mark(number, speaker, label["words"] or "", is_bare))
        elif marks and lines[marks[-1].line].rstrip().endswith("You said:") and _CUSTOM_MODEL.fullmatch(line):
            marks.append(_Mark(number, Speaker.MODEL, ""))
    return _of_one_form(lines, marks)


def _of_one_form(lines: list[str], marks: list[_Mark]) -> list[_Mark]:
    """A site labels all its turns alike. A label of a weaker form is part of a message."""
    spoken = [mark for mark in marks if re.search(rf"(?i)^[^:：]*(?:{_SAID})", lines[mark.line])]
    labelled = [mark for mark in marks if not mark.is_bare]
    if len(labelled) < _TWO_EXCHANGES and labelled and any(map(_BULLET.match, lines[: labelled[0].line])):
        labelled = []  # "Me: tired" and "Model: the big one" can be two lines among notes.
    for form in (spoken, labelled):
        if len({mark.speaker for mark in form}) > 1:
            return form
    if spoken and spoken[0].speaker is Speaker.MODEL and spoken[0].line:
        return spoken  # The selection began just after the person's only label.
    is_an_exchange = len(marks) >= _TWO_EXCHANGES and len({mark.speaker for mark in marks}) > 1
    return marks if is_an_exchange else []


def _marks_that_take_turns(lines: list[str]) -> list[_Mark]:
    """Whatever its words, a label that stands once before each of a chatbot's is the person's."""
    by_name: dict[str, list[_Mark]] = defaultdict(list)
    for number, line in _outside_fences(lines):
        if label := _ANY_LABEL.fullmatch(line):
            speaker = Speaker.MODEL if _NAMES_A_CHATBOT.match(label["name"]) else Speaker.PERSON
            by_name[label["name"]].append(_Mark(number, speaker, label["words"]))
    chatbots = [marks for marks in by_name.values() if marks[0].speaker is Speaker.MODEL]
    replies = max(chatbots, key=len, default=[])
    for prompts in by_name.values():
        if not replies or len(prompts) - len(replies) not in (0, 1):
            continue
        marks = sorted(prompts + replies)
        takes_turns = prompts[0].speaker is Speaker.PERSON and marks[::2] == prompts
        stand_alone = not any(mark.words for mark in marks)
        if takes_turns and (len(marks) >= _TWO_EXCHANGES or stand_alone):
            return marks
    return []


def _text(lines: list[str], opening: str = "") -> str:
    below = "\n".join(line for line in lines if not _PAGE_FURNITURE.fullmatch(line.strip()))
    text = below.strip()
    # For screen readers, claude.ai repeats a message's first words in its label.
    if text.startswith(opening.rstrip("….")):
        return text or opening
    return f"{opening}\n{below}".strip()


def _by_labels(lines: list[str], marks: list[_Mark]) -> list[Said]:
    # What stands above the person's first label is the page's own, and so not the person's.
    above = Speaker.PERSON if marks[0].speaker is Speaker.MODEL else Speaker.MODEL
    turns = [Said(above, _text(lines[: marks[0].line]))]
    ends = [*(mark.line for mark in marks[1:]), len(lines)]
    for mark, end in zip(marks, ends, strict=True):
        turns.append(Said(mark.speaker, _text(lines[mark.line + 1 : end], mark.words)))
    return turns


def _by_buttons(lines: list[str]) -> list[Said]:
    turns, start = [], 0
    for number, line in enumerate(lines):
        if line.strip() in _BUTTONS:
            turns.append(Said(_BUTTONS[line.strip()], _text(lines[start:number])))
            start = number + 1
    if len({turn.speaker for turn in turns if turn.text}) < len(_BUTTONS):
        return []
    return [*turns, Said(Speaker.MODEL, _text(lines[start:]))]


def _could_be_a_prompt(paragraph: str) -> bool:
    is_plain = not paragraph.startswith(("#", *FENCES)) and not _BULLET.match(paragraph)
    return is_plain and len(paragraph) <= _LONGEST_UNLABELLED_PROMPT and not small_talk.is_lead_in(paragraph)


def _by_openings(lines: list[str]) -> list[Said]:
    """Only a short paragraph just before a "Certainly!" is the person's. The rest can still be lifted."""
    paragraphs = [paragraph.strip() for paragraph in re.split(r"\n\s*\n", _text(lines))]
    speakers = [Speaker.MODEL] * len(paragraphs)
    for number, (paragraph, following) in enumerate(pairwise(paragraphs)):
        if _could_be_a_prompt(paragraph) and small_talk.opens_a_reply(following):
            speakers[number] = Speaker.MODEL if small_talk.opens_a_reply(paragraph) else Speaker.PERSON
    if len(paragraphs) < _LEAST_PARAGRAPHS or speakers.count(Speaker.PERSON) < _LEAST_REPLIES:
        return []
    runs = groupby(map(Said, speakers, paragraphs), key=lambda said: said.speaker)
    return [Said(speaker, "\n\n".join(said.text for said in run)) for speaker, run in runs]


def turns_in(text: str) -> list[Said]:
    """Empty if the text is not a conversation."""
    lines = text.removeprefix("\ufeff").splitlines()
    marks = max(_marks(lines), _marks_that_take_turns(lines), key=len)
    turns = _by_labels(lines, marks) if marks else _by_buttons(lines) or _by_openings(lines)
    return [turn for turn in turns if turn.text]
