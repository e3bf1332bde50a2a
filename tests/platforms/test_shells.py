"""Hook commands, allow rules and notes in each shell, and `doctor`'s run of the hooks."""

import json
import re
import subprocess
import sys
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdover.agents import unasked
from holdover.agents.clients import CLIENTS, connectable
from holdover.connect import installation
from holdover.system import shells
from holdover.system.shells import Shell
from support import needs
from support.commands import PROGRAM, put_program

WINDOWS_PROGRAM = r"C:\Users\ann\.local\bin\holdover.exe"
AWKWARD_FOLDERS = ["plain", "Ann Lee", "O'Brien & $ons (x86)", "Zoë’s"]


def plan_on_windows(agent, program=WINDOWS_PROGRAM):
    here = installation.this_copy()
    there = here._replace(program=[program], drafts=r"C:\Users\ann\.handoffs\drafts", windows=True)
    return CLIENTS[agent].plan(there)


def hooks_of(plan):
    return (plan.additions.get(plan.hooks_path) or json.loads(plan.files[plan.hooks_path]))["hooks"]


def test_each_client_gets_the_hook_that_it_can_run_on_windows():
    def start_hook(agent, program=WINDOWS_PROGRAM):
        return hooks_of(plan_on_windows(agent, program))["SessionStart"][0]["hooks"][0]

    spaced = r"C:\Users\Nobody's Home\holdover.exe"
    for agent in ("claude", "qwen"):
        assert (start_hook(agent)["command"], start_hook(agent)["args"]) == (WINDOWS_PROGRAM, ["hook", agent])
    for agent in ("codex", "gemini"):
        assert start_hook(agent)["command"] == f"C:/Users/ann/.local/bin/holdover.exe hook {agent}"
    assert start_hook("codex", spaced)["command"] == f'"{spaced}" hook codex'
    assert start_hook("gemini", spaced)["command"] == r"& 'C:\Users\Nobody''s Home\holdover.exe' hook gemini"
    (asking,) = hooks_of(plan_on_windows("copilot"))["permissionRequest"]
    assert asking["powershell"].endswith(r"hook copilot permissionRequest 'C:\Users\ann\.handoffs\drafts'")
    assert asking["matcher"] == "powershell|edit"


def test_allow_rules_name_powershell_and_the_drafts_as_each_client_writes_paths():
    def allowed(agent):
        (settings,) = plan_on_windows(agent).additions.values()
        return set(settings["permissions"]["allow"])

    claudes = {
        "Bash(holdover note *)",
        "PowerShell(holdover note *)",
        "Edit(//c/Users/ann/.handoffs/drafts/**)",
    }
    assert claudes <= allowed("claude")
    assert "Edit(//C:/Users/ann/.handoffs/drafts/**)" in allowed("qwen")

    (policy,) = (text for path, text in plan_on_windows("gemini").files.items() if path.endswith(".toml"))

    def gemini_allows(path):
        arguments = json.dumps({"file_path": path}, separators=(",", ":"))
        return bool(re.search(tomllib.loads(policy)["rule"][1]["argsPattern"], arguments))

    assert gemini_allows(r"C:\Users\ann\.handoffs\drafts\one.md")
    assert gemini_allows("c:/Users/ann/.handoffs/drafts/one.md")
    assert not gemini_allows(r"C:\Users\ann\.handoffs\drafts\..\one.md")


def in_powershell(script):
    command = [needs.POWERSHELL, "-NoProfile", "-NonInteractive", "-Command", script]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


@needs.powershell
def test_powershell_runs_a_line_from_any_folder(home):
    programs = [put_program(home / name, "tool", "print(sys.argv[1:])") for name in AWKWARD_FOLDERS]
    lines = [shells.line([str(program), "hook", "it's $x"], Shell.POWERSHELL) for program in programs]
    assert in_powershell("\n".join(lines)).splitlines() == [str(["hook", "it's $x"])] * len(programs)


@needs.windows
@pytest.mark.parametrize("folder", AWKWARD_FOLDERS[:3])
def test_cmd_runs_a_line_from_any_folder(home, folder):
    program = put_program(home / folder, "tool", "print(sys.argv[1:])")
    done = subprocess.run(shells.starting([str(program), "hook", "codex"], Shell.CMD), capture_output=True)
    assert done.stdout.strip() == b"['hook', 'codex']"


@needs.powershell
@pytest.mark.parametrize("passing", ["Standard", "Legacy"])  # The second is how version 5 passes arguments.
def test_powershell_keeps_a_note_whole(holdover, passing):
    note = "It's $1,450, says `price`; Zoë’s “best” & 100%\nand a second line"
    quoted = "'" + note.replace("'", "''").replace("’", "’’") + "'"
    assert re.fullmatch(unasked.PLAIN_IN_POWERSHELL, f"holdover note {quoted}")
    in_powershell(f"$PSNativeCommandArgumentPassing = '{passing}'; & '{PROGRAM}' note --session s1 {quoted}")
    assert holdover.texts("s1") == [note]


@pytest.mark.parametrize(
    "arguments", ["'a’; x; ‘b'", '"$(x)"', "@x", "(x)", "a`\nx", "a; x", "a > x", "--% %PATH%", "'a''", "{x}"]
)
def test_what_powershell_would_obey_is_not_plain(arguments):
    assert not re.fullmatch(unasked.PLAIN_IN_POWERSHELL, f"holdover note {arguments}")


@given(st.text("a \"'“”&|<>^%$`\\;\n(", max_size=8))
def test_no_shell_finds_anything_to_obey_outside_double_quotes(arguments):
    if re.fullmatch(unasked.PLAIN_IN_ANY_SHELL, f"holdover note {arguments}"):
        outside, inside = arguments.split('"')[::2], arguments.split('"')[1::2]
        assert set("".join(outside)) <= {"a", " "}
        assert set("".join(inside)).isdisjoint("“”%$`\\\n")


def link_of(holdover, agent):
    links = json.loads(holdover.attempt("doctor", "--json").out)
    return next(link for link in links if link["name"] == CLIENTS[agent].label)


@pytest.mark.parametrize("agent", connectable())
def test_doctor_runs_the_hook_and_leaves_the_store_alone(holdover, home, store, monkeypatch, agent):
    needs.hook_shell_of(agent)
    script = home / "wrapper.py"
    monkeypatch.setattr(installation, "program", lambda: [sys.executable, str(script)])
    holdover("setup", agent)

    script.write_text("raise SystemExit('No module named holdover')")
    assert "does not work: No module named holdover" in link_of(holdover, agent)["detail"]
    script.write_text("")
    assert "its answer was not holdover's" in link_of(holdover, agent)["detail"]

    before = {path: path.read_bytes() for path in store.rglob("*") if path.is_file()}
    script.write_text("from holdover.cli.main import run; run()")
    assert "does not work" not in link_of(holdover, agent)["detail"]
    assert {path: path.read_bytes() for path in store.rglob("*") if path.is_file()} == before
