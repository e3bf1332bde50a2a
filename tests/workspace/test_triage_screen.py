import pytest
from textual import events

from support.commands import configure, markdown
from support.samples import WORK
from support.screen import story, workspace


@story
async def test_a_staged_fold_shows_in_place_and_in_the_brief_and_writes_nothing(holdover, repo, home):
    (repo / "HandOver.md").write_text(WORK)
    holdover.notes("s1", "state: It is broken.", "rule: Use tabs.", "Tea break.")
    before = markdown(home)
    async with workspace() as person:
        await person.press("f f d")
        await person.sees("− It builds. + It is broken. • UNVERIFIED: the nightly job still runs.", "handoff")
        await person.press("t")
        await person.sees("- Use tabs.", "handoff")
        foreseen = person.app.state.preview.brief
        assert "2 fold, 1 discard, 1 marker" in person.screen()
        assert markdown(home) == before
        await person.press("enter")
    assert holdover("brief") == foreseen + "\n"


@story
async def test_a_menu_asks_only_where_it_must(holdover, repo):
    holdover.notes("s1", "no kind", "next: One", "next: Two", "trap: mistyped", "done: Fixed it")
    async with workspace() as person:
        await person.sees("no proof")
        await person.press("f d f f f e backspace")
        await person.type("D!")
        await person.press("enter f v enter")
    text = (repo / "HandOver.md").read_text()
    assert all(
        part in text
        for part in ("Next task\n\nTwo", "Decisions\n\n- no kind", "- mistypeD!", "Unverified\n\n- Fixed it")
    )
    assert holdover.texts("s1") == ["One"]


@story
async def test_u_takes_back_a_verdict_and_then_a_change(holdover, home):
    holdover.notes("s1", "one", "two")
    before = markdown(home)
    async with workspace() as person:
        await person.press("d D u")
        assert "triage 1/2" in person.screen()
        await person.press("q")
        await person.sees("1 verdict is staged")
        await person.press("n enter")
        assert holdover.texts("s1") == ["two"]
        await person.press("u")
        await person.sees("one", "board")
    assert markdown(home) == before


@story
async def test_boards_come_up_oldest_first_and_live_ones_are_skipped(holdover, client):
    holdover("note", "still talking", env=(live := client("live")).env)
    holdover.notes("s1", "older words")
    holdover.notes("s2", "newer words")
    async with workspace() as person:
        assert "older words" in person.pane("board")
        await person.press("enter")
        assert "newer words" in person.pane("board")
        await person.press("enter")
        assert person.app.state.pane == "sessions"
        live.hook("SessionEnd")
        await person.sees("has ended. w triages it")
        await person.press("w")
        assert "triage 0/1" in person.screen()


@story
async def test_the_disk_moves_no_verdict(holdover):
    board = holdover.notes("s1", "one", "two", "three")
    async with workspace() as person:
        await person.press("k d")
        holdover.notes("s1", "four")
        (saved := board.with_suffix(".swp")).write_text(
            board.read_text().replace("\n\n- ", "\n\n- zero\n- ", 1)
        )
        saved.replace(board)
        await person.sees("zero", "board")
        await person.press("d enter")
    assert holdover.texts("s1") == ["zero", "one", "four"]


@story
async def test_an_entry_that_was_edited_loses_its_verdict_aloud(holdover):
    board = holdover.notes("s1", "one", "two")
    async with workspace() as person:
        await person.press("d")
        board.write_text(board.read_text().replace("one", "one, and much more"))
        await person.sees("must be judged again")
        await person.press("enter")
    assert holdover.texts("s1") == ["one, and much more", "two"]


@story
async def test_the_screen_follows_a_store_that_is_made_or_replaced_later(holdover, store):
    async with workspace() as person:
        await person.sees("Nothing to triage")
        holdover.notes("s1", "first store")
        await person.sees("first store", "board")
        store.rename(store.with_name("old"))
        holdover.notes("s2", "second store")
        await person.sees("second store", "sessions")


