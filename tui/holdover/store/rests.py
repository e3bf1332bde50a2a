"""How long each kept entry rests before review asks about it. A board's header holds this, so it syncs."""

from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import NamedTuple

FIRST_DAYS = 2
_MOST_DAYS = 3650
_NIGHT_SECONDS = 4 * 60 * 60  # Until four in the morning it is still the evening before.


def evening_of(moment: float) -> date:
    return date.fromtimestamp(max(moment, _NIGHT_SECONDS) - _NIGHT_SECONDS)


class Rest(NamedTuple):
    days: int
    since: date  # the evening on which the entry was last kept

    @property
    def until(self) -> date:
        return self.since + timedelta(self.days)

    def doubled(self, evening: date) -> "Rest":
        return Rest(min(self.days * 2, _MOST_DAYS), evening)


def read(words: Iterable[str]) -> dict[str, Rest]:
    """By the entry's name. A word that a hand has spoilt is passed over."""
    rests = {}
    for word in words:
        try:
            name, days, since = word.split("/")
            rest = Rest(int(days), date.fromisoformat(since))
            if rest.until > rest.since:
                rests[name] = rest
        except (ValueError, OverflowError):
            continue
    return rests


def written(rests: Mapping[str, Rest]) -> str:
    return " ".join(f"{name}/{rest.days}/{rest.since}" for name, rest in rests.items())
