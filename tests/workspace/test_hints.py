"""The hint bar, at 60 columns, on the demo's projects."""

from contextlib import asynccontextmanager

import pytest

from holdover.app import keys
from holdover.app.lines import Ink
from holdover.flows.demo.projects import samples
from support.commands import configure
from support.screen import story, workspace

NARROW = (60, 24)
# The keys that lead to each state, and the hints that what is under the cursor then needs.
STATES = {
    "": ("k keep", "f fold", "d discard", "⏎ apply"),
    "K": ("⏎ apply",),
    "s": ("⏎ choose",),
    "1": ("⏎ open",),
    "1 down": ("⏎ open",),
    "1 end": ("l read",),
    "1 end 2": ("k keep", "f fold", "d turn down", "⏎ apply"),
    "1 end 2 k 1": ("⏎ open",),
    "1 end 2 enter . end": (),
    "3": ("d remove",),
    "3 down down down d": ("d remove", "x close", "⏎ apply"),
    "3 space space": ("d remove", "s move", "m merge"),
    "3 t": ("y copy",),
    "P end": ("d remove", "m merge"),
    "T": ("f fold",),
    "T end": (),
    "V f d": ("k keep", "f fold", "d discard", "⏎ apply"),
    "V D": ("⏎ apply",),
    "a enter enter": ("k keep", "f fold", "d discard", "⏎ apply"),
    "l": ("k lift",),
    "l k": (),
    "H": (),
    "z": ("⏎ restore",),
    "p": ("⏎ open",),
    "p down enter down": ("k keep", "f fold", "d discard"),
    "p down enter 3": ("x close",),
    "p down enter B": ("s sign off", "t take", "a approve"),
    "p down enter B t": ("r release",),
    "p down enter B a y down": ("t take",),
}
# These do the same everywhere, so each is pressed in a few states only.
STEADY = (
    keys.HELP,
    keys.NOTE,
    keys.PROJECTS,
    keys.COPY,
    keys.TIMELINE,
    keys.REVIEW,
    keys.SEARCH,
    keys.WIDEN,
    keys.OTHER_TAB,
    keys.DEALT_WITH,
    keys.ESCAPE,
)
# Quitting would end the test, and resuming would start a client.
NEVER_PRESSED = (keys.QUIT, keys.RESUME)


@asynccontextmanager
async def arrived(path):
    with samples() as place:
        async with workspace(NARROW, place=place) as person:
            await person.until(lambda: person.app.state.chats)
            await person.waits_for_the_workers()
            for key in path.split():
                await person.press(key)
                await person.waits_for_the_workers()
            yield person


def hint_line(person):
    bar = person.app.screen.hint_bar
    assert bar.size.height == 1, person.screen()
    return bar.render_line(0).text


async def check_that_it_acts(path, key):
    async with arrived(path) as person:
        before = person.screen()
        await person.press(person.app.state.keymap.names(key)[0])
        await person.waits_for_the_workers()
        await person.until(lambda: person.screen() != before or key in (keys.LEFT, keys.DEALT_WITH))
        assert person.app.state.notice.ink != Ink.ERROR, (key, person.app.state.notice)


@pytest.mark.parametrize("path", STATES)
@story
async def test_the_bar_has_what_the_cursor_needs_and_no_key_that_refuses(path):
    async with arrived(path) as person:
        await person.until(lambda: all(needed in hint_line(person) for needed in (*STATES[path], "? help")))
        hinted = [hint.key for hint in person.app.screen.hint_bar.hints]
    for key in hinted:
        if key in NEVER_PRESSED or (key in STEADY and path not in ("1", "3", "T")):
            continue
        await check_that_it_acts(path, key)


@story
async def test_a_pair_of_keys_is_named_as_it_is_mapped(holdover, home):
    configure(home, '[keys]\nleft = "h"\nright = "ctrl+l"\n')
    holdover.notes("s1", "one")
    async with workspace() as person:
        await person.press("T")
        await person.sees("h ctrl+l month")


@pytest.mark.parametrize(
    ("path", "own"),
    [
        ("", "keep the rest"),
        ("1", "dismiss"),
        ("3", "merge the selected"),
        ("T", "restore"),
        ("V", "as it will be"),
    ],
)
@story
async def test_help_shows_this_screen_s_keys_whole_at_80_by_24_and_then_all(holdover, repo, path, own):
    (repo / "HandOver.md").write_text("# ledger\n\n## Next task\n\nShip it.\n\n## State\n\n- It builds.\n")
    holdover.notes("s1", "one")
    async with workspace((80, 24)) as person:
        await person.press(f"{path} question_mark")
        await person.sees(own)
        assert not person.app.screen.list.show_vertical_scrollbar
        await person.press("question_mark end")
        await person.sees("To the last row")


@story
async def test_while_a_merge_is_unsettled_the_bar_offers_that_and_no_fold(holdover, repo):
    (repo / "HandOver.md").write_text("## Traps\n\n<<<<<<< HEAD\n- ours\n=======\n- theirs\n>>>>>>> main\n")
    holdover.notes("s1", "trap: one")
    async with workspace(NARROW) as person:
        for pane in "23":
            await person.press(pane)
            await person.sees("C settle")
            assert "f fold" not in hint_line(person)
            assert "d remove" not in hint_line(person)


@story
async def test_an_action_whose_key_was_given_away_is_not_offered(home):
    configure(home, '[keys]\nfold = "n"\n')
    async with workspace() as person:
        await person.sees("/ search")
        assert "note" not in hint_line(person)
