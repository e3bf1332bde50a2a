"""Reads how an item opens and whether it is finished, and picks the first live one of a list."""

import re
from collections.abc import Sequence

from holdover.text.markdown.document import Entry, parse
from holdover.text.markdown.entry import FENCES

_OPENS_A_BLOCK = r"\s*(?:$|[-*+|>] |\d+[.)] |#+ |```|~~~)"
_LIST_ITEM = r"(?m)^ *(?:[-*+]|\d+[.)]) "
_OVER = (
    "(?:already )?(?:done|completed|finished|shipped|merged|cancell?ed|dropped|obsolete)|"
    "won['’]t do|no longer needed|"
    "erledigt|hecho|completado|terminé|fait|feito|concluído|готово|сделано|完了|対応済み|已完成|已取消|완료"
)
_FINISHED = (
    r"(?i)^[*_]*(?:[✅✔✓☑]|~~(?:(?!~~).)+~~[*_]*(?:\s*$|\s*[^\w\s→]|\s+done\b))"
    rf"|^[*_]*(?:(?:{_OVER})[*_]* ?[:：]|[\[(【](?:{_OVER})[\])】])"  # a label in front
    rf"|(?:[✅✔✓☑]|[(（\[—–] ?(?:complete|{_OVER}))\W*$"
    rf"|\((?:{_OVER})(?:[,;] (?:do not|don['’]t|see) [^()]*| (?:on |in )?[#\d][\w.-]*)\)\W*$"
    r"|[✅✔✓☑]\W*(?:done|completed?|finished|fixed)\b|(?-i:[-:] \W*(?:DONE|COMPLETED?)\W*$)"
)
# Other ways to write a tick and a strike-through, and an outcome after a dash or an arrow.
_SPELLINGS = (
    (
        r":(?:white_check_mark|heavy_check_mark|ballot_box_with_check):|^\[-\](?= )|^(?:DONE|COMPLETED)(?= )",
        "✅",
    ),
    (r"</?(?:del|s|strike)>", "~~"),
    (r" (?:-|→|->|=>) (?=\w+\W*$)", " — "),
)
_TICK = r"[✅✔✓☑]|\[[xX]\]"
_NUMBERING = r"^(?:\d+(?:\.\d+)*[.)]|\d\ufe0f?\u20e3) +"
_TABLE_RULE = r"(?m)^ *\|[-:| ]+\|? *\n"
_ASIDE = r">|[(（].*[)）]$|([*_])[^*_].*\1$"  # a quotation, or a line that is all in brackets or italics
_NEEDS_ANOTHER_WORD = ("the", "a", "an", "to", "of", "for", "from", "with", "into", "and", "or")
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
            or previous.rpartition(" ")[2] in _NEEDS_ANOTHER_WORD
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
    words = unnumbered(words)
    for pattern, usual in _SPELLINGS:
        words = re.sub(pattern, usual, words)
    return bool(re.search(_FINISHED, words))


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


def _with_its_list(sentence: str, entry: Entry, later: Sequence[Entry]) -> str:
    """A statement above a list may be the task or a remark on it, so both are given. An aside is not."""
    listed = _first_step(entry) or first_live([item for item in later if item.bullet])
    if listed and re.match(_ASIDE, sentence):
        return listed
    if listed and sentence.rstrip("*_").endswith((".", "。")):
        return f"{sentence} {listed}"
    return sentence


def _first_step(entry: Entry) -> str:
    steps = re.search(_LIST_ITEM, entry.words)
    return first_live_in(entry.words[steps.start() :]) if steps else ""


def _is_over(entry: Entry) -> bool:
    """It is ticked off, or every part of it is."""
    if entry.ticked or is_finished(opening(entry.words)):
        return True
    has_ticked_parts = entry.bullet and re.search(_TICK, entry.words) and re.search(_LIST_ITEM, entry.words)
    return bool(has_ticked_parts) and not _first_step(entry)


def first_live(entries: Sequence[Entry], keeps_lead_in: bool = False, joins_statement: bool = False) -> str:
    lead_in = ""
    for position, entry in enumerate(entries):
        if entry.words.startswith(FENCES) or (is_prose(entry) and _is_over(entry)):
            continue
        sentence = opening(entry.words)
        only_leads_in = not is_prose(entry) or (is_lead_in(sentence) and not entry.bullet)
        if only_leads_in and not keeps_lead_in and (row := _first_live_row(entry.words)):
            return row
        if not is_prose(entry):
            continue
        if joins_statement and not entry.bullet and not is_lead_in(sentence):
            return _with_its_list(sentence, entry, entries[position + 1 :])
        has_steps = bool(re.search(_LIST_ITEM, entry.words))
        is_complete = not is_lead_in(entry.words) and entry == entries[-1]  # as when a command follows
        if not is_lead_in(sentence) or ((entry.bullet or is_complete) and not has_steps):
            return f"{lead_in} {sentence}".strip()
        # The words before a list item's own sublist, or above the steps of our own Next task, are the goal.
        if entry.bullet or keeps_lead_in:
            lead_in = sentence
        if step := _first_step(entry):
            return f"{lead_in} {step}".strip()
        if has_steps:
            lead_in = ""
    return lead_in
