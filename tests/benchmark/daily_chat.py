"""A year of one chat a day, written and triaged by the product itself, so that its journal is real."""

import os
import random
import time
import uuid
from pathlib import Path
from unittest.mock import patch

from holdover.core import session as sessions
from holdover.core.place import locate
from holdover.flows.triage import applying
from holdover.flows.triage.verdicts import DISCARD, FOLD, KEEP, Verdict
from holdover.text import times
from holdover.text.markdown import edits, header

DAY = 24 * 60 * 60
PEOPLE = "Ida Jo Maren Tomas Priya Oskar Lena Farid Noor Callum Wren Hugo Bea Anselm Kit Ruth".split()  # noqa: SIM905
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
TOPICS = (
    "the allotment", "the choir", "chapter nine", "the tax return", "the Lisbon trip", "the leaking roof",
    "the pottery class", "the old bicycle", "the book club", "the job in Leeds", "the piano lessons",
    "the loft", "the wedding speech", "the sourdough", "the half marathon", "the family tree", "the van",
    "the Spanish course", "the kitchen shelves", "the grant application", "the rescue dog", "the quiz team",
)  # fmt: skip
SPRING_TOPIC = "the beehive"  # It comes up only in March, April and May.
OPINIONS = (
    "can wait until summer", "costs more than we thought", "is worth one more try", "needs a second opinion",
    "is going better than last year", "should be done by hand", "takes a whole weekend", "is nearly sorted",
)  # fmt: skip
SENTENCES = (
    ("", "{who} thinks that {topic} {opinion}."),
    ("", "Talked to {who} about {topic} for {number} minutes; it {opinion}."),
    ("", "{who} and {other} disagree about {topic}, and neither will say so."),
    ("", "Ring {who} tomorrow about {topic}."),
    ("", "Spent £{number} on {topic}. {who} says that it {opinion}."),
    ("about", "I would rather ask {who} than {other} about {topic}."),
    ("decision", "{weekday}s are for {topic}, with {who}."),
    ("question", "Should {who} take over {topic} from {other}?"),
)


def _notes(dice, at, number, said):
    """A chat has one topic, and now and then strays from it. Nothing is said twice."""
    is_spring = time.localtime(at).tm_mon in (3, 4, 5)
    main = SPRING_TOPIC if is_spring and dice.random() < 0.05 else dice.choice(TOPICS)
    notes = []
    while len(notes) < number:
        kind, sentence = dice.choice(SENTENCES)
        who, other = dice.sample(PEOPLE, 2)
        text = sentence.format(
            who=who,
            other=other,
            topic=dice.choice([main, main, dice.choice(TOPICS)]),
            opinion=dice.choice(OPINIONS),
            weekday=dice.choice(WEEKDAYS),
            number=dice.randint(5, 90),
        )
        if text not in said:
            said.add(text)
            notes.append((kind, text))
    return notes


def _write_board(place, name, at, notes):
    board = sessions.new_board(place, sessions.Session(name, "claude"), at)
    document = header.with_fields(board.document, ended=times.iso(at))
    for number, note in enumerate(notes):
        document = edits.appended(document, [note], times.clock(at - (len(notes) - number) * 7 * 60))
    Path(board.path).write_text(document.text)
    return board.holding(document)


def _triage(place, board, actions):
    verdicts = {}
    for key, entry in zip(board.document.entry_keys(), board.entries, strict=True):
        action = actions.pop()
        verdicts[key] = Verdict(FOLD, entry.kind) if action == FOLD else Verdict(action)
    with patch.object(times, "now", return_value=board.active + 60), patch("os.fsync"):
        applying.apply(place, board.path, verdicts)


def year(home, days=365, entries=2500, folded=600, kept=200):
    """Returns the project's folder. The last chat was yesterday evening, and every board is triaged."""
    dice, said = random.Random(14), set()
    actions = [FOLD] * folded + [KEEP] * kept + [DISCARD] * (entries - folded - kept)
    dice.shuffle(actions)
    (folder := home / "evenings").mkdir(parents=True)
    (folder / "HandOver.md").write_text("# evenings\n")
    last_evening = times.read(f"{times.day(times.now() - DAY)}T21:00")
    with patch.dict(os.environ, {"HOME": str(home), "PATH": os.environ["PATH"]}, clear=True):
        place = locate(folder=str(folder))
        place.register()
        for days_left in range(days, 0, -1):
            at = last_evening - (days_left - 1) * DAY + dice.randint(-90, 90) * 60
            notes = _notes(dice, at, len(actions) // days_left, said)
            name = str(uuid.UUID(int=dice.getrandbits(128), version=4))
            _triage(place, _write_board(place, name, at, notes), actions)
        place.store.close()
    return folder
