import pytest

from support.commands import markdown
from support.samples import gardened_chat
from support.screen import story, workspace


@pytest.fixture
def handoff(holdover, home, monkeypatch, clock):
    return gardened_chat(holdover, home, monkeypatch, clock)


@story
async def test_changes_are_staged_taken_back_and_applied_as_one(holdover, home, handoff):
    before = markdown(home)
    async with workspace() as person:
        await person.press("3 d s a d u b")
        await person.sees("3 staged")
        await person.press("u U")
        assert markdown(home) == before
        await person.press("enter")
        await person.sees("1 removed, 1 moved, 1 sent back")
        assert "## About us\n\n- Dentist tomorrow\n" not in handoff.read_text()
        assert "roof sound" not in handoff.read_text()
        assert "## About us\n\n- Ida and Jo are not speaking\n" in handoff.read_text()
        assert holdover.texts("winter") == ["Dentist tomorrow", "Tea is at four"]
        await person.press("u")
    assert markdown(home) == before


@story
async def test_a_range_is_selected_and_merged(handoff):
    async with workspace() as person:
        await person.press("3 end up up space down S")
        await person.sees("3 selected")
        await person.press("m ! enter enter")
        await person.sees("3 merged")
    assert handoff.read_text().endswith(
        "- Dentist tomorrow\n- Ida keeps bees; The roofer says that the roof is sound; Ida's keeping bees!\n"
    )


@story
async def test_one_key_replaces_what_a_fold_is_most_like(holdover, handoff):
    holdover.notes("today", "Ida and Jo made up", "Tea is at five now", "Snow")
    async with workspace() as person:
        await person.press("f")
        await person.sees("i replaces “Ida and Jo are not speaking”", "board")
        await person.press("i f i")
        await person.sees("instead of Tea is at four (kept)", "board")
        await person.sees("− Ida and Jo are not speaking", "handoff")
        await person.press("f i")
        await person.sees("Nothing that is kept or folded is like that entry.")
        await person.press("enter")
    assert "not speaking" not in handoff.read_text()
    assert "- Ida and Jo made up\n- Tea is at five now\n" in handoff.read_text()
    assert holdover.texts("winter") == []


@story
async def test_prune_lists_for_a_chat_and_the_person_judges(home, handoff):
    before = markdown(home)
    async with workspace((80, 24)) as person:
        await person.press("P")
        await person.sees("Said again later")
        assert "Sessions" not in person.screen()
        assert markdown(home) == before
        await person.press("a d end m ! enter")
        await person.sees("Ida keeps bees; Ida's keeping bees!")
        await person.press("enter")
        await person.sees("1 removed, 2 merged")
        await person.until(lambda: "Dentist" not in person.screen())
        await person.press("enter")
        await person.sees("Nothing is staged.")
        await person.press("escape")
        await person.sees("Worth remembering")
    assert "Dentist" not in handoff.read_text()
    assert handoff.read_text().count("bees") == handoff.read_text().count("!") + 1 == 2


@story
async def test_an_item_leads_to_its_session(handoff):
    async with workspace() as person:
        await person.press("3 W")
        await person.sees("g source")
        await person.press("g")
        await person.sees("Tea is at four")
        await person.press("escape")
        await person.sees("g source")


@story
async def test_an_edit_on_disk_drops_its_change_and_keeps_typed_words(holdover, handoff):
    async with workspace() as person:
        await person.press("3 d space space m ! enter")
        handoff.write_text(handoff.read_text().replace("Dentist", "Doctor"))
        await person.sees("2 items changed on disk")
        await person.sees("1 staged")
        await person.press("q")
        await person.sees("staged and not applied")
    assert "Ida and Jo are not speaking; Dentist tomorrow!" in holdover("timeline")


def test_a_burst_of_keys_clears_a_section_in_a_real_terminal(home, handoff, terminal):
    before = markdown(home)
    terminal.start("holdover", 80, 24)
    terminal.wait_for("next session")
    terminal.keys("-l", "3Wjad\r")
    terminal.wait_for("5 removed")
    assert handoff.read_text() == "# evenings\n\n## Open threads\n\n- Is the roof sound?\n"
    terminal.keys("u")
    terminal.wait_for("Undid tidy")
    assert markdown(home) == before
