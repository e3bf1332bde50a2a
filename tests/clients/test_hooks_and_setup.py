import json
import shutil
import subprocess
import tomllib

import pytest

from holdover.agents.clients import CLIENTS
from holdover.agents.hooks import EventKind
from support import needs
from support.clients import Chat
from support.commands import PROGRAM, git, markdown, run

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
@needs.posix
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
    tools = ("Bash", "PowerShell") if needs.IS_WINDOWS else ("Bash",)
    assert commands == {
        f"{tool}(holdover {name} *)"
        for tool in tools
        for name in ("note", "brief", "recall", "save", "load", "block next")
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


@needs.posix
def test_leaving_one_codex_chat_ends_no_other(holdover, repo, home):
    (codex := home / "codex").write_text(f"#!/bin/sh\nCODEX_THREAD_ID=other {PROGRAM} note still going\n")
    codex.chmod(0o755)
    assert "left notes" in run("launch", codex).err
    assert "ended" not in holdover.path("other").read_text()


def test_doctor_finds_and_setup_mends_a_gemini_policy_that_allows_redirection(holdover, home):
    holdover("setup", "gemini")
    policy = home / ".gemini/policies/holdover.toml"
    assert "allowRedirection" not in policy.read_text()
    policy.write_text(policy.read_text() + "allowRedirection = true\n")
    assert "overwrite any file unasked, by redirection; run `holdover setup gemini`" in holdover(
        "doctor", status=1
    )
    holdover("setup", "gemini")
    assert "allowRedirection" not in policy.read_text()
    assert "redirection" not in holdover.attempt("doctor").out


def test_doctor_finds_and_setup_mends_codex_rules_that_let_load_out_of_the_sandbox(holdover, home):
    holdover("setup", "codex")
    rules = home / ".codex/rules/holdover.rules"
    rules.write_text('prefix_rule(pattern=["holdover", "load"], decision="allow")\n')
    assert "outside Codex's sandbox; run `holdover setup codex`" in holdover("doctor", status=1)
    holdover("setup", "codex")
    assert "load" not in rules.read_text()
    assert "sandbox" not in holdover.attempt("doctor").out


@pytest.mark.parametrize(
    ("agent", "hooks_file", "event"),
    [
        ("claude", ".config/holdover/claude-plugin/hooks/hooks.json", "UserPromptSubmit"),
        ("codex", ".codex/hooks.json", "UserPromptSubmit"),
        ("gemini", ".gemini/extensions/holdover/hooks/hooks.json", "BeforeAgent"),
    ],
)
def test_doctor_says_when_an_older_set_up_lacks_the_prompt_hook(holdover, home, agent, hooks_file, event):
    holdover("setup", agent)
    complete = json.loads((home / hooks_file).read_text())
    assert set(complete["hooks"]) == {"SessionStart", event, "SessionEnd"}
    older = {name: hook for name, hook in complete["hooks"].items() if name != event}
    (home / hooks_file).write_text(json.dumps({"hooks": older}))
    assert f"lacks the prompt hook; run `holdover setup {agent}`" in holdover("doctor", status=1)
    holdover("setup", agent)
    assert json.loads((home / hooks_file).read_text()) == complete


@pytest.mark.parametrize(
    ("agent", "name", "prompt"),
    [
        ("claude", "UserPromptSubmit", "Who is Ann?"),
        ("codex", "UserPromptSubmit", "Who is Ann?"),
        ("gemini", "BeforeAgent", "<hook_context>The brief.</hook_context>\n\nWho is Ann?"),
    ],
)
def test_each_dialect_gives_the_same_prompt_event(agent, name, prompt):
    payload = {"hook_event_name": name, "session_id": "s1", "transcript_path": "/r.jsonl", "prompt": prompt}
    event = CLIENTS[agent].read_event(payload, [])
    assert (event.kind, event.prompt, event.record_path) == (EventKind.PROMPT, "Who is Ann?", "/r.jsonl")


def test_a_task_s_notification_is_no_prompt():
    payload = {"hook_event_name": "UserPromptSubmit", "session_id": "s1", "prompt": "<task-notification>done"}
    assert CLIENTS["claude"].read_event(payload, []) is None


@pytest.mark.parametrize("agent", ["claude", "codex", "gemini"])
def test_the_skills_are_filled_in_and_teach_proof_counts_and_quoting(holdover, home, agent):
    holdover("setup", agent)
    skills = {path.parent.name: path.read_text() for path in home.rglob("SKILL.md")}
    assert not [name for name, text in skills.items() if "{{" in text or f"name: {name}\n" not in text]
    save = skills.get("save") or skills["handoff-save"]
    quoting = "double each '" if needs.IS_WINDOWS else """'"'"'"""
    for advice in ("holdover prove -- ", "`count: ", "holdover note '…'", quoting):
        assert advice in save


@pytest.mark.parametrize(
    ("retention", "days"),
    [({}, 30), ({"maxAge": "2w"}, 14), ({"maxAge": "soon"}, 30), ({"enabled": False, "maxAge": "1d"}, None)],
)
def test_gemini_s_own_retention_setting_is_read(home, retention, days):
    (home / ".gemini").mkdir()
    (home / ".gemini/settings.json").write_text(json.dumps({"general": {"sessionRetention": retention}}))
    assert CLIENTS["gemini"].days_kept() == days


def test_chats_of_a_removed_work_tree_stay_with_their_project(holdover, repo, home, store, client):
    tree = home / "ledger-kites"
    git(repo, "worktree", "add", "-b", "kites", tree)
    client("kites").hook("SessionStart", cwd=str(tree))
    Chat(tree / "src", "kites").user("Mend the kite").reply("Mended.").save()
    git(repo, "worktree", "remove", tree)
    assert [(row["title"], row["project"]) for row in holdover.json("list")] == [("Mend the kite", str(repo))]
    holdover("recover", "kites", "--save", cwd=home)
    assert len(list(store.glob("ledger/*-kites.md"))) == 1


def test_a_work_tree_s_path_that_two_repositories_used_is_neither_s(holdover, repo, home):
    git(home, "clone", repo, other := home / "other")
    for root in (repo, other):
        git(root, "worktree", "add", "-b", "scratch", home / "scratch")
        holdover("list", cwd=root)
        git(root, "worktree", "remove", home / "scratch")
    Chat(home / "scratch").user("Mend the kite").save()
    assert holdover.json("list", cwd=repo) == holdover.json("list", cwd=other) == []
