"""A briefing as sections of rows, which a model reads as Markdown and the workspace draws in colour."""

from enum import Enum, auto
from typing import NamedTuple

from holdover.text.display import item


class RowKind(Enum):
    FACT = auto()  # a label and its value, a file or a command
    INSTRUCTION = auto()  # its label is its number
    REPLY = auto()
    VERBATIM = auto()  # the last instruction
    NOTICE = auto()  # what was left out, and how to see it


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    DOUBTFUL = auto()
    BAD = auto()
    FADED = auto()


class Row(NamedTuple):
    """Secrets are masked in every field."""

    kind: RowKind
    text: str
    label: str = ""
    tone: Tone = Tone.PLAIN
    remark: str = ""  # how an instruction was given
    error: str = ""  # a failed command's last lines


class ReportSection(NamedTuple):
    title: str
    rows: list[Row]


class Report(NamedTuple):
    warning: str  # that the chat is, or may be, still open
    title: str
    facts: list[Row]
    sections: list[ReportSection]

    def markdown(self) -> str:
        parts = [f"WARNING: {self.warning}"] if self.warning else []
        parts += [f"# Briefing: {self.title}", _rows_markdown(self.facts)]
        for section in self.sections:
            parts += [f"## {section.title}", _rows_markdown(section.rows)]
        return "\n\n".join(filter(None, parts))


def _quoted(text: str) -> str:
    return "> " + text.replace("\n", "\n> ")


def _row_markdown(row: Row) -> str:
    if row.kind is RowKind.INSTRUCTION:
        return item(f"{row.text} [{row.remark}]" if row.remark else row.text, f"{row.label}. ")
    if row.kind is RowKind.FACT:
        text = f"{row.label}: {row.text}" if row.label else row.text
        return item(f"{text}\n{_quoted(row.error)}" if row.error else text)
    return _quoted(row.text) if row.kind is RowKind.REPLY else row.text


def _rows_markdown(rows: list[Row]) -> str:
    """List items stand together, and anything else is a paragraph of its own."""
    parts = []
    after_an_item = False
    for row in rows:
        is_item = row.kind in (RowKind.FACT, RowKind.INSTRUCTION)
        parts += ["\n" if is_item and after_an_item else "\n\n", _row_markdown(row)]
        after_an_item = is_item
    return "".join(parts[1:])
