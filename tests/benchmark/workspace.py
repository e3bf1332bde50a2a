"""The workspace on a pseudo-terminal: its first rows, and the time from a key to its paint."""

import itertools
import time

from benchmark import inputs
from benchmark.timing import CLEAR_THE_BOX, FRAME, Screen, compare, first_rows, process
from support.clients import Chat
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
                goal=FRAME,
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
        screen.press("/", "end the search", pause=5)
        screen.rest(3)

        def searched(word):
            sample = screen.press(_pasted(word), "Matches", pause=0.5)
            screen.press(CLEAR_THE_BOX, "Sessions")
            return sample

        def echoed():
            screen.press(_pasted("Instruction"), "nstruction", pause=1)
            sample = screen.press("ж", "ж", pause=0.02)
            screen.press(CLEAR_THE_BOX, "Search boards")
            return sample

        compare("A key shows during a search, 10,000 chats", echoed, goal=50, rounds=9)
        compare("Matches for a rare word, 10,000 chats", lambda: searched("timeline"), rounds=9)
        compare("Matches for a word in every chat", lambda: searched("Instruction"), rounds=5)


def _pasted(text):
    """It arrives as one event, and so starts one search."""
    return f"\x1b[200~{text}\x1b[201~"


def reader(folder, options):
    project = inputs.repository(folder)
    chat = Chat(project)
    for number in range(5000):
        chat.user(f"Turn{number:04} {inputs.words(15)}").reply(inputs.words(60))
    chat.reply("Finis").save(home=folder)

    def opened():
        with Screen([PROGRAM], folder, project) as screen:
            screen.until("Turn0000", screen.started)
            return screen.press("l", "lift onto", pause=2)

    compare("The reader opens, 10,000 turns", opened, rounds=3)
