import pytest
from textual import events

from holdover.app.app import Holdover
from holdover.core.place import locate
from support.screen import Person, story, workspace

NEVER = 3600


@pytest.fixture
def no_polling(monkeypatch):
    """Leaves the watcher as the only way for a change to reach the screen."""
    monkeypatch.setattr("holdover.app.state.disk_sync.POLL_SECONDS", NEVER)
    monkeypatch.setattr("holdover.app.state.list_sync.RECORDS_POLL_SECONDS", NEVER)


@story
async def test_the_watcher_brings_a_note_with_no_poll(holdover, no_polling):
    holdover.notes("s1", "one")
    async with workspace() as person:
        await person.sees("next session ≈")
        await person.pilot.pause(0.5)
        holdover.notes("s1", "arrived later")
        await person.sees("arrived later", "board")


@story
async def test_an_entry_that_was_never_shown_goes_on_waiting(holdover, no_polling, monkeypatch):
    monkeypatch.setattr("holdover.app.state.watcher.Watcher.on_any_event", lambda *_: None)
    holdover.notes("s1", "one")
    async with workspace() as person:
        await person.sees("next session ≈")
        await person.pilot.pause(0.5)
        holdover.notes("s1", "too late")
        assert "too late" not in person.screen()
        await person.press("k enter")
        await person.sees("✓ 1 kept")
    assert [row["group"] for row in holdover.json("list")] == ["To triage"]


@pytest.mark.parametrize("is_noticed", [True, False])
@story
async def test_a_staged_rewording_outlives_a_change_to_its_entry(
    holdover, no_polling, monkeypatch, is_noticed
):
    if not is_noticed:
        monkeypatch.setattr("holdover.app.state.watcher.Watcher.on_any_event", lambda *_: None)
    board = holdover.notes("s1", "trap: one")
    async with workspace() as person:
        await person.press("e ! enter")
        await person.pilot.pause(0.3)
        board.write_text(board.read_text().replace(" one", " changed"))
        if not is_noticed:
            await person.press("enter")
        await person.sees("Your wording is added")
    entries = holdover.json("show", "s1")["entries"]
    assert [(entry["kind"], entry["text"]) for entry in entries] == [("trap", "changed"), ("trap", "one!")]


@story
async def test_the_watcher_starts_though_a_prompt_opens_before_the_first_paint(holdover, no_polling):
    holdover.notes("s1", "one")
    app = Holdover(locate())
    app.key_order.waiting.put_nowait(events.Key("e", "e"))
    async with app.run_test(size=(140, 40)) as pilot:
        person = Person(pilot)
        await person.sees("leave for later")
        await person.until(lambda: app.sync.watcher)
        holdover.notes("s1", "arrived later")
        await person.until(lambda: len(app.state.opened.entries) == 2)
