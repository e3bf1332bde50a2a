import asyncio
from datetime import UTC, datetime, timedelta

import pytest

from support.clients import Chat
from support.screen import story, workspace

OFTEN, TWICE = "Never add comments to the code.", "Always run the tests before you commit."


@pytest.fixture
def history(repo):
    for number in range(4):
        chat = Chat(repo, f"c{number}", datetime.now(UTC) - timedelta(days=20 - number))
        chat.user(f"Fix bug {number}").reply("Fixed.").user(OFTEN).reply("Sorry.")
        if number < 2:
            chat.user(TWICE).reply("I will.")
        chat.save()


async def nothing_is_offered(person):
    await person.sees("Fix bug 0")
    await asyncio.sleep(0.3)
    await person.until(lambda: "first offer" not in person.app.sync.inspector.offers.jobs.running)
    await person.pilot.pause()
    assert person.app.screen is person.app.workspace
    assert not person.app.state.first_offer


@story
async def test_a_first_launch_offers_repeated_rules_to_fold_in_one_sitting(holdover, history):
    async with workspace() as person:
        await person.sees("said in 4 chats")
        assert "said in 2 chats" in person.screen()
        await person.press("a f enter")
        await person.sees("1 folded, 1 proposal passed over")
    assert holdover("brief").count(OFTEN) == 1
    assert TWICE not in holdover("brief", "--full")


@pytest.mark.parametrize("declining", ["escape", "enter"])
@story
async def test_declining_is_remembered_and_a_key_still_shows_them(holdover, history, repo, clock, declining):
    async with workspace() as person:
        await person.sees("said in 4 chats")
        await person.press(declining)
    assert not (repo / "HandOver.md").exists()
    clock(48)
    async with workspace() as person:
        await nothing_is_offered(person)
        await person.press("H")
        await person.sees("said in 4 chats")


@story
async def test_a_project_with_a_handoff_is_left_in_peace(history, repo):
    (repo / "HandOver.md").write_text("## State\n\n- It builds.\n")
    async with workspace() as person:
        await nothing_is_offered(person)


@story
async def test_it_does_not_open_over_a_board_that_waits(holdover, history):
    holdover.notes("s1", "one")
    async with workspace() as person:
        await person.sees("You keep repeating 2 rules")
        assert person.app.screen is person.app.workspace


@story
async def test_a_chat_s_screens_have_no_words_of_work(holdover, home):
    Chat(home, "c1").user("Hello").write("poem.md", "A poem").reply("Done.").save()
    holdover.notes("s1", "done: The poem is finished.")
    shown = []
    async with workspace((140, 100)) as person:
        for keys in ("v", "F", "s", "escape question_mark", "end", "escape 3", "1 down"):
            await person.press(keys)
            shown.append(person.screen())
        await person.sees("How it ended")
        shown += [
            person.screen(),
            *(command.title for command in person.app.get_system_commands(person.app.screen)),
        ]
    for word in ("unverified", "uncommitted", "next task", "blocks", "no proof"):
        assert word not in " ".join(shown).lower()
