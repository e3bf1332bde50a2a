from holdover.flows.reading.paragraphs import exchange, paragraphs
from holdover.text.turns import Speaker, Turn
from support.clients import Chat
from support.samples import WORK
from support.screen import story, workspace

TOKEN = "ghp_" + "a1B2c3D4e5" * 4


def a_chat(repo, session="c1"):
    chat = Chat(repo, session).user(f"Let us look at the exporter. Its token is {TOKEN} for now.")
    chat.call("Bash", command=f"curl --token {TOKEN} example.org").result()
    chat.call("Read", file_path="export.py").result("no such file", error=True)
    chat.reply("It reads Latin-1. The totals round half up.\n\nShall I go on?")
    return chat.user("What about [/] the quince?").reply("The quince is ripe.")


async def reading(person):
    await person.sees("l read")
    await person.press("l")
    await person.sees("lift onto the board")


def test_an_answer_follows_its_question_and_a_long_log_comes_in_pieces():
    log = "\n".join(f"line {number}" for number in range(5000))
    turns = [Turn(Speaker.PERSON, log, ""), Turn(Speaker.PERSON, "SQLite", "", question=f"Use {TOKEN}?")]
    *pieces, question, answer = paragraphs(turns)
    assert "\n".join(piece.text for piece in pieces) == log
    assert max(len(piece.text) for piece in pieces) <= 1200
    assert (question.text, answer.text) == ("Use [masked]?", "SQLite")
    assert [each.text for each in exchange(turns, answer.lifted("SQLite"))] == ["Use [masked]?", "SQLite"]


@story
async def test_tools_are_folded_away_and_secrets_are_masked(repo):
    a_chat(repo).save()
    async with workspace() as person:
        await reading(person)
        assert "▸ 2 tool calls: Bash, Read" in person.screen()
        assert "curl" not in person.screen()
        await person.press("home down space")
        await person.sees("curl --token [masked] example.org")
        assert "Its token is [masked] for now." in person.screen()
        assert "What about [/] the quince?" in person.screen()
        await person.press("slash g h p _")
        await person.sees("no match")


@story
async def test_any_sentence_is_lifted_once_and_undo_takes_it_back(holdover, repo):
    a_chat(repo).save()
    async with workspace() as person:
        await reading(person)
        await person.press("home right k right right right k k")
        await person.sees("on the board already")
        assert holdover.texts("c1") == ["Its token is [masked] for now.", "The totals round half up."]
        await person.press("u escape")
        await person.sees("triage 0/1")


@story
async def test_a_turn_that_a_rewind_abandoned_is_marked(repo):
    chat = Chat(repo, "c1").user("Begin.").reply("Begun.")
    fork = chat.parent
    chat.user("Paint it red.").reply("Red.")
    chat.parent = fork
    chat.user("Paint it blue.").reply("Blue.").save()
    async with workspace() as person:
        await reading(person)
        lines = person.screen().split("\n")
        assert ["taken back" in line for line in lines if "Paint it" in line] == [True, False]


@story
async def test_a_long_chat_is_searched_and_a_search_result_opens_at_its_passage(holdover, repo):
    chat = Chat(repo, "c1")
    for number in range(5000):
        chat.user(f"Step {number}.").reply(
            f"Done. The medlar is number {number}." if number in (7, 4000) else "Ok."
        )
    chat.save()
    async with workspace() as person:
        await person.press("slash m e d l a r")
        await person.sees("Match: ")
        await person.press("enter enter")
        await person.sees("10,000 turns")
        first = person.app.screen.list.sentence
        await person.press("n")
        assert {first, person.app.screen.list.sentence} == {f"The medlar is number {n}." for n in (7, 4000)}
        await person.press("slash S t e p space 1 2 3 4 enter k")
    assert holdover.texts("c1") == ["Step 1234."]


@story
async def test_a_search_result_lands_on_its_entry_or_item(holdover, repo):
    (repo / "HandOver.md").write_text(WORK + "\n## Notes\n\n- The walnut is hollow.\n")
    holdover.notes("s1", "one", "the quince is ripe", "three")
    async with workspace() as person:
        panes = person.app.workspace.panes
        await person.press("slash q u i n c e")
        await person.until(lambda: panes.board.current and "quince" in panes.board.current.text)
        await person.press("escape slash w a l n u t")
        await person.until(lambda: panes.handoff.current and "walnut" in panes.handoff.current.text)


@story
async def test_it_opens_at_the_passage_that_an_entry_came_from(holdover, repo):
    a_chat(repo).save()
    holdover.notes("c1", "decision: totals round half up")
    async with workspace() as person:
        await person.press("l")
        await person.sees("lift onto the board")
        assert person.app.screen.list.sentence == "The totals round half up."


@story
async def test_a_damaged_or_swept_record_says_so(holdover, repo):
    chat = a_chat(repo)
    path = chat.save(b"\0\0 {broken\n" + chat.data())
    async with workspace() as person:
        await reading(person)
        await person.sees("damaged: 1 line")
        path.unlink()
        await person.press("escape l")
        await person.sees("record is gone")
