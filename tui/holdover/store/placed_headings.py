"""Where a person has said that a handoff's headings belong. The project's record keeps it."""

import re
from collections.abc import Mapping

from holdover.text.markdown.document import Document, Entry
from holdover.text.sections import STAYS, Kind

_LINE = r"Heading (?:that|for) (?P<answer>[a-z]+): (?P<title>.+)"


def _lines(record: Document) -> list[tuple[Entry, re.Match[str]]]:
    candidates = [entry for entry in record.entries if entry.words.startswith("Heading ")]
    matches = [(entry, re.fullmatch(_LINE, entry.words)) for entry in candidates]
    return [(entry, match) for entry, match in matches if match]


def answers_in(record: Document) -> dict[str, str]:
    """By title: a section, STAYS or NO_SECTION."""
    return {line["title"]: line["answer"] for _, line in _lines(record)}


def with_answers(record: Document, answers: Mapping[str, str]) -> Document:
    from holdover.text.markdown import edits  # Reading a handoff needs none of it.

    known = answers_in(record)
    new = {title: answer for title, answer in answers.items() if known.get(title) != answer}
    if not new:
        return record
    record = edits.without(record, [entry for entry, line in _lines(record) if line["title"] in new])
    rows = [
        f"Heading {'that' if answer == STAYS else 'for'} {answer}: {title}" for title, answer in new.items()
    ]
    return edits.appended(record, [(Kind.NONE, row) for row in rows])


def applied(handoff: Document, record: Document) -> Document:
    """A heading that merely stays where it is in the file is still read by its words."""
    placed = {title: answer for title, answer in answers_in(record).items() if answer != STAYS}
    return handoff._replace(placed=placed) if placed else handoff
