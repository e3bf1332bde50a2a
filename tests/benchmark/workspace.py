"""The workspace on a pseudo-terminal: its first rows, and the time from a key to its paint."""

import itertools
import time

from benchmark import inputs
from benchmark.timing import Screen, compare, first_rows, process
from support.commands import PROGRAM


def screens(folder, options):
    inputs.boards(home := folder / "small", project := inputs.repository(home), 10)
    compare("First rows, 10 boards", first_rows([PROGRAM], home, project, "Entry0003"))
    inputs.boards(home := folder / "long", project := inputs.repository(home), 1, entries=1000)
    compare("First rows, 1,000 entries", first_rows([PROGRAM], home, project, "Entry0003"))
    with Screen([PROGRAM], home, project) as screen:
        screen.rest(2)
        counter = itertools.count(1)
        for key in "kdf":
            compare(
                f"Key `{key}` to paint, 1,000 entries",
                lambda key=key: screen.press(key, f"triage {next(counter)}/"),
                goal=16,
                rounds=30,
            )

        def noted():
            screen.rest(0.4)
            process([PROGRAM, "note", "--session", "s00000", "more"], home, project)()
            return screen.until(f"/{1000 + next(added)}", time.perf_counter())

        added = itertools.count(1)
        compare("A note's exit to the screen (goal: under 100 MB)", noted, goal=100)


def pickers(folder, options):
    inputs.history(few := folder / "few", 10, 60_000, 1)
    inputs.history(many := folder / "many", 10_000, 60_000, 1)
    small, large = (first_rows([PROGRAM], home, home / "p0", "Instruction 0") for home in (few, many))
    theirs = (
        first_rows([options.peers / "claude-code-log", "--tui"], few, few / "p0", "Instruction")
        if options.peers
        else None
    )
    compare("First rows, 10 chats", small, theirs, "`claude-code-log --tui`", goal=0.5, rounds=7)
    process([PROGRAM, "search", "--all", "x"], many)()
    compare("First rows, 10,000 chats", large, small, "10 chats", goal=1.1, rounds=7)
    with Screen([PROGRAM], many, many / "p0") as screen:
        screen.rest(3)
        screen.press("/", "end the search")
        screen.rest(2)
        for label, query, expected in (("common", "e", "Instruction"), ("absent", "§", "Nothing matches")):

            def typed(query=query, expected=expected):
                sample = screen.press(query, "Matches" if expected == "Instruction" else expected, 0.5)
                screen.press("\x7f", "No board")
                return sample

            compare(f"Search key, {label} text, 10,000 chats", typed, goal=50, rounds=9)
