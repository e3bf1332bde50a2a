import random
from pathlib import Path

import pytest
from textual import events

from holdover.app import keys
from holdover.flows.demo.projects import samples
from support.clients import Chat
from support.commands import THOROUGH
from support.samples import DRIFTED, PLAN, WORK, draft
from support.screen import story, workspace


@story
async def test_a_dead_chat_is_briefed_and_made_a_board_or_dismissed(holdover, repo):
    Chat(repo).user("Nothing much").reply("Fine").save()
    (dead := Chat(repo).user("Start").reply("ok").user("Move the form").outage()).save()
    async with workspace() as person:
        await person.sees("How it ended: it died", "board")
        await person.press("down x")
        await person.sees("Dealt with")
        await person.press("b")
        await person.sees("next: Move the form", "board")
    assert [(row["session"], row["group"]) for row in holdover.json("list")] == [(dead.session, "To triage")]


@story
async def test_a_first_launch_lists_every_project_s_chats(repo, home, monkeypatch):
    Chat(repo).user("In the repository").save()
    monkeypatch.chdir(home)
    async with workspace() as person:
        await person.sees("In the repository", "sessions")


@story
async def test_search_filters_as_you_type(holdover, repo):
    holdover.notes("s1", "First board", "a dark lamp")
    holdover.notes("s2", "Second board")
    Chat(repo).user("A chat").reply("the lamp is lit").save()
    async with workspace() as person:
        await person.press("slash l a m p")
        await person.sees("the lamp is lit", "sessions")
        assert "a dark lamp" in person.pane("sessions")
        assert "Second board" not in person.pane("sessions")
        await person.press("escape")
        await person.sees("Second board", "sessions")


@story
async def test_items_are_closed_edited_and_removed_in_the_handoff(holdover, repo):
    (handoff := repo / "HandOver.md").write_text(WORK)
    async with workspace() as person:
        await person.press("3 x home x home x")
        await person.sees("not something that closes")
        await person.press("e ! enter down x d up enter x C e n t s enter down down down x")
        await person.type("SQLite")
        await person.press("enter")
    text = handoff.read_text()
    assert not any(f"## {title}" in text for title in ("Next task", "Blocker", "Key files", "Open questions"))
    for part in (
        "- It builds.!",
        "cents. (superseded)",
        "- Cents",
        "ship with? → SQLite",
        "Confirmed: the nightly",
        "manual · Move the report",
    ):
        assert part in text


@story
async def test_a_secret_typed_into_a_handoff_item_is_masked_aloud(holdover, repo):
    (handoff := repo / "HandOver.md").write_text("## Traps\n\n- Set DB_PASS=\n")
    async with workspace() as person:
        await person.press("3 home e")
        await person.type("hunter22")
        await person.press("enter")
        await person.sees("1 secret was stored as")
    assert "- Set DB_PASS=[masked]" in handoff.read_text()


@story
async def test_a_heading_placed_in_conform_is_remembered_when_the_preview_is_declined(holdover, repo):
    text = "# Pottery\n\n## On the wheel\n\n- Throw six mugs\n"
    (handoff := repo / "HandOver.md").write_text(text)
    async with workspace() as person:
        await person.press("C")
        await person.sees("“On the wheel” belong")
        await person.press("n")
        await person.sees("“On the wheel” → Next task")
        await person.press("escape")
    assert handoff.read_text() == text
    assert "Next task: Throw six mugs" in holdover("brief")


@story
async def test_conform_asks_once_for_each_strange_heading(holdover, repo):
    (handoff := repo / "HandOver.md").write_text(DRIFTED + "\n## Lore\n\n- Old tales.\n")
    async with workspace() as person:
        await person.sees("“Next task” is required", "handoff")
        await person.press("C")
        await person.sees("“Architecture” belong")
        await person.press("k t")
        await person.sees("“Gotchas” → Traps")
        assert handoff.read_text().startswith(DRIFTED)
        await person.press("enter C")
        await person.sees("conforms already")
    assert handoff.read_text().index("Old tales") < handoff.read_text().index("## Done")
    assert "invented-heading" not in holdover.attempt("check").out


