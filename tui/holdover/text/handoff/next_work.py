"""Picks the first live item from a list of work, whole."""

import re
from collections.abc import Sequence

from holdover.text.markdown.document import Entry, parse
from holdover.text.markdown.entry import FENCES

_OPENS_A_BLOCK = r"\s*(?:$|[-*+|>] |\d+[.)] |#+ |```|~~~)"
_LIST_ITEM = r"(?m)^ *(?:[-*+]|\d+[.)]) "
_FINISHED = (
    r"(?i)^[*_]*(?:[✅✔✓☑]|~~(?:(?!~~).)+~~[*_]*(?:\s*$|\s*[^\w\s→]|\s+done\b)|\[?done\]?[*_]*:)"
    r"|(?:[✅✔✓☑]|[(\[—–] ?(?:done|completed?|finished|erledigt|hecho|готово|完了|已完成|완료))\W*$"
    r"|[✅✔✓☑]\W*(?:done|completed?|finished|fixed)\b|(?-i:[-:] \W*(?:DONE|COMPLETED?)\W*$)"
)
_NUMBERING = r"^(?:\d+(?:\.\d+)*[.)]|\d\ufe0f?\u20e3) +"
_TABLE_RULE = r"(?m)^ *\|[-:| ]+\|? *\n"
_ASIDE = r">|[(（].*[)）]$|([*_])[^*_].*\1$"  # a quotation, or a line that is all in brackets or italics
_WRAPPED_FROM = 60  # A line that is shorter than this was ended on purpose, unless the sentence runs on.


def opening(words: str) -> str:
    """The first line of some words, with the lines that its sentence was wrapped onto."""
    sentence, *rest = words.split("\n")
    previous = sentence
    for row in rest:
        has_ended = previous.rstrip("*_").endswith((".", "!", "?", ":", "。", "："))
        runs_on = (
            row.lstrip()[:1].islower()
            or previous.endswith((",", "、", "，"))
            or len(previous) >= _WRAPPED_FROM
        )
        if has_ended or not runs_on or re.match(_OPENS_A_BLOCK, row):
            break
        sentence += " " + row.strip()
        previous = row
    return sentence


def is_prose(entry: Entry) -> bool:
    return not entry.words.startswith(("|", *FENCES))


def is_lead_in(words: str) -> bool:
    return words.rstrip("*_").endswith((":", "："))


def is_finished(words: str) -> bool:
    return bool(re.search(_FINISHED, unnumbered(words)))


def unnumbered(title: str) -> str:
    return re.sub(_NUMBERING, "", title).rstrip(":：")


def _first_live_row(words: str) -> str:
    """Of a table, the first row below its header in which no cell says that it is finished."""
    _, *body = re.split(_TABLE_RULE, words, maxsplit=1)
    for row in "".join(body).split("\n"):
        cells = [cell.strip() for cell in row.strip("| ").split("|")]
        if not any(is_finished(cell) or is_finished(f"({cell})") for cell in cells):
            return " · ".join(cell for cell in cells if cell and not cell.isdigit())
    return ""


def first_live_in(text: str) -> str:
    return first_live(parse(text).entries)


def first_live(entries: Sequence[Entry], keeps_lead_in: bool = False, joins_statement: bool = False) -> str:
    """With `joins_statement`, a sentence above the list comes with its first item. Either may be it."""
    lead_in = ""
    for position, entry in enumerate(entries):
        sentence = opening(entry.words)
        if entry.words.startswith(FENCES) or entry.ticked or (is_prose(entry) and is_finished(sentence)):
            continue
        only_leads_in = not is_prose(entry) or (is_lead_in(sentence) and not entry.bullet)
        if only_leads_in and not keeps_lead_in and (row := _first_live_row(entry.words)):
            return row
        if not is_prose(entry):
            continue
        steps = re.search(_LIST_ITEM, entry.words)
        needs_a_step = is_lead_in(sentence) or (joins_statement and not entry.bullet)
        step = first_live_in(entry.words[steps.start() :]) if steps and needs_a_step else ""
        if joins_statement and not entry.bullet and not is_lead_in(sentence):
            listed = step or first_live([later for later in entries[position + 1 :] if later.bullet])
            if listed and re.match(_ASIDE, sentence):
                return listed
            if listed and sentence.rstrip("*_").endswith((".", "。")):
                return f"{sentence} {listed}"
        is_complete = not is_lead_in(entry.words) and entry == entries[-1]  # as when a command follows
        if not is_lead_in(sentence) or ((entry.bullet or is_complete) and not steps):
            return f"{lead_in} {sentence}".strip()
        # The words before a list item's own sublist, or above the steps of our own Next task, are the goal.
        if entry.bullet or keeps_lead_in:
            lead_in = sentence
        if step:
            return f"{lead_in} {step}".strip()
        if steps:
            lead_in = ""
    return lead_in