@pytest.mark.parametrize("size", [(140, 40), (80, 24), (50, 12)])
@story
async def test_text_is_shown_whole_and_as_written(holdover, size):
    words = [
        "[/]",
        "[@click=app.quit]x[/]",
        "Vec<T>",
        "__init__.py",
        "日本語の文章",
        "👩‍💻",
        "é",
        *(f"word{n}" for n in range(300)),
    ]
    holdover.notes("s1", " ".join(words) + " \x1b[31m", "last")
    async with workspace(size, "") as person:
        seen = ""
        while person.app.workspace.panes.board.current.text != "last":
            seen += person.pane("board") + " "
            assert {strip.cell_length for strip in person.app.screen._compositor.render_strips()} == {size[0]}
            await person.press("down")
        assert set(words) <= set(seen.split())
        assert "\x1b" not in seen
        await person.press("up s")
        await person.sees("[/]")


@story
async def test_pasted_text_becomes_entries_and_the_brief_is_copied(holdover):
    async with workspace(project="novel") as person:
        person.app.post_message(events.Paste("- rule: No spoilers.\r- The lamp is out."))
        await person.sees("a session of its own")
        await person.press("enter c y")
        assert "The lamp is out." in person.app.clipboard
    (row,) = holdover.json("list", "-p", "novel")
    assert [(e["kind"], e["current"]) for e in holdover.json("show", row["session"])["entries"]] == [
        ("rule", False),
        (None, False),
    ]


@story
async def test_a_discarded_entry_is_browsed_and_restored(holdover):
    holdover.notes("s1", "regretted", "kept")
    async with workspace() as person:
        await person.press("r")
        await person.type("[b]Storm")
        await person.press("enter d enter z")
        await person.sees("regretted")
        await person.press("enter")
    assert holdover.texts("s1") == ["regretted", "kept"]
    assert holdover.json("list")[0]["title"] == "[b]Storm"


@story
async def test_keys_are_remapped_and_the_mouse_and_palette_work(holdover, home):
    configure(home, '[keys]\ndiscard = "X"\n')
    holdover.notes("s1", "one", "two")
    async with workspace() as person:
        await person.sees("X discard")
        row = next(y for y, line in enumerate(person.screen().split("\n")) if "two" in line)
        await person.pilot.click(offset=(60, row))
        await person.press("X ctrl+p")
        await person.type("Apply it all")
        await person.sees("as one change")
        await person.press("enter")
        await person.until(lambda: holdover.texts("s1") == ["one"])


@story
async def test_a_staged_fold_shows_under_its_own_heading_when_the_next_one_goes(holdover, store):
    holdover.notes("s1", "decision: First.", "question: Does Tomas know?")
    holdover("triage", "s1", "--accept")
    holdover.notes("s2", "resolved: Does Tomas know? Tomas does know")
    async with workspace() as person:
        await person.press("a")
        await person.sees("+ Does Tomas know? → Tomas does know − Open threads", "handoff")
        assert person.pane("handoff").startswith("Decisions • First.")


@story
async def test_u_after_a_note_does_not_undo_something_else_unasked(holdover):
    holdover.notes("s1", "one")
    holdover("triage", "s1", "--discard", "1")
    async with workspace() as person:
        await person.press("n x enter u")
        await person.sees("A note is not undone")
    assert holdover.texts("s1") == []


@story
async def test_a_rewording_outlives_a_change_to_its_entry(holdover):
    board = holdover.notes("s1", "one")
    async with workspace() as person:
        await person.press("e !")
        board.write_text(board.read_text().replace(" one", " changed"))
        await person.until(lambda: "changed" in str(person.app.state.opened.entries))
        await person.press("enter")
    assert holdover.texts("s1") == ["changed", "one!"]


@story
async def test_a_secret_in_a_rewording_is_masked_at_once_and_that_is_said(holdover):
    holdover.notes("s1", "one")
    async with workspace() as person:
        await person.press("e")
        await person.type(" pwd=Tulip77")
        await person.press("enter")
        await person.sees("1 secret was stored")
        assert "Tulip77" not in person.screen()
