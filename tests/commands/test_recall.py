import json
import sqlite3

import pytest

from holdover.core.place import locate
from holdover.flows.brief.audience import Audience
from holdover.flows.recall.prompts import on_prompt
from support.clients import Chat
from support.commands import configure, run

FILLER = "".join(f"- Unrelated remark number {number} about gardening.\n" for number in range(80))


def remember(folder, *items):
    lines = "".join(f"- {item}\n" for item in items)
    (folder / "HandOver.md").write_text(f"---\nstyle: chat\n---\n\n## Worth remembering\n\n{lines}{FILLER}")


@pytest.fixture
def hook(repo):
    """Sends one event, and returns what the model and the person are told."""

    def send(name, session="now", **fields):

        event = {"hook_event_name": name, "session_id": session, "cwd": str(repo), **fields}
        result = run("hook", "claude", stdin=json.dumps(event))
        assert (result.status, result.err) == (0, "")
        answer = json.loads(result.out or "{}")
        return answer.get("hookSpecificOutput", {}).get("additionalContext", ""), answer.get(
            "systemMessage", ""
        )

    return send


@pytest.fixture
def prompt(repo):
    """The same flow in this process, for tests that take many prompts."""
    return lambda text, tokens=0: on_prompt(locate(), Audience("now"), text, tokens)


def test_recall_sees_only_what_a_person_let_through(holdover, repo, home):
    Chat(repo).user("the okapi in a chat").reply("ok").save()
    holdover.notes(
        "s1", "trap: the okapi that was folded", "the okapi that was kept", "the okapi thrown away"
    )
    holdover("triage", "s1", "--fold", "1", "--keep", "2", "--discard", "3")
    holdover.notes("s1", "the okapi that came late")
    holdover.notes("s2", "the okapi that waits", "rule: the okapi rule that waits")
    holdover("note", "-p", "other", "--session", "s3", "the okapi elsewhere")
    holdover("triage", "s3", "--fold", "1")
    holdover("search", "--all", "okapi")
    found = holdover.json("recall", "Where is the okapi?")
    assert {(row["text"], row["source"]) for row in found} == {
        ("the okapi that was folded", "handoff"),
        ("the okapi that was kept", "kept"),
    }
    assert all(row["at"] for row in found)
    holdover("triage", "s1", "--discard", "1")
    (repo / "HandOver.md").write_text("## Decisions\n\n- ~~Feed the okapi~~\n")
    assert [row["text"] for row in holdover.json("recall", "okapi")] == ["the okapi that came late"]


def test_an_answer_is_short_and_keeps_what_qualifies_an_item(holdover, repo):
    long_items = "".join(f"- Redis {number} {'word ' * 300}\n" for number in range(9))
    (repo / "HandOver.md").write_text(f"## Decisions\n\n### Rejected\n\n- Redis\n\n## Traps\n\n{long_items}")
    answer = holdover("recall", "redis")
    assert answer.startswith("- Rejected: Redis")
    assert len(answer) <= 1200


@pytest.mark.parametrize(
    ("item", "question"),
    [
        ("妹妹小雨住在成都，对猫毛过敏。", "小雨对什么过敏来着？"),
        ("妹妹小雨住在成都，对猫毛过敏。", "小雨最近怎么样"),
        ("妹のサクラは札幌に住んでいて、猫アレルギーがある。", "サクラはどこに住んでるんだっけ？"),
        (
            "Running migrate_db.py twice drops the ledger table.",
            "Tidy the logs, then run ./ops/migrate_db.py for me",
        ),
    ],
)
def test_asked_and_unasked_in_any_script(holdover, repo, prompt, item, question):
    remember(repo, item, "明天下午三点看牙医。", "金曜日は歯医者の予約がある。")
    assert prompt("明天天气怎么样").for_the_model == ""
    assert holdover.json("recall", question)[0]["text"] == item
    assert prompt(question).for_the_model.splitlines()[1:] == [f"- {item} (Worth remembering)"]


def test_an_item_comes_once_until_a_compaction_and_never_after_the_brief(repo, hook):
    remember(repo, "Ida is my sister in Besançon.")
    with (repo / "HandOver.md").open("a") as handoff:
        handoff.write("\n## About us\n\n- Tomas is the ferryman.\n")
    assert "Tomas is the ferryman." in hook("SessionStart", source="startup")[0]
    assert hook("UserPromptSubmit", prompt="What would Tomas say?") == ("", "")
    assert "Ida is my sister" in hook("UserPromptSubmit", prompt="What would Ida say?")[0]
    assert hook("UserPromptSubmit", prompt="And how is Ida?") == ("", "")
    assert "Ida is my sister" in hook("UserPromptSubmit", "other", prompt="And how is Ida?")[0]
    hook("SessionStart", source="compact")
    assert "Ida is my sister" in hook("UserPromptSubmit", prompt="And how is Ida?")[0]


def test_a_prompt_gets_three_items_in_800_characters_or_none(repo, home, prompt):
    remember(repo, *(f"The ferry timetable {number} " + "changes\n  " * 200 for number in range(6)))
    assert prompt("Thanks, go on.") == ("", "")
    for _ in range(6):
        prompt("yes")
    added = prompt("What about the ferry timetable?").for_the_model
    assert (added.count("- The ferry"), "No note for a while" in added) == (3, True)
    assert len(added) <= 800
    remember(repo, "Ida is my sister.")
    configure(home, "recall_on_prompt = false")
    assert prompt("How is Ida?") == ("", "")


def test_reminders_come_after_eight_quiet_prompts_and_then_less_often(holdover, prompt):
    def reminded(prompts):
        return [number for number in range(1, prompts + 1) if prompt("go on").for_the_model]

    assert reminded(60) == [8, 24, 56]
    holdover.notes("now", "a note")
    assert reminded(9) == [8]


def test_the_cost_is_told_at_each_100_000_tokens(repo, hook, prompt):
    sizes = (99_000, 101_000, 150_000, 205_000, 30_000, 120_000)
    assert [bool(prompt("go on", size).for_the_person) for size in sizes] == [
        False,
        True,
        False,
        True,
        False,
        True,
    ]
    record = Chat(repo).user("hello").reply("hi", tokens=142_000).save()
    context, notice = hook("UserPromptSubmit", "long", prompt="go on", transcript_path=str(record))
    assert (context, "142k tokens" in notice) == ("", True)


@pytest.mark.parametrize("text", ["\ud83d Ida", "\0", '"Ida NEAR(', "Ida? " * 200_000, 7, None], ids=range(6))
def test_no_prompt_troubles_the_hook(repo, store, hook, text):
    remember(repo, "Ida is my sister.")
    hook("UserPromptSubmit", prompt=text)
    assert not (store / ".holdover/hook.log").exists()


def test_a_damaged_or_busy_index_changes_no_answer(holdover, repo, store, hook):
    remember(repo, "Ida is my sister.")
    holdover("recall", "Ida")
    index = store / ".holdover/recall.db"
    index.write_bytes(index.read_bytes()[:20_000] + b"damage" * 9000)
    assert "my sister" in holdover("recall", "Ida")
    other = sqlite3.connect(index)
    other.execute("BEGIN EXCLUSIVE")
    assert "my sister" in hook("UserPromptSubmit", prompt="How is Ida?")[0]
    other.close()
