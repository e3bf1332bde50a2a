"""Set-up for every client at once, and the hooks and permissions of OpenCode, Copilot CLI, Pi and Qwen Code."""

import json
import os
import re
import shlex
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdover.agents.clients import CLIENTS, connectable
from holdover.agents.unasked import PLAIN_COMMAND
from holdover.connect.setup import is_set_up
from support import needs
from support.commands import PROGRAM, put_program, run


def clients_files(home):
    ours = (home / ".handoffs", home / ".config/holdover", home / ".local/state")
    theirs = [path for path in home.rglob("*") if path.is_file() and not any(map(path.is_relative_to, ours))]
    return {path: path.read_bytes() for path in theirs}


def set_up():
    return [name for name in connectable() if is_set_up(CLIENTS[name])]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts programs of these names on a PATH that has no client but them."""
    folder = put_program(tmp_path / "bin", "holdover").parent
    shells = [os.path.dirname(needs.POWERSHELL)] if needs.IS_WINDOWS and needs.POWERSHELL else []
    monkeypatch.setenv("PATH", os.pathsep.join([str(folder), *shells]))

    def put(*names):
        for name in names:
            put_program(folder, name)

    return put


@pytest.mark.parametrize("agent", ["opencode", "copilot", "pi", "qwen"])
def test_a_client_is_connected_checked_and_disconnected(holdover, home, install, agent):
    needs.hook_shell_of(agent)
    install(agent)
    (home / ".qwen").mkdir()
    (home / ".qwen/settings.json").write_text('{"permissions": {"allow": ["Bash(ls)"]}}')
    before = clients_files(home)
    holdover("setup", agent)
    assert f"ok      {CLIENTS[agent].label}: connected" in holdover("doctor")
    assert "nothing to change" in holdover("setup", agent)
    assert not [path for path, text in clients_files(home).items() if b"HOLDOVER_" in text]
    next(home.rglob("SKILL.md")).unlink()
    assert f"out of date; run `holdover setup {agent}`" in holdover("doctor", status=1)
    holdover("setup", agent, "--remove")
    assert clients_files(home) == before


def test_with_no_name_every_client_that_is_found_is_connected_after_a_yes(holdover, home, install):
    install("claude", "qwen", "pi")  # This `pi` has no folder, so it may be another program.
    shown = holdover("setup", "--dry-run")
    assert "Qwen Code\n  Adds to ~/.qwen/settings.json" in shown
    assert "Connect Claude Code, Qwen Code? With no terminal to ask at, add --yes." in holdover(
        "setup", status=2
    )
    assert (set_up(), clients_files(home)) == ([], {})
    assert "Connected Qwen Code." in holdover("setup", "--yes")
    assert set_up() == ["claude", "qwen"]
    assert holdover("setup").count("nothing to change") == 2
    holdover("setup", "opencode")
    assert "Deletes ~/.config/opencode/plugins/holdover.js" in holdover("setup", "--remove", "--dry-run")
    assert set_up() == ["claude", "opencode", "qwen"]
    holdover("setup", "--remove", "--yes")
    assert (set_up(), clients_files(home)) == ([], {})
    assert "No client is set up" in holdover("setup", "--remove")


def test_one_client_s_broken_settings_hold_up_no_other(holdover, home, install):
    assert "no client is on PATH" in holdover("setup", "--yes", status=1)
    install("qwen", "copilot")
    (home / ".qwen").mkdir()
    (home / ".qwen/settings.json").write_text("{ broken")
    assert "Qwen Code is left out" in holdover("setup", "--yes", status=1)
    assert set_up() == ["copilot"]


def test_copilot_s_hooks_speak_its_dialect(holdover, repo):
    def hook(event, session):
        return run("hook", "copilot", event, stdin=json.dumps({"sessionId": session, "cwd": str(repo)})).out

    holdover("note", "the lamp", env={"COPILOT_AGENT_SESSION_ID": "first"})
    assert hook("sessionEnd", "first") == ""
    assert "the lamp" in json.loads(hook("sessionStart", "second"))["additionalContext"]
    assert [(row["agent"], row["state"]) for row in holdover.json("list")] == [("copilot", "ended")]


@pytest.mark.parametrize(
    ("tool", "subject", "options", "is_allowed"),
    [
        ("bash", "holdover note --as trap 'a $1 `b`\nc'", "", True),
        ("bash", "holdover block next", "--deny-tool=shell(rm:*)", True),
        ("bash", "holdover brief", "--deny-tool shell", False),
        ("bash", "holdover brief", "--deny-tool=shell(holdover:*)", False),
        ("bash", "holdover brief > x", "", False),
        ("powershell", "holdover note 'it''s $1'", "", True),
        ("powershell", "holdover note 'it’; x; ’s'", "", False),
        ("edit", "/drafts/one.md", "", True),
        ("edit", "/drafts/one.md", "--deny-tool write", False),
        ("edit", "/drafts/../one.md", "", False),
    ],
)
def test_copilot_is_spared_a_question_only_for_a_plain_call(tool, subject, options, is_allowed):
    if tool == "bash" and needs.IS_WINDOWS:
        tool = "powershell"
    request = {"toolName": tool, "toolInput": {"command": subject, "file_path": subject}}
    script = (
        f"import subprocess; subprocess.run({[PROGRAM, 'hook', 'copilot', 'permissionRequest', '/drafts']})"
    )
    client = [sys.executable, "-c", script, *options.split()]
    answer = subprocess.run(client, input=json.dumps(request), capture_output=True, text=True).stdout
    assert answer == ('{"behavior": "allow"}\n' if is_allowed else "")


def test_qwen_gets_no_rule_for_a_command_and_a_yes_only_for_a_plain_one(holdover, home):
    def answer(command):
        request = {"hook_event_name": "PermissionRequest", "tool_name": "run_shell_command"}
        return run("hook", "qwen", stdin=json.dumps(request | {"tool_input": {"command": command}})).out

    holdover("setup", "qwen")
    assert "(holdover " not in (home / ".qwen/settings.json").read_text()
    plain = 'holdover note "a & b"' if needs.IS_WINDOWS else "holdover note '$(x)'"
    assert json.loads(answer(plain))["hookSpecificOutput"]["decision"] == {"behavior": "allow"}
    assert answer('holdover note "$(x)"') == ""


@pytest.mark.parametrize(
    "command",
    ["holdover notebook", "holdover block done", "holdover triage", "X=1 holdover brief", "holdover brief\n",
     "holdover note $HOME", 'holdover note "$(x)"', "holdover note *", "holdover note ~", "holdover note $'a'"],
)  # fmt: skip
def test_what_is_not_a_plain_command(command):
    assert not re.fullmatch(PLAIN_COMMAND, command)


PIECES = [*" '\"\\\n;&|<>$`(){}#*~!=a", "'\"'\"'", "'; x; '", '"b c"', " '$1 > y' "]


@needs.posix
@given(st.lists(st.sampled_from(PIECES), max_size=8))
def test_a_shell_finds_only_words_in_a_plain_command(pieces):
    command = "holdover note x"
    for piece in pieces:  # As much of it as is allowed, which a random text would hardly ever be.
        for longer in (command + piece, f"{command}'{piece}'", f'{command}"{piece}"'):
            if re.fullmatch(PLAIN_COMMAND, longer):
                command = longer
                break
    script = f'holdover() {{ printf "%s\\0" "$@"; }}; {command}'
    done = subprocess.run(["sh", "-c", script], capture_output=True, text=True)
    assert (done.stdout.split("\0")[:-1], done.stderr) == (shlex.split(command)[1:], "")
