"""What a board's header says of the entries that have left it. It holds digests, and never their text."""

from collections.abc import Container, Iterable, Sequence
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from holdover.text.markdown.document import Entry


class Fate(StrEnum):
    WAITING = "waiting"
    KEPT = "kept"
    FOLDED = "folded"
    DISCARDED = "discarded"


class Departure(NamedTuple):
    position: int  # among all the entries that the board has had, counted from 0
    fate: Fate
    digest: str
    time: str = ""
    kind: str = ""  # as the header has it, which may be a word that is no Kind
    items: tuple[str, ...] = ()  # digests of the handoff item that it went into, one for each wording


def read(words: Iterable[str]) -> list[Departure]:
    """In the board's order. A word that a hand has spoilt is passed over."""
    departures = []
    for word in words:
        try:
            position, fate, digest, time, kind, *items = word.split("/")
            departures.append(
                Departure(int(position), Fate(fate), digest, time=time, kind=kind, items=tuple(items))
            )
        except ValueError:
            continue
    return sorted(departures)


def written(departures: Iterable[Departure]) -> str:
    return " ".join(
        "/".join([str(each.position), each.fate, each.digest, each.time, each.kind, *each.items])
        for each in sorted(departures)
    )


def without(
    departures: Iterable[Departure], names: Container[str], in_use: Container[str]
) -> list[Departure]:
    """As if the entries with these digests had never been on the board. `departures` are in its order.

    One that lives on in the handoff in other words stays, under the digest of those.
    """
    remaining = []
    dropped = 0
    for departure in departures:
        items = tuple(item for item in departure.items if item not in names)
        name = departure.digest
        if name in names:
            name = next((item for item in items if item in in_use), "")
        if name:
            remaining.append(
                departure._replace(position=departure.position - dropped, digest=name, items=items)
            )
        else:
            dropped += 1
    return remaining


def positions_of(present: Sequence[Entry], departures: Iterable[Departure]) -> dict[Entry, int]:
    """The entries that are still on the board take, in turn, the positions that no departure has."""
    taken = {departure.position for departure in departures}
    free = (position for position in count() if position not in taken)
    return dict(zip(present, free, strict=False))
