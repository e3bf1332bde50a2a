import threading
from datetime import UTC, datetime, timedelta

import pytest
from textual import events

from holdover.app.state import offered
from holdover.problems import Problem
from support.clients import Chat
from support.screen import story, workspace

RULE = "Never use semicolons in dialogue."
SECOND = "Always write the dates in full."
TOKEN = "ghp_" + "a1B2c3D4e5" * 4


def a_chat(folder, session="c1", rule=RULE):
    chat = Chat(folder, session, datetime.now(UTC) - timedelta(hours=2))
    chat.user("Hello").reply("Here is a first draft; I hope that it suits.")
    chat.user(rule).reply("Sorry, you are right.").user(SECOND).reply("I will.")
    return chat.user("thanks, goodnight").reply("Goodnight.")


async def at_the_proposals(person):
    await person.sees("Proposed from the chat")
    await person.press("2")


@story
async def test_a_chat_with_no_board_is_triaged_from_its_proposals_in_one_undo_step(holdover, home):
    a_chat(home).save()
    async with workspace() as person:
        await at_the_proposals(person)
        await person.sees("I hope that it suits", "exchange")
        await person.press("f")
        await person.sees(f"+ {RULE}", "handoff")
        await person.until(lambda: person.app.state.alike)
        assert person.app.state.notice.text == ""
        assert RULE not in holdover("brief")
        await person.press("enter")
        await person.sees("1 folded")
        assert RULE in holdover("brief")
        assert SECOND not in holdover("brief", "--full")
        assert holdover.json("propose", "c1") == []
        await person.press("u")
        await person.sees("Proposed from the chat")
    assert RULE not in holdover("brief")
    assert RULE in [each["text"] for each in holdover.json("propose", "c1")]


@pytest.mark.parametrize("pressed", ["a", "K", "D", "end a"])
@story
async def test_no_key_for_the_rest_takes_a_proposal(holdover, home, pressed):
    a_chat(home).save()
    holdover.notes("c1", "Tea break.")
    async with workspace() as person:
        await at_the_proposals(person)
        await person.press(f"{pressed} enter")
        await person.sees("passed over")
    assert holdover.texts("c1") == ([] if pressed == "D" else ["Tea break."])
    assert "semicolons" not in holdover("brief", "--full")


@story
async def test_one_is_reworded_and_kept_and_another_is_turned_down_for_good(holdover, home):
    a_chat(home).save()
    async with workspace() as person:
        await at_the_proposals(person)
        await person.press("e backspace ! enter down d enter")
        await person.sees("1 kept, 1 turned down")
    assert holdover.texts("c1") == [RULE[:-1] + "!"]
    a_chat(home, "c2").save()
    assert not {RULE, SECOND} & {each["text"] for each in holdover.json("propose", "c2")}


@story
async def test_the_board_is_usable_before_they_arrive_and_nothing_moves(holdover, home, monkeypatch):
    a_chat(home).save()
    holdover.notes("c1", "one", "two")
    may_finish, read = threading.Event(), offered.read
    monkeypatch.setattr(offered, "read", lambda *given: may_finish.wait(30) and read(*given))
    async with workspace() as person:
        await person.press("d k")
        await person.sees("triage 2/2")
        before = person.find("two"), person.app.workspace.panes.board.current
        may_finish.set()
        await person.sees("Proposed from the chat")
        assert (person.find("two"), person.app.workspace.panes.board.current) == before


@story
async def test_proposals_that_were_never_shown_are_not_passed_over(holdover, home, monkeypatch):
    a_chat(home).save()
    holdover.notes("c1", "one")
    monkeypatch.setattr(offered, "is_wanted", lambda opened: False)
    async with workspace() as person:
        await person.press("enter")
    assert RULE in [each["text"] for each in holdover.json("propose", "c1")]


@story
async def test_a_staged_proposal_survives_a_lift_that_makes_the_board(holdover, home):
    a_chat(home).save()
    async with workspace() as person:
        await at_the_proposals(person)
        await person.press("f l")
        await person.sees("lift onto the board")
        assert person.app.screen.list.sentence == SECOND
        await person.press("home k u k escape enter")
        await person.sees("1 kept, 1 folded")
    assert holdover.texts("c1") == ["Hello"]


@story
async def test_secrets_are_masked_in_a_proposal_and_around_it(holdover, home):
    a_chat(home, rule=f"Always use the token {TOKEN} for releases. The old one was {TOKEN}x.").save()
    async with workspace() as person:
        await at_the_proposals(person)
        await person.sees("The old one was [masked]", "exchange")
        assert "ghp_" not in person.screen()


@pytest.mark.parametrize(("fault", "line"), [("swept", "record is gone"), ("damaged", "record is damaged")])
@story
async def test_a_swept_or_damaged_record_gives_a_line_and_triage_goes_on(holdover, home, client, fault, line):
    writer, chat = client("c1"), a_chat(home)
    holdover("note", "one", env=writer.env)
    writer.kill()
    if fault == "damaged":
        chat.save(b"{broken\n" + chat.data())
    async with workspace() as person:
        await person.sees(line, "board")
        await person.press("k enter")
        await person.sees("1 kept")


@story
async def test_a_record_that_is_swept_while_it_is_listed_is_named(home):
    path = Chat(home, "c0").user("An older chat").reply("Yes.").save()
    a_chat(home).save()
    async with workspace() as person:
        await person.until(lambda: len(person.app.state.listing.rows) == 2)
        await person.sees("How it ended")
        path.unlink()
        await person.press("down")
        await person.sees("record is gone", "board")


@story
async def test_a_chat_that_ended_with_no_notes_waits_in_the_queue(holdover, home, client):
    writer = client("c1")
    writer.start()
    a_chat(home).save()
    writer.hook("SessionEnd")
    writer.kill()
    async with workspace() as person:
        await person.sees("To triage")
        await person.sees("turn down")


@story
async def test_a_pasted_conversation_gives_proposals_and_no_entries(holdover):
    pasted = f"You said:\nHello\nChatGPT said:\nA draft.\nYou said:\n{RULE}\nChatGPT said:\nSorry."
    async with workspace() as person:
        person.app.post_message(events.Paste(pasted))
        await person.sees("leave for later")
        await person.press("enter")
        await person.sees("Proposed from the chat")
        await person.press("f enter")
    assert RULE in holdover("brief")
    assert "A draft" not in holdover("brief", "--full")


@story
async def test_a_secret_in_a_paste_is_masked_before_it_is_shown(holdover):
    async with workspace() as person:
        person.app.post_message(events.Paste(f"- Maren keeps the lamp.\n- Her key is {TOKEN}"))
        await person.sees("Her key is [masked]")
        assert TOKEN not in person.screen()
        await person.press("enter")
        await person.sees("1 secret was stored")


@story
async def test_a_record_is_never_opened_as_a_board(repo):
    record = a_chat(repo, rule=f"Always use {TOKEN}.").save()
    async with workspace() as person:
        await person.sees("Proposed from the chat")
        person.app.sync.open_path(str(record))
        assert not any(row.board for row in person.app.state.listing.rows)
        with pytest.raises(Problem, match="not a Markdown file"):
            person.app.state.place.open(str(record))
