import json
import shutil
import subprocess
import tomllib

import pytest

from support.clients import Chat
from support.commands import PROGRAM, markdown, run

SETTINGS = '{\n\t"model": "opus",\n\t"permissions": {"allow": ["Bash(ls)", "Bash(holdover note *)"]}\n}'


def everything(home):
    return {
        path: path.is_file() and path.read_bytes() for path in home.glob(".c[lo][ad]*/**/*")
    } | dict.fromkeys(home.glob(".gemini/*"))


@pytest.mark.parametrize(
    ("source", "own"),
    [("startup", False), ("clear", False), ("fork", False), ("resume", True), ("compact", True)],
)
def test_each_kind_of_start_gets_its_brief(holdover, client, source, own):
    holdover("note", "the lamp", env=(first := client("s1")).env)
    first.hook("SessionEnd")
    told, _ = client("s1" if own else "s2").start(source)
    assert ("the lamp ←current" in told, "history" in told) == (own, not own)
    assert holdover.json("list")[0]["state"] == ("live" if own else "ended")


def test_the_end_only_marks_the_board(holdover, client, home):
    client("silent").hook("SessionEnd")
    assert markdown(home) == {}
    holdover("note", "the lamp", env=(first := client("s1")).env)
    before = holdover.path("s1").read_text().splitlines()
    first.hook("SessionEnd")
    assert [
        line for line in holdover.path("s1").read_text().splitlines() if not line.startswith("ended")
    ] == before


def test_the_person_hears_of_waiting_boards_and_a_dead_chat(holdover, repo, client):
    holdover.notes("s0", "waiting")
    (dead := client("deadbeef-1")).start()
    Chat(repo, dead.session).user("Go").save()
    dead.kill()
    _, said = client("s2").start()
    assert "The last chat died" in said
    assert "1 board awaits triage" in said
    assert "died" not in client("s3").start()[1]


def test_the_brief_stays_under_the_client_s_cap(holdover, client):
    holdover(
        "note", "--split", "-", "--session", "s1", stdin="".join(f"- {n} {'😀' * 90}\n" for n in range(200))
    )
    assert 5000 < len(client("s1").start("compact")[0].encode("utf-16-le")) // 2 < 10_000


@pytest.mark.parametrize(
    "event", ["", "not json", "[]", '{"hook_event_name": "SessionStart"}', '{"hook_event_name": "Novel"}']
)
def test_a_hook_never_fails(event):
    assert run("hook", "--no-such-flag", stdin=event) == (0, "", "")


@pytest.mark.parametrize(("inner", "session"), [("codex", "thread"), ("claude", "chat")])
def test_a_note_reaches_the_inner_of_two_clients(holdover, tmp_path, monkeypatch, inner, session):
    for name in ("codex", "claude"):
        shutil.copy(shutil.which("sh"), tmp_path / name)
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "chat")
    monkeypatch.setenv("CODEX_THREAD_ID", "thread")
    outer = "claude" if inner == "codex" else "codex"
    subprocess.run(
        [tmp_path / outer, "-c", f"{tmp_path / inner} -c '{PROGRAM} note hello; true'; true"], check=True
    )
    assert [(row["agent"], row["session"]) for row in holdover.json("list")] == [(inner, session)]


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini"])
def test_setup_twice_and_removal_leave_the_settings_as_they_were(holdover, home, agent):
    for folder in (".claude", ".codex", ".gemini"):
        (home / folder).mkdir()
    (home / ".claude/settings.json").write_text(SETTINGS)
    (home / ".codex/config.toml").write_text(
        '# mine\nmodel = "x"\n\n[sandbox_workspace_write]\nwritable_roots = ["/a"]\n'
    )
    before = everything(home)
    assert "Writes" in holdover("setup", agent, "--dry-run")
    assert everything(home) == before
    holdover("setup", agent)
    connected = everything(home)
    assert "nothing to change" in holdover("setup", agent)
    assert everything(home) == connected != before
    holdover("setup", agent, "--remove")
    assert everything(home) == before


def test_removal_keeps_what_the_person_added_since(holdover, home):
    (home / ".claude").mkdir()
    (path := home / ".claude/settings.json").write_text(SETTINGS)
    holdover("setup", "claude")
    holdover("setup", "codex")
    settings = json.loads(path.read_text())
    commands = {rule for rule in settings["permissions"]["allow"] if "holdover " in rule}
    assert commands == {
        f"Bash(holdover {name} *)" for name in ("note", "brief", "recall", "save", "load", "block next")
    }
    settings["permissions"]["allow"].append("Read(x)")
    path.write_text(json.dumps(settings))
    (toml := home / ".codex/config.toml").write_text('model = "x"\n' + toml.read_text())
    holdover("setup", "claude", "--remove")
    holdover("setup", "codex", "--remove")
    assert json.loads(path.read_text()) == {
        "model": "opus",
        "permissions": {"allow": ["Bash(ls)", "Bash(holdover note *)", "Read(x)"]},
    }
    assert tomllib.loads(toml.read_text()) == {"model": "x"}


def test_settings_that_cannot_be_read_are_left_alone(holdover, home):
    (home / ".claude").mkdir()
    (path := home / ".claude/settings.json").write_text("{ broken")
    assert str(path) in holdover("setup", "claude", status=1)
    assert path.read_text() == "{ broken"


def test_doctor_names_a_broken_link_and_its_cure(holdover, home):
    holdover("doctor")
    holdover("setup", "claude")
    holdover("setup", "codex")
    assert "not trusted yet" in holdover("doctor", status=1)
    (home / ".claude/settings.json").write_text("{}")
    assert "lacks extraKnownMarketplaces; run `holdover setup claude`" in holdover("doctor", status=1)


def test_gemini_gets_its_brief_once_with_the_first_prompt_after_clear(holdover, home):
    holdover.notes("s1", "the lamp")
    event = {"session_id": "s2", "cwd": str(home), "source": "clear"}
    names = ("SessionStart", "BeforeAgent", "BeforeAgent")
    answers = [
        run("hook", "gemini", stdin=json.dumps(event | {"hook_event_name": name})).out for name in names
    ]
    assert ("the lamp" in answers[1], answers[2]) == (True, "")


def test_gemini_settings_with_comments_are_not_rewritten(holdover, home):
    (home / ".gemini").mkdir()
    (path := home / ".gemini/settings.json").write_text("{} // mine")
    assert "by hand" in holdover("setup", "gemini")
    assert path.read_text() == "{} // mine"


def test_leaving_one_codex_chat_ends_no_other(holdover, repo, home):
    (codex := home / "codex").write_text(f"#!/bin/sh\nCODEX_THREAD_ID=other {PROGRAM} note still going\n")
    codex.chmod(0o755)
    assert "left notes" in run("launch", codex).err
    assert "ended" not in holdover.path("other").read_text()
