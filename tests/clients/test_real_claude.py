"""Drives the real Claude Code against a scripted model. HOLDOVER_TEST_CLAUDE names a scratch install of it."""

import json
import os
import signal
import subprocess
import uuid
from pathlib import Path

import psutil
import pytest

from support.real_clients import RealClaude, connected
from support.samples import draft
from support.terminal import until

CLAUDE = RealClaude.program
pytestmark = pytest.mark.skipif(not CLAUDE, reason="HOLDOVER_TEST_CLAUDE is not set")


@pytest.fixture
def model(holdover, repo, home, monkeypatch):
    with connected(RealClaude, holdover, repo, home, monkeypatch) as claude:
        yield claude.model


def bash(command):
    return "Bash", {"command": command}


def start(model, prompt, *steps, options=()):
    model.steps[:], model.requests[:] = steps, []
    command = [CLAUDE, "-p", prompt, "--permission-mode", "manual", "--output-format", "json", *options]
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)


def chat(model, prompt, *steps, options=()):
    """Returns the session's id. Nothing in it may have needed permission."""
    result = json.loads(start(model, prompt, *steps, options=options).communicate(timeout=90)[0])
    assert result["permission_denials"] == []
    return result["session_id"]


def test_the_plugin_is_valid(model, home):
    command = [CLAUDE, "plugin", "validate", home / ".config/holdover/claude-plugin"]
    assert "Validation passed" in subprocess.run(command, capture_output=True, text=True).stdout


def test_a_note_reaches_the_next_chat_as_history(model):
    chat(model, "Hello", bash('holdover note "the lamp has gone out"'))
    chat(model, "Hello again")
    assert "(closed history, not work in progress):\\n- the lamp has gone out\\n" in model.heard()


def test_a_compaction_brings_back_the_session_s_own_board(model, holdover):
    session = chat(model, "Hello", bash('holdover note "the lamp has gone out"'))
    chat(model, "/compact", options=["--resume", session])
    chat(model, "Carry on", options=["--resume", session])
    assert "SessionStart:compact" in next(Path.home().glob(f".claude/projects/*/{session}.jsonl")).read_text()
    assert 'holdover note \\"the lamp' not in model.heard()
    assert "the lamp has gone out ←current" in model.heard()


def test_save_then_load_claims_once(model, store, home):
    saver = str(uuid.uuid4())
    writing = "Write", {"file_path": f"{store}/drafts/{saver}.md", "content": draft("Ship the exporter")}
    steps = bash("holdover save --prepare"), writing, bash(f"holdover save {saver}.md")
    chat(model, "/handoff:save", *steps, options=["--session-id", saver])
    assert f"Write the draft to {store}/drafts/{saver}.md" in model.heard()
    winner = chat(
        model, f"/handoff $(touch {home}/ran) `x", ("Skill", {"skill": "handoff:load"}), bash("holdover load")
    )
    assert "Claimed “Ship the exporter”" in model.heard()
    assert not (home / "ran").exists()
    chat(model, "/handoff:load", bash("holdover load"))
    assert f"is taken by session {winner}" in model.heard()


def test_verdicts_and_take_overs_are_not_pre_allowed(model):
    commands = [
        "holdover take-over x",
        "holdover prove -- true",
        "holdover triage --discard all",
        "holdover allow --yes",
        "holdover block finish",
    ]
    result = json.loads(start(model, "Try", *map(bash, commands)).communicate(timeout=90)[0])
    assert [denial["tool_input"]["command"] for denial in result["permission_denials"]] == commands


def test_a_killed_chat_is_recovered(model, repo, home):
    writing = "Write", {"file_path": f"{repo}/half.py", "content": "half\n"}
    doomed = start(
        model,
        "Do the big refactor",
        writing,
        bash("touch started; sleep 60"),
        options=["--allowedTools", "Write,Bash"],
    )
    until(
        lambda: (
            (repo / "started").exists()
            and any(
                path.read_text().count('"type":"tool_use"') > 1
                for path in home.glob(".claude/projects/*/*.jsonl")
            )
        )
    )
    family = psutil.Process(doomed.pid).children(recursive=True)
    for pid in (doomed.pid, *(child.pid for child in family)):
        os.kill(pid, signal.SIGKILL)
    doomed.communicate()
    chat(
        model,
        "/handoff:recover",
        bash("holdover recover --save"),
        options=["--allowedTools", "Bash(holdover recover *)"],
    )
    for part in (
        "check the disk before you believe it",
        "died; stopped in the middle of a tool call",
        "matches: half.py",
        "1. Do the big refactor",
    ):
        assert part in model.heard()


def test_launch_lands_in_triage(model, terminal, holdover):
    model.steps[:] = [bash('holdover note "the lamp has gone out"'), "That is noted."]
    terminal.start(f"holdover launch {CLAUDE} --permission-mode manual Hello")
    terminal.wait_for("That is noted.")
    terminal.keys("-l", "/exit")
    terminal.wait_for("/exit")
    terminal.keys("Enter")
    terminal.wait_for("triage 0/1")
    terminal.keys("Enter")
    terminal.wait_for("EXITED 0")
    assert holdover.json("list")[0]["group"] == "Kept"


@pytest.mark.parametrize(("keys", "is_told"), [(("f", "Enter"), True), (("Enter",), False)])
def test_a_correction_reaches_the_next_chat_only_if_it_is_taken(model, terminal, keys, is_told):
    correction = "No, never touch the fixtures folder."
    model.steps[:] = ["I will regenerate everything.", "Sorry, I will leave it."]
    terminal.start(f"holdover launch {CLAUDE} --permission-mode manual Hello")
    terminal.wait_for("I will regenerate everything.")
    for typed, then in ((correction, "I will leave it."), ("/exit", "Proposed from the chat")):
        terminal.keys("-l", typed)
        terminal.wait_for(typed)
        terminal.keys("Enter")
        terminal.wait_for(then)
    terminal.keys(*keys)
    terminal.wait_for("EXITED 0")
    chat(model, "May I tidy the fixtures folder?")
    assert ("never touch the fixtures" in model.heard()) == is_told


def test_a_folded_item_arrives_once_with_the_prompt_that_needs_it(model, holdover):
    holdover.notes("s1", "decision: Invoices for Norway round half up.", "one", "two")
    holdover("triage", "s1", "--fold", "1")
    session = chat(model, "Hello")
    assert "round half up" not in model.heard()
    chat(model, "How do we round for Norway?", options=["--resume", session])
    chat(model, "And again, the rounding for Norway?", options=["--resume", session])
    assert json.dumps(model.requests[-1]).count("Invoices for Norway round half up.") == 1


def test_recall_needs_no_permission(model, holdover):
    holdover.notes("s1", "decision: Invoices for Norway round half up.", "one", "two")
    holdover("triage", "s1", "--fold", "1")
    chat(model, "Hello", bash("holdover recall invoices"))
    assert "Invoices for Norway round half up." in model.heard()
