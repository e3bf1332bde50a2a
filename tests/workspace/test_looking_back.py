import pytest

from holdover.app.app import Holdover
from holdover.core.place import locate
from holdover.flows.demo.projects import samples
from holdover.flows.looking_back import review
from support.screen import Person, story, workspace


def fates(holdover):
    return {entry["text"]: entry["fate"] for row in holdover.json("timeline") for entry in row["entries"]}


def evening(holdover, session, *texts):
    holdover.notes(session, *texts)
    holdover("triage", session, "--keep", "all")


@pytest.fixture
def past(holdover, repo, clock):
    holdover.notes("s1", "trap: The lamp smokes.", "Café at one.", "Ask Mira [/].")
    holdover("triage", "s1", "--fold", "1", "--discard", "2,3")
    clock(24 * 40)
    evening(holdover, "s2", "Buy wicks.", "decision: Whole cents.")
    clock(24 * 3)


@story
async def test_the_timeline_filters_as_you_type_and_restores_to_the_old_place(holdover, past):
    async with workspace() as person:
        await person.press("T")
        await person.sees("→ Traps")
        await person.press("slash c a f e")
        await person.sees("1 discarded")
        assert "wicks" not in person.screen()
        await person.press("enter r")
        await person.sees("1 waiting")
        await person.press("escape down r")
        await person.sees("2 waiting")
    assert holdover.texts("s1") == ["Café at one.", "Ask Mira [/]."]


@story
async def test_the_timeline_folds_after_all_and_takes_that_back(holdover, repo, past):
    async with workspace() as person:
        await person.press("T left down f")
        await person.sees("Fold into")
        await person.press("d")
        await person.sees("Folded into Decisions.")
        await person.press("u")
        assert fates(holdover)["Café at one."] == "discarded"
        await person.press("U")
        await person.sees("→ Decisions")
    assert "Café at one." in (repo / "HandOver.md").read_text()


@story
async def test_an_emptied_board_shows_what_it_held_until_that_is_forgotten(holdover, past):
    async with workspace() as person:
        await person.press("full_stop end")
        await person.sees("✗ Café at one.", "board")
        await person.sees("The lamp smokes.", "sessions")
        holdover("forget", "--yes")
        await person.press("up down")
        await person.sees("→ Traps", "board")
        assert "Café" not in person.screen()


@story
async def test_a_change_from_an_earlier_sitting_is_undone_only_on_a_yes(holdover, past):
    async with workspace() as person:
        await person.press("u u u")
        await person.sees("3d ago")
        await person.press("enter")
        assert fates(holdover)["Buy wicks."] == "kept"
        await person.press("u y")
        assert fates(holdover)["Buy wicks."] == "waiting"
        await person.press("U")
        assert fates(holdover)["Buy wicks."] == "kept"


@story
async def test_redo_gives_a_staged_verdict_back(holdover):
    holdover.notes("s1", "one", "two")
    async with workspace() as person:
        await person.press("d d u u U enter")
    assert holdover.texts("s1") == ["two"]


@story
async def test_review_follows_the_evenings_triage_and_leads_to_the_whole_list(holdover, past):
    holdover.notes("s3", "Tonight's note.")
    async with workspace() as person:
        await person.press("enter")
        await person.sees("Tonight · 0/2")
        await person.press("k V")
        await person.sees("All that is kept · 1/3")
        await person.press("f enter")
        await person.sees("Review: 1 kept, 1 folded.")
        assert {kept.entry.text: kept.rest.days for kept in review.backlog(locate())} == {
            "Buy wicks.": 4,
            "Tonight's note.": 2,
        }
        await person.press("u")
    assert fates(holdover)["Whole cents."] == "kept"


@story
async def test_verdicts_in_review_outlast_leaving_it_and_a_change_on_disk(holdover, past, store):
    (board,) = store.glob("*/*-s2.md")
    async with workspace() as person:
        await person.press("V e ! enter down d escape q")
        await person.sees("2 verdicts are staged")
        await person.press("n V")
        board.write_text(board.read_text().replace("Buy wicks", "Buy oil"))
        await person.sees("1 entry changed on disk")
        await person.press("enter")
    after = fates(holdover)
    assert (after["Buy wicks.!"], after["Buy oil."], after["Whole cents."]) == (
        "waiting",
        "waiting",
        "discarded",
    )