@story
async def test_a_fold_past_the_limit_offers_to_prune(holdover, repo):
    (handoff := repo / "HandOver.md").write_text(
        WORK + "".join(f"- 2026-01-{n:02} · m · Work\n" + "  - detail\n" * 5 for n in range(20, 0, -1))
    )
    holdover.notes("s1", "trap: one more")
    async with workspace() as person:
        await person.press("f enter")
        await person.sees("Prune it?")
        await person.press("enter")
    assert handoff.read_text().count("detail") == 5


@story
async def test_the_projects_screen_opens_one_that_waits(holdover, repo):
    (repo / "HandOver.md").write_text(WORK)
    holdover("note", "-p", "novel", "the lamp")
    async with workspace() as person:
        await person.press("p")
        await person.sees("Move the report to the new exporter")
        await person.sees("1 to triage")
        await person.press("enter")
        await person.sees("the lamp", "board")


@story
async def test_claims_and_blocks_are_shown_and_released(holdover, repo):
    (repo / "Blocks.md").write_text(PLAN)
    holdover("save", "--session", "s1", stdin=draft("Ship it", "## Rules\n\n- Ask first.\n"))
    holdover("load", "--session", "s2")
    holdover("block", "next", "--session", "s2")
    holdover.notes("s2", "working")
    async with workspace() as person:
        await person.sees("Held by session s2", "board")
        await person.press("w")
        await person.sees("Chain: Ship it › this Carries the rule: Ask first.", "board")
        await person.press("w o r")
        assert len(holdover.json("load", "--list")) == 1
        await person.press("o x B a y")
        await person.sees("Move the last callers: 1 left")
        await person.sees("held by s2")
        await person.press("r")
    assert holdover.json("load", "--list") == []
    assert holdover.json("block", "list")[0]["state"] == "open"


@pytest.mark.parametrize("seed", range(30 if THOROUGH else 3))
@story
async def test_no_run_of_keys_crashes_the_demo_or_reaches_the_real_home(home, seed):
    dice = random.Random(seed)
    choices = [
        key.default.split(",")[0] for key in keys.KEYS.values() if key.id not in ("quit", "editor", "resume")
    ]
    choices += ["escape", "escape", "escape", "enter"]
    with samples() as place:
        async with workspace(dice.choice([(140, 40), (80, 24)]), place=place) as person:
            await person.press(" ".join(dice.choices(choices, k=70)))
            assert person.app.is_running
    assert list(home.iterdir()) == []


@story
async def test_a_note_goes_to_the_project_that_was_switched_to(holdover):
    holdover("note", "-p", "first", "waiting")
    async with workspace(project="first") as person:
        await person.press("p n n e w enter n h i escape n enter")
        assert "waiting" not in person.screen()
    assert [(Path(row["project"]).name, row["title"]) for row in holdover.json("list", "--all")] == [
        ("first", "waiting"),
        ("new", "hi"),
    ]


@story
async def test_an_idle_project_points_to_those_that_wait(holdover):
    holdover("note", "-p", "novel", "waiting")
    async with workspace() as person:
        await person.sees("Boards wait in novel", "sessions")


@pytest.mark.parametrize("seed", range(30 if THOROUGH else 2))
@story
async def test_bursts_clicks_and_resizes_never_leave_the_keys_with_nowhere_to_go(seed):
    dice = random.Random(seed)
    names = [
        key.default.split(",")[0] for key in keys.KEYS.values() if key.id not in ("quit", "editor", "resume")
    ]
    with samples() as place:
        async with workspace(place=place) as person:
            app = person.app
            for _ in range(8):
                for name in dice.choices([*names, *["escape", "enter"] * 4], k=12):
                    app.post_message(events.Key(name, name if len(name) == 1 else None))
                await person.press("")
                await person.pilot.click(
                    offset=(dice.randrange(app.size.width), dice.randrange(app.size.height - 2))
                )
                await person.pilot.resize_terminal(*dice.choice([(140, 40), (80, 24), (50, 12)]))
                await person.press("")
                assert app.focused is not None
                assert app.focused.display
