"""The sample chat's last two months, for the timeline, review and prune to show."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from holdover.core.place import Place
from holdover.flows.triage import applying
from holdover.flows.triage.verdicts import DISCARD, FOLD, KEEP, Action, Verdict
from holdover.text import times


class Evening(NamedTuple):
    days_ago: int
    session: str
    title: str
    entries: dict[str, Action]
    turns: list[str] = []  # of its chat, if the client still has that


EVENINGS = [
    Evening(58, "0c7e41b9", "A first idea", {
        "about: The book is a quiet ghost story, set on one rock in 1911.": FOLD,
        "rule: British spelling.": FOLD,
        "Perhaps it should be a play.": DISCARD,
        "Read the Flannan Isles logbook before writing any weather.": KEEP,
    }),
    Evening(44, "a83f02d7", "Ida and Jo", {
        "Ida and Jo are not speaking.": FOLD,
        "question: Who rows the supply boat?": FOLD,
        "Jo might have a limp.": DISCARD,
    }),
    Evening(31, "5d19be60", "The telegrams", {
        "question: Who sent the second telegram?": FOLD,
        "The lamp burns paraffin, and is wound every two hours.": FOLD,
        "Try chapter two as a run of telegrams.": KEEP,
        "Looked up the price of a telegram: sixpence for twelve words.": DISCARD,
    }),
    Evening(20, "f26b7c13", "Plans for the archive", {
        "Visit the harbour archive tomorrow.": FOLD,
        "Ask the archivist about the wreck of 1908.": KEEP,
        "The train is at ten past nine.": DISCARD,
    }),
    Evening(9, "b4e8d592", "The supply boat", {
        "decision: Old Tam rows the supply boat.": FOLD,
        "The lamp burns paraffin, and Maren has it wound every two hours.": FOLD,
        "A seal could follow the boat.": DISCARD,
    }, turns=[
        "Somebody has to bring the oil. Old Tam rows the supply boat, I think.",
        "Then he is the only one who sees Maren from outside. Does anything come with him?",
        "A seal could follow the boat.", "It could, though the book has one omen already.",
    ]),
    Evening(3, "2b90e6d4", "Names for the village", {
        "The village might be Skerrow or Hallin. Sleep on it.": KEEP,
        "Not Brigadoon.": DISCARD,
    }, turns=[
        "The village needs a name. Not Brigadoon.", "Skerrow sounds like rock, and Hallin like people.",
        "The village might be Skerrow or Hallin, then. I will sleep on it.", "Good night.",
    ]),
]  # fmt: skip


@contextmanager
def _clock_at(moment: float) -> Iterator[None]:
    """So that the board's header and the journal both date a triage to its own evening."""
    real_clock = times.now
    times.now = lambda: moment
    try:
        yield
    finally:
        times.now = real_clock


def triage(place: Place, path: str, evening: Evening) -> None:
    board, verdicts = place.open(path), {}
    for key, entry, action in zip(
        board.document.entry_keys(), board.entries, evening.entries.values(), strict=True
    ):
        verdicts[key] = Verdict(FOLD, entry.kind) if action == FOLD else Verdict(action)
    with _clock_at(board.active + 1):
        applying.apply(place, path, verdicts)
