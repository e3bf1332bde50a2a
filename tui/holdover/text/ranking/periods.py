"""Reads the date in a question, such as "in May" or "on 7 July 2026", and says which chats fall near it."""

import re
import time
from datetime import date
from typing import NamedTuple

_MONTHS = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
]
_DAY = r"(\d{1,2})(?:st|nd|rd|th)?"
# In lower case, "may" and "march" are verbs unless a word such as "in" goes before them.
_MONTH = r"((?<=\bin )(?i:may|march)|(?<!^)May|March|(?i:{}))".format(
    "|".join(month for month in _MONTHS if month not in ("May", "March"))
)
_WRITTEN = rf"\b(?:{_DAY} (?:of )?)?{_MONTH}\b(?: {_DAY}\b)?(?:,? (\d{{4}})\b)?"
_NUMBERED = r"(?:(\d{4})年)?(\d{1,2})月(?:(\d{1,2})[日号])?|\b(\d{4})-(\d\d)(?:-(\d\d))?\b"
_DAYS_LATER_STILL_TOLD = 7  # People talk about a day in the week after it.
_SAME_MONTH = 0.5


class Period(NamedTuple):
    year: int  # 0 if it was not given
    month: int
    day: int  # 0 if it was not given

    def nearness(self, moment: float) -> float:
        """From 0 to 1."""
        then = date(*time.localtime(moment)[:3])
        year = self.year or then.year
        if self.day:
            days_later = (then - date(year, self.month, 1)).days - (self.day - 1)
            if 0 <= days_later <= _DAYS_LATER_STILL_TOLD:
                return 1 - days_later / _DAYS_LATER_STILL_TOLD * (1 - _SAME_MONTH)
        if (then.year, then.month) != (year, self.month):
            return 0
        return _SAME_MONTH / 2 if self.day else _SAME_MONTH


def period_in(question: str) -> Period | None:
    if written := re.search(_WRITTEN, question):
        day_before, month, day_after, year = written.groups()
        return Period(int(year or 0), _MONTHS.index(month.title()) + 1, int(day_before or day_after or 0))
    if numbered := re.search(_NUMBERED, question):
        numbers = numbered.group(1, 2, 3) if numbered[2] else numbered.group(4, 5, 6)
        period = Period(*(int(number or 0) for number in numbers))
        if 1 <= period.month <= len(_MONTHS):
            return period
    return None
