"""Times are seconds since the epoch inside, and local ISO 8601 outside."""

import time
from datetime import date, datetime

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
_FAR_FUTURE = 1e11  # About the year 5000. Some systems cannot show a later time.


def now() -> float:
    return time.time()


def iso(moment: float, precise: bool = False) -> str:
    """`precise` is for times that put events in order, which may fall in one second."""
    then = time.localtime(moment)
    sign = "-" if then.tm_gmtoff < 0 else "+"  # %z is not the same on every system.
    offset = time.strftime("%H:%M", time.gmtime(abs(then.tm_gmtoff)))
    fraction = f".{int(moment % 1 * 1e6):06}" if precise else ""
    return time.strftime("%Y-%m-%dT%H:%M:%S", then) + fraction + sign + offset


def read(text: str) -> float:
    """0 for anything that is not a date."""
    try:
        moment = datetime.fromisoformat(text).timestamp()
    except (ValueError, OverflowError, OSError):
        return 0.0
    return moment if 0 < moment < _FAR_FUTURE else 0.0


def day(moment: float) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(moment))


def written_day(moment: float) -> str:
    """As in "Monday 4 January 2027"."""
    then = date.fromtimestamp(moment)
    return f"{then:%A} {then.day} {then:%B %Y}"


def month(moment: float) -> str:
    return time.strftime("%B %Y", time.localtime(moment))


def days_between(earlier: float, later: float) -> int:
    """By the calendar, so that last night is one day ago."""
    return (date.fromtimestamp(later) - date.fromtimestamp(earlier)).days


def clock(moment: float) -> str:
    return time.strftime("%H:%M", time.localtime(moment))


def local(moment: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M %Z", time.localtime(moment)) if moment else "unknown"
