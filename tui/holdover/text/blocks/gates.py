"""Reads what stands under `Finished when`. Whatever is not plainly a command is left to a person."""

import re
from itertools import zip_longest
from typing import NamedTuple

from holdover.text.blocks import scripts
from holdover.text.blocks.parts import Part
from holdover.text.secrets import mask

UNREADABLE = "The block is finished (nothing that can be checked follows “Finished when”)"

_SPAN = r"(?<!`)(`+)(?!`)(?P<code>[^\n]+?)(?<!`)\1(?!`)"
_FILE_NAME = r"\S*/|[\w./~-]*\.(?!(?:sh|bash|zsh|py|pl|rb|bat|cmd|ps1|exe)$)[A-Za-z]\w{0,7}|\w+\.py"
_SUCCESS = (
    r"(?i)\s+(?:(?:all|both|must|should|still|is|are|runs?)\s+)*"
    r"(?:pass(?:es)?|succeeds?|green|clean(?:ly)?|(?:exits?|returns?)\s+(?:with\s+)?(?:0|zero))\b"
)
# With only these words around its commands, a sentence asks for nothing but that they succeed.
_ASKS_NOTHING_MORE = (
    "0 all and are both build check checks clean cleanly code command commands each errors every exit exits "
    "following green hold is it lint must no of pass passes passing return returns run runs should status "
    "still succeed succeeds successfully suite test tests the then these this true types with without zero"
)
# A short label that ends in a condition, or that names the checking of work.
_SOUNDS_LIKE_A_GATE = (
    r"(?i)\W*(?:(?:\w+,? ){1,3}(?:when|if|once|means|wenn|quando|cuando|quand|lorsque|als|när|gdy|когда|если)"
    r"|(?:(?:how to|to|must|final|manual|required) )?(?:accept(?:ance)?(?: tests?)?|verif(?:y|ication)|"
    r"validation|checks|pass|gates?|sign[ -]?offs?|approvals?|criteria|dod|qa|abnahme|验收|検証)"
    r"|before (?:finishing|merging|closing))\W*"
)


class Point(NamedTuple):
    """A thing to do, or to sign off."""

    text: str
    ticked: bool = False


class Gate(NamedTuple):
    checks: list[str]
    sign_offs: list[Point]
    rows: dict[int, str]  # the lines that it takes up, each with the words that stand before the label


def _asks_nothing_more(words: str) -> bool:
    return set(re.findall(r"[^\W_]+", words.lower())) <= set(_ASKS_NOTHING_MORE.split())


def _is_called_a_check(before: str, after: str) -> bool:
    """`X` passes; Unit tests: `X`; `X` (the unit tests)."""
    ends_the_sentence = before.rstrip("*_ ").endswith(":") and not after.strip(". ")
    is_explained = not before.strip() and bool(re.match(r"\s*[(:—–]|\s-\s", after))
    return ends_the_sentence or is_explained or bool(re.match(_SUCCESS, after))


def _add_sentence(gate: Gate, text: str, ticked: bool) -> None:
    words = re.sub(_SPAN, " ", text)
    only_commands = _asks_nothing_more(words)
    spans = list(re.finditer(_SPAN, text))
    commands = [
        span["code"].strip()
        for span in spans
        if not span["code"].startswith("count:")
        and not re.fullmatch(_FILE_NAME, span["code"].strip())
        and (only_commands or _is_called_a_check(text[: span.start()], text[span.end() :]))
    ]
    gate.checks.extend(commands)
    is_lead_in = only_commands and not spans and text.rstrip("*_").endswith(":")
    is_all_checked = only_commands and bool(spans) and len(commands) == len(spans)
    if not is_lead_in and not is_all_checked:
        gate.sign_offs.append(Point(mask(text), ticked))


def _add(gate: Gate, part: Part, text: str) -> None:
    if part.is_code:
        script = scripts.read(part)
        gate.checks.extend(script.checks)
        if script.doubt:
            gate.sign_offs.append(Point(f"{script.doubt}:\n{mask(text)}".strip()))
    elif text:
        # A command on a line of its own is a part of its own, with or without a bullet.
        for sentence in re.split(r"(?<=`)\n(?=`)", text):
            _add_sentence(gate, sentence, part.ticked)


def _is_lead_in(part: Part) -> bool:
    return not part.is_code and bool(part.level or re.search(r"(?:[:：]|^\*\*.*\*\*)[*_]*$", part.text))


def _is_a_command(part: Part) -> bool:
    span = None if part.is_code else re.fullmatch(_SPAN, part.text)
    return bool(span and not re.fullmatch(f"{_FILE_NAME}|count:.*", span["code"]))


def _perhaps_gates(parts: list[Part], has_label: bool) -> list[Point]:
    """Outside the gate, a label that we do not know may well be one: "Verify:", or "Fatto quando:"."""
    labels = []
    for part, below in zip_longest(parts, parts[1:]):
        label, colon, rest = part.text.replace("：", ":").partition(":")
        is_lead_in = bool(below) and _is_lead_in(part)
        has_contents = is_lead_in or bool(colon and rest.strip("*_ ") and not part.is_code)
        if has_contents and re.fullmatch(_SOUNDS_LIKE_A_GATE, label):
            labels.append(label.strip("*_"))
        elif is_lead_in and not has_label and _is_a_command(below):
            labels.append(part.text)
    return [Point(mask(f"What stands under “{label}” holds; it was not run as a check")) for label in labels]


def read(parts: list[Part]) -> Gate:
    """A label's gate runs on to the next heading, or past it if the gate has headings of its own."""
    gate = Gate([], [], {})
    is_open = is_empty = has_label = False
    deepest_ending = 0  # A heading of this level, or of a higher rank, ends the gate.
    subheadings: set[int] = set()
    for part in [part for part in parts if part.lines]:
        if label := part.label:
            rest = part.text[label.end() :]
            # Only a whole sentence for a person to judge leaves the list below it alone.
            has_list = bool(label["colon"] or part.level or "`" in rest or not rest.endswith("."))
            if has_list and not is_open:
                deepest_ending = part.level
            is_open, is_empty, has_label = is_open or has_list, not rest, True
            gate.rows.update(dict.fromkeys(part.lines, ""))
            gate.rows[min(part.lines)] = mask(part.text[: label.start()])
            _add(gate, part, rest)
        elif is_open and part.level:
            if is_empty and not deepest_ending:
                deepest_ending = max(part.level - 1, 1)
            is_open = is_empty or part.level > deepest_ending > 0
            if is_open:
                subheadings.update(part.lines)
            if is_open and "`" in part.text:
                _add(gate, part, part.text)
        elif is_open:
            is_empty = False
            gate.rows.update(dict.fromkeys(part.lines, ""))
            _add(gate, part, part.text)
    if has_label and not gate.checks and not gate.sign_offs:
        gate.sign_offs.append(Point(UNREADABLE))
    in_gate = subheadings | set(gate.rows)
    outside = [part for part in parts if part.lines and not part.label and min(part.lines) not in in_gate]
    gate.sign_offs.extend(_perhaps_gates(outside, has_label))
    for check in filter(scripts.hides_failure, gate.checks):
        gate.sign_offs.append(Point(f"Every step of `{mask(check)}` worked: its last one hides a failure"))
    return gate
