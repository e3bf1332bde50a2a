"""Tells which day of a dated journal each part of a handoff belongs to."""

import re
from collections import Counter
from functools import lru_cache

from holdover.text.markdown.document import Document, Heading, Role, ancestry
from holdover.text.sections import Fit, Section

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_NAMED_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_DATES = (
    r"(?<!\d)(?P<year>\d{4})[-/.年년] ?(?P<month>\d\d?)[-/.月월] ?(?P<day>\d\d?)(?!\d)",
    r"(?<![\d.])(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>20\d\d)(?!\d)",
    rf"\b{_NAMED_MONTH} {_DAY},? (?P<year>\d{{4}})\b",
    rf"\b{_DAY} {_NAMED_MONTH},? (?P<year>\d{{4}})\b",
)
_DATED_WITHIN = 30
_NUMBERED = r"(?i)\W*(?:session|day|iteration|sitzung|sesión|sessão|сессия|セッション|세션) ?#?(\d{1,6})\b"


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


def day_of_item(words: str) -> str:
    """The date that an item opens with. One that comes later is not the item's own."""
    return date_in(words[:_DATED_WITHIN])


def _merely_stamped(dated: list[Heading]) -> list[Heading]:
    """A lone "Current state (2027-01-04)" says when it was written, and is no day of a journal."""
    served = Counter(section for heading in dated for section, _ in heading.fits)
    return [
        heading
        for heading in dated
        if not re.match(r"\W*\d{4}|\W*\d\d?\.\d", heading.title)
        and not heading.fit(Section.DONE)
        and any(fit >= Fit.LIKELY and served[section] == 1 for section, fit in heading.fits)
    ]


def _session_numbers(headings: tuple[Heading, ...]) -> dict[Heading, str]:
    """In a journal with no dates, "Session 12" tells the order. The numbers are padded to sort as text."""
    numbered = {heading: re.match(_NUMBERED, heading.title) for heading in headings}
    numbers = {heading: f"{match[1]:0>6}" for heading, match in numbered.items() if match}
    return numbers if len(set(numbers.values())) > 1 else {}


def days(document: Document) -> list[str]:
    """For each heading, the date of the journal entry that it lies in. The last, empty, serves index -1."""
    return _days(document.headings)


@lru_cache(maxsize=4)  # One brief or fold asks once for each section.
def _days(headings: tuple[Heading, ...]) -> list[str]:
    dates = {heading: date_in(heading.title) for heading in headings}
    # A date in the file's title says when it was written, unless the title is one of several days.
    if sum(bool(date) for heading, date in dates.items() if heading.level == 1) == 1:
        dates |= {heading: "" for heading in dates if heading.role == Role.TITLE}
    dates |= dict.fromkeys(_merely_stamped([heading for heading, date in dates.items() if date]), "")
    if not any(dates.values()):
        dates |= _session_numbers(headings)
    chains = ancestry(headings)
    return [next(filter(None, map(dates.get, reversed(chain))), "") for chain in chains]