async def keys_to_keep_everything():
    async with workspace() as person:
        state, pressed = person.app.state, 0
        while state.waiting() or person.app.screen is not person.app.workspace:
            assert len(review.due_tonight(locate())) <= 5
            await person.press("enter")
            pressed += 1
        assert review.due_tonight(locate()) == []
        return pressed


@story
async def test_keeping_everything_takes_no_more_keys_on_day_60_than_on_day_6(holdover, clock):
    pressed = {}
    for day in range(1, 61):
        holdover.notes(f"s{day}", *(f"Note {number} of day {day}." for number in range(3)))
        if day in (6, 60):
            pressed[day] = await keys_to_keep_everything()
        else:
            holdover("triage", f"s{day}", "--keep", "all")
            review.apply(locate(), {}, [kept.key for kept in review.due_tonight(locate())])
        clock(24)
    assert pressed == {6: 2, 60: 2}
    assert len(review.backlog(locate())) == 180


@story
async def test_the_demo_has_a_past_that_leads_to_its_chats():
    with samples() as place:
        async with workspace(place=place) as person:
            await person.press("T slash s e a l enter")
            await person.sees("l read")
            await person.press("l")
            await person.sees("one omen already")
            await person.press("escape escape escape P")
            for title in ("The date has passed", "Seems answered", "Said again later"):
                await person.sees(title)


@pytest.mark.parametrize(("keys", "said"), [("d enter", ["1 kept, 1 discarded"]), ("escape", [])])
@story
async def test_after_a_launched_chat_the_workspace_leaves_once_review_is_over(holdover, past, keys, said):
    board = holdover.notes("s3", "Tonight's note.")
    app = Holdover(locate(), [str(board)], leave_when_done=True)
    async with app.run_test() as pilot:
        person = Person(pilot)
        await person.press("enter")
        await person.sees("Tonight · 0/2")
        await pilot.press(*keys.split())
        await person.until(lambda: app.return_value)
    triage, *rest = app.return_value
    assert triage.startswith("1 kept")
    assert rest == [f"Review: {summary}. `holdover undo` takes it back." for summary in said]


@pytest.mark.parametrize("key", ["T", "V"])
@story
async def test_an_open_timeline_or_review_follows_the_disk(holdover, past, key):
    async with workspace() as person:
        await person.press(key)
        await person.sees("Buy wicks.")
        await person.waits_for_the_workers()
        evening(holdover, "s3", "Order more paraffin.")
        holdover("triage", "s2", "--discard", "1")
        await person.sees("Order more paraffin.")
        await person.sees("3 discarded" if key == "T" else "0/2")


@story
async def test_review_shows_the_handoff_as_it_will_be_and_writes_nothing(holdover, past, repo):
    before = (repo / "HandOver.md").read_text()
    async with workspace() as person:
        await person.press("V down f")
        await person.sees("+ Whole cents.")
        await person.press("u")
        await person.until(lambda: "+ Whole cents." not in person.screen())
    async with workspace((60, 24)) as person:
        await person.press("V down f 3")
        await person.sees("+ Whole cents.")
    assert (repo / "HandOver.md").read_text() == before


@story
async def test_a_kept_board_takes_one_line_of_the_list(holdover, past):
    evening(holdover, "s3", "Order more paraffin.")
    async with workspace() as person:
        await person.sees("Buy wicks.", "sessions")
        assert "Kept 2 ○ Order more paraffin. now 1 ○ Buy wicks. 3d 2" in person.pane("sessions")


@story
async def test_review_leads_to_the_timeline_and_a_key_of_the_workspace_says_where_it_works(holdover, past):
    async with workspace() as person:
        await person.press("V T")
        await person.sees("The lamp smokes.")
        await person.press("p")
        await person.sees("That key is for the workspace")
        await person.press("T")
        await person.sees("Oldest first")


@story
async def test_enter_in_the_timeline_opens_the_board_at_that_entry(holdover, past):
    async with workspace() as person:
        await person.press("T down enter d")
        await person.sees("1 discard")
        assert [key.text for key in person.app.state.staging.verdicts] == ["Whole cents."]


@story
async def test_at_80_columns_a_match_in_the_handoff_shows_the_handoff(holdover, repo):
    (repo / "HandOver.md").write_text("## Traps\n\n- Whenever it rains the lamp smokes.\n")
    async with workspace((80, 24)) as person:
        await person.press("slash l a m p")
        await person.sees("…the lamp", "sessions")
        await person.sees("Whenever it rains the lamp smokes.")
