"""Reads the day that an item looks forward to, as "Dentist tomorrow" does. It knows English wording only."""

import calendar
import re
from collections.abc import Iterator
from datetime import date, timedelta

from holdover.text.ranking.periods import Period, period_in

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 31, "year": 366}
_MONTHS_IN_A_YEAR = 12
_A_FEW = 3
_FURTHEST_PLAN = timedelta(days=240)  # With no year, a date further ahead more likely means the last one.

_RECURS = (
    r"(?i)\b(?:every|each|always|usually|never|daily|weekly|monthly|yearly|birthday|anniversary"
    r"|mornings|afternoons|evenings|\w+day (?:nights|lunchtimes))\b"
)
_TELLS_OF_THE_PAST = (
    r"(?i)\b(?:was|were|had|did|went|got|came|saw|met|made|said|told|took|won|lost|left|bought|began|born"
    r"|since|last|ago|\w{2,}[^\We]ed(?! (?:to|for|until)\b))\b"
)
_TODAY = r"(?i)\b(?:today|tonight|this (?:morning|afternoon|evening))\b"
_TOMORROW = r"(?i)\b(day after )?tomorrow\b"
_WEEKDAY = rf"(?i)\b(next )?({'|'.join(_WEEKDAYS)})\b"
_THIS_OR_NEXT = r"(?i)\b(this|next|at the|on the) (weekend|week|month|year)\b"
_IN_A_WHILE = rf"(?i)\bin (a few|a|\d{{1,3}}|{'|'.join(_NUMBERS)}) ({'|'.join(_DAYS_IN)})s?\b"


def _end_of_month(year: int, month: int) -> date:
    """The month may be the thirteenth."""
    years_on, month_from_zero = divmod(month - 1, _MONTHS_IN_A_YEAR)
    year, month = year + years_on, month_from_zero + 1
    return date(year, month, calendar.monthrange(year, month)[1])


def _end_of(unit: str, said: date, later: int) -> date:
    """The last day of the week, month or year in which something was said, or of a later one."""
    if unit == "year":
        return _end_of_month(said.year + later, _MONTHS_IN_A_YEAR)
    if unit == "month":
        return _end_of_month(said.year, said.month + later)
    return said + timedelta(days=calendar.SUNDAY - said.weekday(), weeks=later)


def _amount(word: str) -> int:
    if word.isdecimal():
        return int(word)
    if word in _NUMBERS:
        return _NUMBERS.index(word) + 1
    return 1 if word == "a" else _A_FEW


def _last_day(period: Period, year: int) -> date:
    end = _end_of_month(year, period.month)
    return end.replace(day=min(period.day or end.day, end.day))


def _named_day(text: str, said: date) -> Iterator[date]:
    period = period_in(text)
    if not period or period.year >= date.max.year:
        return
    if period.year:
        yield _last_day(period, period.year)
        return
    days = (_last_day(period, year) for year in (said.year, said.year + 1))
    yield from (day for day in days if day <= said + _FURTHEST_PLAN)


def _days_surely_ahead(text: str, said: date) -> Iterator[date]:
    for day_after in re.findall(_TOMORROW, text):
        yield said + timedelta(days=2 if day_after else 1)
    for which, unit in re.findall(_THIS_OR_NEXT, text.lower()):
        if which == "next":
            yield _end_of(unit, said, later=1)


def _days_ahead_or_behind(text: str, said: date) -> Iterator[date]:
    """Only the tense tells "party on Friday" from "we met on Friday"."""
    if re.search(_TODAY, text):
        yield said
    for which, unit in re.findall(_THIS_OR_NEXT, text.lower()):
        if which != "next":
            yield _end_of(unit, said, later=0)
    for amount, unit in re.findall(_IN_A_WHILE, text.lower()):
        yield said + timedelta(days=_amount(amount) * _DAYS_IN[unit])
    for is_next, name in re.findall(_WEEKDAY, text.lower()):
        # Where the words could mean either of two days, the later one is taken.
        days_ahead = (_WEEKDAYS.index(name) - said.weekday()) % len(_WEEKDAYS) or len(_WEEKDAYS)
        yield said + timedelta(days=days_ahead, weeks=1 if is_next else 0)
    yield from _named_day(text, said)


def planned_for(text: str, said: date) -> date | None:
    """The last day that the text looks forward to, if it does. What recurs or had happened has none."""
    if re.search(_RECURS, text):
        return None
    days = list(_days_surely_ahead(text, said))
    if not re.search(_TELLS_OF_THE_PAST, text):
        days += _days_ahead_or_behind(text, said)
    return max((day for day in days if day >= said), default=None)


def dated_in_full(text: str) -> date | None:
    """The same for a text of unknown age, in which only a date with its year means anything."""
    period = period_in(text)
    if not period or not period.year or period.year >= date.max.year:
        return None
    return planned_for(text, _last_day(period, period.year))
