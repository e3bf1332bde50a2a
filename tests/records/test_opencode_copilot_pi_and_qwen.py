"""What is particular to the records of OpenCode, Copilot CLI, Pi and Qwen Code."""

import json
import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from holdover.agents.clients import CLIENTS
from holdover.agents.opencode import database
from holdover.agents.record import Depth
from holdover.core.chats import record_files
from holdover.problems import Problem
from holdover.text.turns import Delivery, Speaker, Stop
from support import needs
from support.real_records import REAL, environment_for, opencode_database

CASES = ["opencode", "opencode2", "opencode_upgraded", "copilot", "pi", "qwen"]
AT = "2027-01-04T15:00:00.000Z"
OLD_CHAT, NEW_CHAT = "ses_d1ee3e9b6ffeJjR5V0xkaM0oM8", "ses_d1ee12848ffeOJGYyprZN3XMGu"
LATER = 1_799_080_000_000


def read(depth=Depth.TURNS):
    file = min(record_files(), key=lambda file: file.modified)
    return CLIENTS[file.agent].reader()(file.agent, file.path, depth).read()


@pytest.fixture
def copy_of(home):
    """Puts a case where its client keeps its records, and gives the record's path."""

    def copy(case, folder):
        return next(shutil.copytree(REAL / case, home / folder).rglob("*.jsonl"))

    return copy


def append(path, *lines):
    with path.open("a") as file:
        file.writelines(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)


