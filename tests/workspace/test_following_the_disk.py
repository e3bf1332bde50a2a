import pytest

from support.screen import story, workspace

NEVER = 3600


@pytest.fixture
def no_polling(monkeypatch):
    """Leaves the watcher as the only way for a change to reach the screen."""
    monkeypatch.setattr("holdover.app.app._POLL", NEVER)
    monkeypatch.setattr("holdover.app.app._RECORDS_POLL", NEVER)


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
    monkeypatch.setattr("holdover.app.watcher.Watcher.on_any_event", lambda *_: None)
    holdover.notes("s1", "one")
    async with workspace() as person:
        await person.sees("next session ≈")
        await person.pilot.pause(0.5)
        holdover.notes("s1", "too late")
        assert "too late" not in person.screen()
        await person.press("k enter")
        await person.sees("✓ 1 kept")
    assert [row["group"] for row in holdover.json("list")] == ["To triage"]
