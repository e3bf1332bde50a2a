"""The timeline and review, on a year of daily chat."""

import itertools

from benchmark.daily_chat import year
from benchmark.timing import Screen, compare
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
        compare("A cursor key in the timeline", lambda: screen.press("j", "▌"), goal=16, rounds=30)
        screen.press("/beehiv", "days ago", pause=1)

        def typed():
            screen.press("x", "No entry has")
            return screen.press("\x7f", "days ago")

        compare("A key of its filter", typed, goal=16, rounds=15)
        screen.press("\x1b", "600 folded")
        screen.press("q", "Sessions", pause=1)
        screen.press("V", "Oldest first", pause=1)
        counter = itertools.count(1)
        compare("Key `d` in review", lambda: screen.press("d", f"· {next(counter)}/"), goal=16, rounds=30)
