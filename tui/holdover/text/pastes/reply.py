"""Takes the notes out of a chatbot's reply, apart from the greeting and the sign-off around them."""

import re
from typing import NamedTuple

from holdover.text import small_talk
from holdover.text.markdown.entry import FENCES
from holdover.text.sections import KINDS

_ITEM = re.compile(r"\s*(?:[-*+•◦·]\s|・|\d{1,3}[.)、])")
_HEADING = re.compile(r"#{1,6} |\*\*[^*]+\*\*:?$")
_KIND = re.compile(rf"(?i)\W*(?:{'|'.join(KINDS)})\W*:")
_DIVIDER = re.compile(r"[-*_ ]*")
_OF_NOTES = re.compile(
    r"(?i)\bnotes?\b|summary|recap|notizen|notas|appunti|заметки|메모|笔记|要点|总结|メモ|まとめ"
)
_HANDS_OVER = re.compile(r"(?i)(?:here (?:you go|you are|they are)|aquí (?:tienes?|van)|voici|ecco)\W*$")
_ASKS_OR_CHEERS = re.compile(r"[!?！？\u2600-\u27bf\U0001f300-\U0001faff]\W*$")
# Selecting a code block with the mouse also copies its language and its buttons.
_CODE_BLOCK_BUTTONS = re.compile(r"(?m)^(?:[a-z]{1,12}\n+)?Copy(?: code)?\n+(?:Edit\n+)?(?=[-*] )")
_JAPANESE_BULLET = re.compile(r"(?m)^・")
_LONGEST_PLEASANTRY = 200
_PROSE_FENCES = ("", "text", "txt", "plaintext", "markdown", "md")


class Reply(NamedTuple):
    notes: str  # Markdown
    asides: list[str]  # remarks below the notes that are probably a sign-off, but may say something
    left_out: list[str]  # the greeting and the sign-off


_FENCE_LINES_OF_ONE_BLOCK = 2


def _is_note(line: str) -> bool:
    return bool(_ITEM.match(line) or _KIND.match(line) or _HEADING.match(line))


def _as_item(line: str) -> str:
    """A chatbot may leave the dash off a line of its notes."""
    is_bare = line[:1].strip() and not _ITEM.match(line) and not _HEADING.match(line)
    return f"- {line}" if is_bare else line


def _unfenced(lines: list[str]) -> list[str]:
    """The brief asks for one code block, which a browser copies whole. Any other block is code."""
    fences = [number for number, line in enumerate(lines) if line.startswith(FENCES)]
    if len(fences) != _FENCE_LINES_OF_ONE_BLOCK:
        return lines
    opening, closing = fences
    inside = [line for line in lines[opening + 1 : closing] if line.strip()]
    is_prose = lines[opening].strip("`~ ").lower() in _PROSE_FENCES
    is_a_list = any(map(_ITEM.match, inside)) and all(_is_note(line) or line[0].isspace() for line in inside)
    holds_notes = is_a_list or any(map(_KIND.match, inside))
    if not is_prose or not holds_notes or any(map(_is_note, lines[:opening] + lines[closing:])):
        return lines
    return [*lines[:opening], "", *map(_as_item, lines[opening + 1 : closing]), "", *lines[closing + 1 :]]


def _is_pleasantry(line: str) -> bool:
    return len(line) <= _LONGEST_PLEASANTRY and not _is_note(line) and small_talk.is_small_talk(line)


def _is_greeting(line: str) -> bool:
    """A lead-in such as "Here are things to avoid:" gives its list a meaning, and so stays."""
    if _is_note(line) or small_talk.holds_an_instruction(line):
        return False
    announces_notes = len(line) <= _LONGEST_PLEASANTRY and bool(_OF_NOTES.search(line))
    if small_talk.is_lead_in(line):
        return (announces_notes or bool(_HANDS_OVER.search(line))) and (
            _is_pleasantry(line) or bool(re.search(r"[!！。]", line))
        )
    return _is_pleasantry(line) and (announces_notes or line.rstrip().endswith(("!", "！")))


def _end_of_notes(lines: list[str]) -> int:
    """Where the plain paragraphs below the last list begin; the end, if there is no list or code follows."""
    items = [number for number, line in enumerate(lines) if _is_note(line) or line.startswith((" ", "\t"))]
    if (
        not items
        or _HEADING.match(lines[items[-1]])
        or any(line.startswith(FENCES) for line in lines[items[-1] :])
    ):
        return len(lines)
    # A browser's copy can lose the blank line below a list. A wrapped item goes on in lower case.
    below = range(items[-1] + 1, len(lines))
    is_list = bool(_ITEM.match(lines[items[-1]]))
    ends = (
        number for number in below if not lines[number].strip() or (is_list and lines[number][0].isupper())
    )
    return next(ends, len(lines))


def taken_apart(text: str) -> Reply:
    plain = "\n".join(text.removeprefix("\ufeff").strip("\r\n").splitlines())
    lines = _unfenced(_CODE_BLOCK_BUTTONS.sub("", _JAPANESE_BULLET.sub("- ", plain)).splitlines())
    greetings: list[str] = []
    while lines and (not lines[0].strip() or _is_greeting(lines[0])):
        greetings += filter(str.strip, [lines.pop(0)])
    sign_offs: list[str] = []
    while lines and (_DIVIDER.fullmatch(lines[-1]) or (lines[-1][0].strip() and _is_pleasantry(lines[-1]))):
        line = lines.pop()
        if not _DIVIDER.fullmatch(line):
            sign_offs.insert(0, line)
    if not lines:
        return Reply(text, [], [])  # Small talk with no notes between is the person's own.

    end = _end_of_notes(lines)
    remarks = [line for line in lines[end:] if not _DIVIDER.fullmatch(line)]
    is_a_reply = greetings or sign_offs or (remarks and _ASKS_OR_CHEERS.search(remarks[-1]))
    if is_a_reply and remarks:
        return Reply("\n".join(lines[:end]), remarks, greetings + sign_offs)
    return Reply("\n".join(lines), [], greetings + sign_offs)
