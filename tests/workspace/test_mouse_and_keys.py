import importlib
import inspect
import pkgutil

import pytest
from textual import events

from holdover import app
from holdover.app import keys
from support.commands import configure
from support.samples import PLAN, WORK
from support.screen import story, workspace
from support.snapshot import snapshot


def many_notes(holdover, number):
    board = holdover.notes("s1", "Entry0")
    board.write_text(
        board.read_text() + "".join(f"- Entry{n} {'word ' * (n % 40)}\n" for n in range(1, number))
    )


@story
async def test_the_scrollbar_drags_to_either_end_and_leaves_the_cursor(holdover):
    many_notes(holdover, 500)
    async with workspace() as person:
        board = person.app.workspace.panes.board
        await person.until(lambda: board.vertical_scrollbar.region.height)
        bar = board.vertical_scrollbar.region
        await person.drag((bar.x, bar.y), (bar.x, bar.bottom + 1))
        await person.sees("Entry499", "board")
        assert board.current.text == "Entry0"
        await person.drag((bar.x, bar.bottom - 1), (bar.x, 0))
        await person.sees("Entry1 word", "board")


@story
async def test_the_wheel_passes_every_entry(holdover):
    many_notes(holdover, 60)
    async with workspace((80, 24)) as person:
        board, seen = person.app.workspace.panes.board, set()
        for _ in range(200):
            seen.update(person.pane("board").split())
            if "Entry59" in seen:
                break
            board.post_message(events.MouseScrollDown(board, 5, 5, 0, 1, 0, False, False, False))
            await person.pilot.pause()
        assert {f"Entry{n}" for n in range(60)} <= seen


@story
async def test_dragged_text_is_copied_without_its_gutter_or_wrapping(holdover):
    words = "Start of 日本語 a long entry, " + "which goes on, " * 8 + "and stops"
    holdover.notes("s1", "first", f"{words} here", "last")
    async with workspace() as person:
        await person.sees("next session ≈")
        await person.drag(person.find("Start of"), person.find(" here"))
        await person.press("ctrl+c")
        assert person.app.clipboard.strip() == words
        assert person.app.is_running


@story
async def test_a_click_switches_tab_focuses_a_pane_and_presses_a_hint(holdover, repo):
    (repo / "HandOver.md").write_text(WORK)
    holdover.notes("s1", "one", "two")
    async with workspace() as person:
        await person.click("d discard")
        await person.sees("triage 1/2")
        await person.click("It builds.")
        await person.sees("d remove")
        await person.click("Next session ─")
        await person.sees("characters")
        await person.click("Handoff ·")
        await person.sees("Key files", "handoff")


@pytest.mark.parametrize(
    ("settings", "pressed"),
    [("", "j j up"), ('down = "h"\nup = "k"\nkeep = "i"', "h h k j down"), ('note = "j"', "down j escape")],
)
@story
async def test_movement_keys_are_remapped(holdover, home, settings, pressed):
    configure(home, f"[keys]\n{settings}\n")
    holdover.notes("s1", "one", "two", "three", "four")
    async with workspace() as person:
        await person.press(pressed + " d enter")
    assert holdover.texts("s1") == ["one", "three", "four"]


@story
async def test_every_hint_names_the_key_as_it_is_mapped(holdover, home):
    configure(home, '[keys]\nnote = "N"\nprojects = "ctrl+o"\ncopy = "g"\nfold = "m"\n')
    async with workspace() as person:
        for hint in ("N adds a note", "ctrl+o opens another", "g copies the brief", "m folds an", "N note"):
            await person.sees(hint)


def test_every_listed_key_is_bound_to_an_action_that_exists():
    bound = set()
    for module in pkgutil.walk_packages(app.__path__, f"{app.__name__}."):
        for _, node in inspect.getmembers(importlib.import_module(module.name), inspect.isclass):
            for binding in vars(node).get("BINDINGS", ()):
                if getattr(binding, "id", None) in keys.KEYS:
                    assert hasattr(node, f"action_{binding.action.partition('(')[0]}")
                    bound.add(binding.id)
    assert bound == set(keys.KEYS)


@story
async def test_a_burst_keeps_its_order_through_search_panes_and_prompts(holdover):
    holdover.notes("s1", "one", "two")
    async with workspace() as person:
        for key in ["slash", *"kdd", "escape", *"2jekd", "enter", "enter"]:
            person.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await person.sees("2 kept")
    assert holdover.texts("s1") == ["one", "twokd"]


@story
async def test_the_blocks_screen_keeps_its_place_after_each_key(holdover, repo):
    (repo / "Blocks.md").write_text(PLAN)
    async with workspace() as person:
        await person.press("B down t")
        assert [block["state"] for block in holdover.json("block", "list")] == ["open", "held"]
        await person.press("a y r s s")
        await person.sees("nothing left to sign off")
        assert "▌○ Read the report" in person.screen()
    assert [block["state"] for block in holdover.json("block", "list")] == ["open", "open"]


@pytest.mark.parametrize(("written", "typed"), [("cafe\u0301", "café"), ("café", "cafe\u0301")])
@story
async def test_a_match_is_marked_however_its_accent_is_spelled(holdover, written, typed):
    holdover.notes("s1", f"The {written} is shut")
    async with workspace() as person:
        await person.press("slash")
        person.app.post_message(events.Paste(typed))
        await person.sees("Matches")
        strips = person.app.screen._compositor.render_strips()
        assert [part.text for strip in strips for part in strip if part.style and part.style.underline] == [
            "café"
        ]


@story
async def test_a_resolved_entry_that_names_no_item_offers_the_closest(holdover, repo):
    (handoff := repo / "HandOver.md").write_text(WORK)
    holdover.notes("s1", "resolved: the database is SQLite")
    async with workspace() as person:
        await person.press("f")
        await person.sees("Which item does it close?")
        await person.press("1 enter")
    assert "ship with? → " in handoff.read_text()


@story
async def test_a_change_of_theme_leaves_nothing_in_the_old_colours(holdover, repo):
    holdover.notes("s1", "trap: The lamp smokes.", "Tea break.")
    looks = []
    for _ in ("switched", "started so"):
        async with workspace() as person:
            await person.sees("next session ≈")
            await person.press("f tab")
            await person.sees("staged: +1")
            person.app.theme = "holdover-light"
            await person.waits_for_the_workers()
            looks.append(snapshot(person.app))
    assert looks[0] == looks[1]
