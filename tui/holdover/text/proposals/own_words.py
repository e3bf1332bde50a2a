"""Tells what a person wrote from what they pasted or quoted: logs, code, mail and documents."""

import re

from holdover.text.proposals import sentences
from holdover.text.turns import Speaker, Turn

_LONGEST_TYPED = 2500  # Of a longer message, only the first and last paragraphs are taken as typed.
_HEADINGS_OF_A_DOCUMENT = 2
_MACHINE_LINE = (
    r"\s*(?:[>|│┃⎿⏺●✓✔✗✘❯➜$%#{}<]|//|/\*|--|\+\+|@@|[+-][^\s\d]|\[[^\]]*\]:?\s*[\[\d]|\[[A-Za-z:-]+\]"
    r"|\[?\d{4}-\d\d-\d\d[T ]\d|\[?\d\d:\d\d:\d\d|at \S+ \(|File \"|Traceback|npm (?:ERR|WARN|warn|error)"
    r"|(?i:\w*(?:error|warning|exception)|fatal|hint|panic|usage|remote)(?:\[\w+\])?:"
    r"|(?:ERROR|WARN|WARNING|INFO|DEBUG|TRACE|FAIL|FAILED|PASS|E)\s|\S+:\d+[:\s]|[\w.]+ = |\"[\w-]+\":)"
    r"|(?: {4}|\t)(?!\s*(?:[-*+•]|\d+[.)])\s)|.*(?:[{}]|\);)\s*$"
)
# What follows such a line is someone else's, to the end of the message.
_INTRODUCES_A_PASTE = (
    r"(?i)(?:\b(?:logs?|output|errors?|trace(?:back)?|e?-?mail|message|letter|article|comments?|review|readme"
    r"|says?|wrote|writes|sent(?: me)?(?: this)?|replied|got(?: this)?|prints?"
    r"|(?:translate|summari[sz]e|proofread|rewrite)\b.{0,40})|日志|报错|输出|如下|ログ|エラー|出力)\s*[:：]\s*$"
)
_TAGGED = r"(?s)<([A-Za-z][\w-]*)[^<>]{0,200}>.*?</\1>|\"\"\".*?\"\"\"|(?m:^[\"“][^\"“”]*[\"”]\s*$)"
_ATTACHMENT = r"\[(?i:image|photo|pasted text|attachment|file)\b[^\]]*\]"


def is_spoken(turn: Turn) -> bool:
    """Whether the person said this to the model, and did not take it back."""
    return turn.speaker is Speaker.PERSON and not turn.housekeeping and not turn.abandoned


def _around_a_document(text: str) -> str:
    """People type before and after what they paste."""
    if len(text) <= _LONGEST_TYPED:
        if text.count("\n#") < _HEADINGS_OF_A_DOCUMENT:
            return text
        return text.partition("\n#")[0]
    first, last = text.partition("\n\n")[0], text.rpartition("\n\n")[2]
    if len(first) > _LONGEST_TYPED:
        return first.partition("\n")[0][:_LONGEST_TYPED].rpartition(". ")[0]
    is_last_typed = "\n" not in last and len(last) < _LONGEST_TYPED and "\n#" not in text
    return f"{first}\n\n{last}" if is_last_typed else first


def _typed_lines(text: str) -> list[str]:
    typed = []
    in_paste = has_pasted = False
    for is_code, lines in sentences.fenced_apart(text):
        if is_code:
            in_paste = False  # The block was the paste.
            typed.append("")
            continue
        for line in lines:
            is_machine_line = bool(re.match(_MACHINE_LINE, line))
            if in_paste and is_machine_line and not has_pasted:
                in_paste = False  # A log's lines are known by their look, so the person's may follow them.
            has_pasted = in_paste and (has_pasted or bool(line.strip()))
            typed.append("" if in_paste or is_machine_line else line)
            in_paste = in_paste or (line.rstrip().endswith((":", "：")) and _introduces_a_paste(line))
    return typed


def _introduces_a_paste(line: str) -> bool:
    return bool(re.search(_INTRODUCES_A_PASTE, line))


def typed_sentences(text: str) -> tuple[str, ...]:
    """`text` is a turn's own words, without the parts that its client marked as pasted."""
    if re.match(r"/[\w:-]+(?:\s|$)", text):
        text = "".join(text.split(maxsplit=1)[1:])  # Only a command's arguments are the person's words.
    text = text.replace("\\\n", "\n")  # In a terminal, a backslash and Enter make a new line.
    text = re.sub(_ATTACHMENT, "\n", re.sub(_TAGGED, "\n", _around_a_document(text)))
    paragraphs = sentences.paragraphs(_typed_lines(text))
    return tuple(
        sentence for paragraph in filter(None, paragraphs) for sentence in sentences.of_paragraph(paragraph)
    )
