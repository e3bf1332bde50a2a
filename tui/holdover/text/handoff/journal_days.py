"""Tells which day of a dated journal each part of a handoff belongs to."""

import re

from holdover.text.markdown.document import Document, Role, ancestry

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NAMED_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_DATES = (
    r"(?<!\d)(?P<year>\d{4})[-/.年](?P<month>\d\d?)[-/.月](?P<day>\d\d?)(?!\d)",
    rf"\b{_NAMED_MONTH} {_DAY},? (?P<year>\d{{4}})\b",
    rf"\b{_DAY} {_NAMED_MONTH},? (?P<year>\d{{4}})\b",
)


def date_in(text: str) -> str:
    """The date that some text gives, as YYYY-MM-DD, or nothing."""
    if not re.search(r"\d{4}", text):
        return ""
    for pattern in _DATES:
        if date := re.search(pattern, text.lower()):
            month = date["month"]
            if month in _MONTHS:
                month = _MONTHS.index(month) + 1
            return f"{date['year']}-{month:0>2}-{date['day']:0>2}"
    return ""


def days(document: Document) -> list[str]:
    """For each heading, the date of the journal entry that it lies in. The last, empty, serves index -1."""
    dates = {heading: date_in(heading.title) for heading in document.headings}
    # A date in the file's title says when it was written, unless the title is one of several days.
    if sum(bool(date) for heading, date in dates.items() if heading.level == 1) == 1:
        dates |= {heading: "" for heading in dates if heading.role == Role.TITLE}
    chains = ancestry(document.headings)
    return [next(filter(None, map(dates.get, reversed(chain))), "") for chain in chains]
