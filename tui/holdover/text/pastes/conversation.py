"""Splits a copied conversation into turns, by the labels or buttons that the site puts between them."""

import re
from typing import NamedTuple

from holdover.text.markdown.entry import FENCES
from holdover.text.turns import Speaker

_PERSON = "you|user|human|me|prompt|你|您|我|用户|あなた|ユーザー|私|du|vous|tú|você"
_MODEL = (
    "chatgpt|gpt|claude|gemini|copilot|deepseek|grok|perplexity|assistant|ai|bot|model|response|"
    "助手|アシスタント"
)
_SAID = (
    "said|responded|replied|wrote|说|說|の発言|の回答|"
    "hast gesagt|hat gesagt|avez dit|a dit|dijiste|dijo|disse"
)
_LABEL = re.compile(
    rf"(?i)(?P<heading>#{{1,6}} )?[*_]*(?:(?P<person>{_PERSON})|{_MODEL}) ?(?P<said>{_SAID})?[*_]*"
    r"(?: ?(?P<colon>[:：])[*_]*\s*(?P<words>.*))?"
)
_CUSTOM_MODEL = re.compile(r"(?:#{1,6} )?[\w .'-]{1,40} said:")  # A custom GPT goes by its own name.
# claude.ai's older pages have no labels. A copy holds the button that stands under each message.
_BUTTONS = {"Edit": Speaker.PERSON, "Retry": Speaker.MODEL}
_PAGE_FURNITURE = re.compile(r"Skip to content|\w+ can make mistakes\..*|Thought for \d.{0,20}")
_LEAST_BARE_LABELS = 4


class Said(NamedTuple):
    speaker: Speaker
    text: str


class _Mark(NamedTuple):
    line: int
    speaker: Speaker
    words: str  # that follow it on its line
    is_bare: bool = False  # a name alone on a line, which could be anything


def _marks(lines: list[str]) -> list[_Mark]:
    marks: list[_Mark] = []
    is_in_fence = False
    for number, line in enumerate(line.strip() for line in lines):
        if line.startswith(FENCES) and "```" not in line.lstrip("`"):
            is_in_fence = not is_in_fence
        if is_in_fence:
            continue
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
    for form in (spoken, labelled):
        if len({mark.speaker for mark in form}) > 1:
            return form
    if spoken and spoken[0].speaker is Speaker.MODEL and spoken[0].line:
        return spoken  # The selection began just after the person's only label.
    is_an_exchange = len(marks) >= _LEAST_BARE_LABELS and len({mark.speaker for mark in marks}) > 1
    return marks if is_an_exchange else []


def _text(lines: list[str], opening: str = "") -> str:
    text = "\n".join(line for line in lines if not _PAGE_FURNITURE.fullmatch(line.strip())).strip()
    # For screen readers, claude.ai repeats a message's first words in its label.
    if text.startswith(opening.rstrip("….")):
        return text or opening
    return f"{opening}\n{text}".strip()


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


def turns_in(text: str) -> list[Said]:
    """Empty if the text is not a conversation."""
    lines = text.removeprefix("\ufeff").splitlines()
    marks = _marks(lines)
    turns = _by_labels(lines, marks) if marks else _by_buttons(lines)
    return [turn for turn in turns if turn.text]
