"""The timeline and review, on a year of daily chat."""

import itertools

from benchmark.daily_chat import TOPICS, year
from benchmark.timing import CLEAR_THE_BOX, FRAME, Screen, compare
from support.commands import PROGRAM


def past(folder, options):
    project = year(folder)

    def opened(key, expected):
        """In a new process each time, so that the screen's imports count."""

        def measure():
            with Screen([PROGRAM], folder, project) as screen:
                screen.until("next session", screen.started)
                return screen.press(key, expected, pause=1)

        return measure

    compare("The timeline opens, a year", opened("T", "yesterday"), goal=100, rounds=7)
    compare("The timeline has read the whole year", opened("T", "600 folded"), rounds=3)
    compare("Review opens, 200 kept entries", opened("V", "Oldest first"), rounds=3)
    with Screen([PROGRAM], folder, project) as screen:
        screen.press("T", "600 folded", pause=2)
        compare("A cursor key in the timeline", lambda: screen.press("j", "▌"), goal=FRAME, rounds=30)
        screen.press("/beehiv", "days ago", pause=1)
        topics = iter(TOPICS)

        def typed():
            """A new word each time, so that its rows have not been painted before."""
            screen.press(f"{CLEAR_THE_BOX}{next(topics).split()[-1]}§", "No entry has")
            return screen.press("\x7f", "ago", pause=0.5)

        compare("A key of its filter", typed, goal=FRAME, rounds=15)
        screen.press("\x1b", "600 folded")
        screen.press("q", "Sessions", pause=1)
        screen.press("V", "Oldest first", pause=1)
        counter = itertools.count(1)
        compare("Key `d` in review", lambda: screen.press("d", f"· {next(counter)}/"), goal=FRAME, rounds=30)