def change(path, statement, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(statement, values)


def add_message(connection, kind, seq, message, session=NEW_CHAT):
    row = (f"msg_{seq}", session, kind, seq, LATER, LATER, json.dumps(message))
    connection.execute("INSERT INTO session_message VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def finished(tool, metadata=None, **given):
    state = {"status": "completed", "input": given, "metadata": metadata or {}}
    return {"type": "tool", "name": tool, "state": state}


@pytest.mark.parametrize("case", CASES)
def test_a_chat_is_searched_and_read_in_turns(holdover, monkeypatch, case):
    for name, value in environment_for(case).items():
        monkeypatch.setenv(name, value)
    assert holdover.json("search", "--all", "essay")[0]["title"] == "Billing migration"
    for hidden in ("BRIEF", '"small file will do"', '"MOCK SUMMARY"'):
        assert json.loads(holdover.attempt("search", "--all", "--json", hidden).out or "[]") == []
    turns = read().turns
    assert [turn.speaker for turn in turns[:3]] == [Speaker.PERSON, Speaker.MODEL, Speaker.TOOL]
    assert [turn.speaker for turn in turns].count(Speaker.COMPACTION) == 1
    assert [turn.text.split()[-1] for turn in turns if turn.failed][1] == "missing.py"
    stop = Stop.REFUSED_TOOL if case == "qwen" else Stop.INTERRUPTION
    assert [turn.after for turn in turns if turn.after] == [stop]
    work = read(Depth.WORK)
    assert work.files["/home/dev/proj/app.py"].text() == 'print("two")\n'
    assert work.commands[1].error().endswith("No such file or directory")


@pytest.mark.parametrize("case", ["opencode", "opencode2", "pi", "copilot"])
def test_a_failure_of_the_service_is_the_cause_of_death(holdover, case):
    env = environment_for(case)
    (row,) = holdover.json("list", "--all", env=env)
    assert (row["state"], row["tokens"] > 2000) == ("died", True)
    assert "Mock failure" in holdover.json("recover", row["session"], env=env)["ended"]


@pytest.mark.parametrize("case", ["copilot", "pi", "qwen"])
def test_a_record_is_known_by_its_shape(holdover, case):
    assert holdover.json("recover", next((REAL / case).rglob("*.jsonl")))["agent"] == case


def test_opencode_s_prompt_behind_a_killed_command_was_never_seen():
    opencode_database("opencode_kill9")
    record = read()
    assert record.instructions[-1].delivery is Delivery.NEVER_SEEN
    assert "middle of a tool call" in record.how_it_ended


def test_opencode_s_database_is_left_as_it_was(holdover):
    path = opencode_database("opencode_upgraded")
    before = path.read_bytes()
    assert len(holdover.json("list", "--all")) == 2
    holdover("recover", OLD_CHAT[:16])
    assert (path.read_bytes(), os.listdir(path.parent)) == (before, ["opencode.db"])


@pytest.mark.parametrize(
    "statement",
    ["SELECT * FROM credential", "SELECT count(*) FROM account", "DELETE FROM part", "ATTACH 'x' AS x"],
)
def test_only_opencode_s_chats_can_be_read(statement):
    path = opencode_database("opencode")
    with pytest.raises(Problem, match=r"prohibited|not authorized"), database.opened(str(path)) as connection:
        connection.execute(statement)


def test_rows_that_a_running_opencode_has_only_in_its_log_are_read(holdover):
    path = opencode_database("opencode2")
    assert holdover.json("list", "--all")[0]["state"] == "died"
    with closing(sqlite3.connect(path)) as running:
        add_message(running, "user", 200, {"text": "Try again"})
        add_message(running, "assistant", 201, {"content": []})
        part = json.dumps({"type": "text", "text": "Moved the form."})
        running.execute(
            "INSERT INTO session_part VALUES ('msg_201', ?, 0, 'text', NULL, 1, 1, ?)", (NEW_CHAT, part)
        )
        running.commit()
        running.execute("BEGIN IMMEDIATE")
        assert holdover.json("list", "--all")[0]["state"] == "ended"
        assert read().turns[-1].text == "Moved the form."


def test_opencode_s_inbox_undo_answers_patches_and_subagents(holdover):
    path = opencode_database("opencode2")
    patch = "*** Begin Patch\n*** Add File: new.py\n+one\n*** End Patch"
    asked = finished("question", {"answers": [["Blue"]]}, questions=[{"question": "Which colour?"}])
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            "INSERT INTO session_v2 (id, project_id, parent_id, slug, directory, version, time_created, time_updated)"
            " VALUES ('ses_subagent', 'global', ?, '', '/home/dev/proj', '2', 1, 1)",
            (NEW_CHAT,),
        )
        add_message(connection, "user", 190, {"text": "You are a subagent"}, "ses_subagent")
        add_message(
            connection, "assistant", 191, {"content": [finished("patch", patchText=patch)]}, "ses_subagent"
        )
        add_message(connection, "assistant", 200, {"content": [asked]})
        add_message(connection, "user", 201, {"text": "Delete it all"})
    change(path, "UPDATE session_v2 SET revert = ?", '{"messageID": "msg_201"}')
    (row,) = holdover.json("list", "--all")
    record = read(Depth.WORK)
    assert [(said.text, said.question, said.abandoned) for said in record.instructions[-2:]] == [
        ("Blue", "Which colour?", False),
        ("Delete it all", "", True),
    ]
    assert record.files["/home/dev/proj/new.py"].text() == "one\n"
    change(path, "UPDATE session_v2 SET revert = NULL")
    queued = ("msg_q", NEW_CHAT, "user", '{"text": "And hurry"}', "steer", 300, LATER + 60_000)
    change(path, "INSERT INTO session_inbox VALUES (?, ?, ?, ?, ?, ?, ?)", *queued)
    assert (read().turns[-1].text, read().turns[-1].delivery) == ("And hurry", Delivery.NEVER_SEEN)
    assert holdover.json("list", "--all")[0]["last_active"] > row["last_active"]


@pytest.mark.parametrize("damage", ["not a database", "other tables"])
def test_an_unreadable_opencode_database_is_named_and_hides_no_other(holdover, damage):
    other = opencode_database("opencode").with_name("opencode-beta.db")
    if damage == "other tables":
        change(other, "CREATE TABLE session_v9 (id)")
    else:
        other.write_text("not a database" * 100)
    titles = sorted(row["title"] for row in holdover.json("list", "--all"))
    assert (titles[0][:12], titles[1:]) == ("(unreadable:", ["Billing migration"])
    assert [row["title"] for row in holdover.json("search", "--all", "essay")] == ["Billing migration"]


def test_opencode_s_database_is_found_at_any_path(holdover, home):
    name = "my chats #1 100%.db" if needs.IS_WINDOWS else "my chats #1 100%?.db"
    moved = opencode_database("opencode").rename(home / name)
    assert len(holdover.json("list", "--all", env={"OPENCODE_DB": str(moved)})) == 1


def test_pi_s_tree_marks_what_was_left_behind(copy_of):
    def prompt(name, parent, text):
        message = {"role": "user", "content": text}
        return {"type": "message", "id": name, "parentId": parent, "timestamp": AT, "message": message}

    path = copy_of("pi", ".pi/agent")
    skill = '<skill name="tidy" location="/x">\nNever use tabs\n</skill>\n\nthe shed'
    append(path, prompt("a", "a3c2fe59", "Go left"), prompt("b", "a3c2fe59", skill))
    last_two = [(said.text, said.abandoned) for said in read().instructions[-2:]]
    assert last_two == [("Go left", True), ("/skill:tidy the shed", False)]
    append(path, prompt("c", "lost", "After a gap"))
    assert not any(turn.abandoned for turn in read().turns)


def test_pi_s_flat_folder_is_read(holdover):
    env = {"PI_CODING_AGENT_SESSION_DIR": str(REAL / "pi/sessions/--home-dev-proj--")}
    assert [row["agent"] for row in holdover.json("list", "--all", env=env)] == ["pi"]


def test_qwen_s_rewind_and_injected_words(copy_of):
    def prompt(name, provenance, *texts):
        message = {"role": "user", "parts": [{"text": text} for text in texts]}
        return {"uuid": name, "type": "user", "provenance": provenance, "timestamp": AT, "message": message}

    recalled = "<qwen:user-prompt-submit-context>History</qwen:user-prompt-submit-context>"
    append(
        copy_of("qwen", ".qwen"),
        prompt("a", "real_user", "Keep this", recalled),
        prompt("b", "goal_runtime", "Go on with the goal"),
        prompt("c", "real_user", "Take this back"),
        {"uuid": "d", "parentUuid": "b", "type": "system", "subtype": "rewind"},
    )
    last_two = [(said.text, said.abandoned) for said in read().instructions[-2:]]
    assert last_two == [("Keep this", False), ("Take this back", True)]


def test_copilot_s_glued_split_and_padded_events_are_read(copy_of):
    def prompt(text, **data):
        event = {"type": "user.message", "data": {"content": text, **data}, "timestamp": AT}
        return json.dumps(event, separators=(",", ":"), ensure_ascii=False)

    path = copy_of("copilot", ".copilot")
    before = len(read().instructions)
    with path.open("a", encoding="utf-8") as file:
        print(prompt("one") + prompt("two\u2028"), file=file)
        print(prompt("three\n\nlines").replace("\\n", "\n"), file=file)
        print(prompt("cut short")[:40] + prompt("four"), file=file)
        print(prompt("A skill's text", source="skill-pdf"), file=file)
        print(prompt("five") + "\0\0\0", file=file)
    record = read()
    assert [said.text for said in record.instructions[before:]] == [
        "one",
        "two\u2028",
        "three\n\nlines",
        "four",
        "five",
    ]
    assert record.damaged == 1


def test_copilot_s_lock_counts_only_while_copilot_holds_it(holdover, copy_of, monkeypatch):
    (copy_of("copilot", ".copilot").parent / f"inuse.{os.getpid()}.lock").touch()
    assert holdover.json("list", "--all")[0]["state"] == "died"
    monkeypatch.setattr("holdover.agents.process.name_of", lambda pid: "copilot")
    assert holdover.json("list", "--all")[0]["state"] == "live"
