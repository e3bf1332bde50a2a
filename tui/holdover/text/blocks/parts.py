"""Cuts a plan's lines into the parts that a gate is made of. Nothing is masked: a check runs as written."""

import re
from collections.abc import Container
from typing import NamedTuple

from holdover.text.markdown.document import Document

_BULLET = r"[\s>]*(?:(?:[-*+•]|\d+[.)])\s+(?:\[(?P<box>[ xX])\]\s+)?)?"
_FENCE = r"(?P<fence>`{3,}+(?!.*`)|~{3,}+)\s*(?P<language>[\w+-]*)"
_NO_WORDS = r"\s*(?:[-*_=|: >]*|<!--.*-->)\s*"
_ABROAD = (
    "完了条件|完成条件|完成标准|验收标准|완료 조건|(?:fertig|erledigt),? wenn|abnahmekriterien|"
    "terminé (?:quand|lorsque)|critères d['’]acceptation|(?:terminado|hecho|listo) cuando|"
    "criterios de aceptación|"
    "(?:concluído|pronto) quando|critérios de aceitação|готово,? когда|критерии при[её]мки"
)
_LABEL = (
    r"(?i)(?:^(?:[^\w`\"“]|_)*|(?<=[.!。])\s+[*_]*)"
    r"(?:(?:this\s+block\s+is\s+|it\s+is\s+|it's\s+)?(?:finished|done|completed?)\s+(?:only\s+)?(?:when|once)"
    r"(?![^\W_])|(?:definition\s+of\s+done|(?:acceptance|exit|success|completion)\s+criteria|"
    rf"{_ABROAD})(?=[*_\s]*(?:[:：]|$)))"
    r"[*_]*\s*(?P<colon>[:：…])?(?:[*_]+(?=\s|$))?\s*"
)


class Part(NamedTuple):
    """A heading, a paragraph, one list item of any depth without those nested in it, or a fence."""

    lines: dict[int, str]  # by their numbers in the body, with no bullet
    level: int = 0  # of a heading
    ticked: bool = False
    is_code: bool = False
    language: str = ""
    is_left_open: bool = False

    @property
    def text(self) -> str:
        return "\n".join(self.lines.values()).strip()

    @property
    def label(self) -> re.Match[str] | None:
        """The words `Finished when`, where they open a sentence."""
        return None if self.is_code else re.search(_LABEL, self.text)

    def without(self, numbers: Container[int]) -> "Part":
        return self._replace(
            lines={number: row for number, row in self.lines.items() if number not in numbers}
        )


def _fenced(rows: list[str], start: int, end: int, opening: re.Match[str]) -> Part:
    """The fence's own two lines are kept as empty ones."""
    fence, margin = opening["fence"], opening.start("fence")
    code = {start: ""}
    for number in range(start + 1, end):
        row = rows[number]
        if row.strip().startswith(fence) and not row.strip().strip(fence[0]):
            return Part(code | {number: ""}, is_code=True, language=opening["language"].lower())
        code[number] = row[:margin].lstrip() + row[margin:]
    return Part(code, is_code=True, is_left_open=True)


def parts_of(document: Document, rows: list[str], start: int, end: int) -> list[Part]:
    headings = {heading.start: heading for heading in document.headings if start <= heading.start < end}
    cut: list[Part] = []
    number, may_continue = start, False
    while number < end:
        row = rows[number]
        lead = re.match(_BULLET, row)
        assert lead
        words = row[lead.end() :].rstrip()
        if heading := headings.get(number):
            title = row.strip().lstrip("#").strip()
            cut.append(Part({number: title}, level=heading.level))
            number, may_continue = heading.end, False
        elif opening := re.compile(_FENCE).match(row, lead.end()):
            cut.append(_fenced(rows, number, end, opening))
            number, may_continue = number + len(cut[-1].lines), False
        elif re.fullmatch(_NO_WORDS, words):
            number, may_continue = number + 1, False
        else:
            is_wrapped = may_continue and not lead[0].strip() and not re.search(_LABEL, words)
            if is_wrapped:
                cut[-1].lines[number] = words
            else:
                cut.append(Part({number: words}, ticked=lead["box"] in ("x", "X")))
            number, may_continue = number + 1, True
    return cut
