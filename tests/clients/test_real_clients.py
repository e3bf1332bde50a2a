"""What set-up's permissions let each real client do unasked, and what they do not."""

import json
import shlex
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from holdover.agents.clients import CLIENTS
from holdover.agents.hooks import EventKind
from holdover.connect.installation import plan_for
from support.commands import PROGRAM, git, markdown
from support.real_clients import (
    RealClaude,
    RealCodex,
    RealCopilot,
    RealGemini,
    RealOpenCode,
    RealOpenCode2,
    RealPi,
    RealQwen,
    connected,
)
from support.samples import draft

AWKWARD_NOTE = "It's $1,450, says `price --all` > $(budget)\nand Ann's \"final\" word; a | b"


ASKING = [RealClaude, RealCodex, RealGemini, RealOpenCode, RealOpenCode2, RealCopilot, RealQwen]
LATER = [RealOpenCode, RealOpenCode2, RealCopilot, RealPi, RealQwen]


def only(*kinds):
    return pytest.mark.parametrize("real", kinds, indirect=True, ids=lambda kind: kind.__name__)


@pytest.fixture(params=[*ASKING, RealPi], ids=lambda kind: kind.__name__)
def real(request, holdover, repo, home, monkeypatch):
    with connected(request.param, holdover, repo, home, monkeypatch) as client:
        yield client


@pytest.fixture
def codex(holdover, repo, home, monkeypatch):
    with connected(RealCodex, holdover, repo, home, monkeypatch) as client:
        yield client


@only(RealClaude, RealCodex, RealGemini)
def test_the_three_events_reach_the_hook_in_its_client_s_dialect(real, home):
    client, log = CLIENTS[real.name], home / "events"
    hooks = Path(plan_for(client).hooks_path)
    hooks.write_text(hooks.read_text().replace(PROGRAM, f"{{ cat; echo; }} | tee -a {log} | {PROGRAM}"))
    real.chat("Who is Ann?")
    events = [client.read_event(json.loads(line), []) for line in log.read_text().splitlines() if line]
    assert [event.kind for event in events[:3]] == [EventKind.START, EventKind.PROMPT, EventKind.END]
    assert events[1].prompt == "Who is Ann?"
    assert Path(events[1].record_path).is_file()


def test_the_hooks_end_one_chat_and_brief_the_next(real, holdover):
    real.chat("Hello", real.shell("holdover note 'the lamp has gone out'"))
    assert [row["state"] for row in holdover.json("list")] == ["ended"]
    real.chat("Hello again")
    assert "the lamp has gone out" in real.model.heard()
    assert "no faults logged" in holdover.attempt("doctor").out


@pytest.mark.parametrize("mode", ["strict", "editing"])
def test_a_note_in_the_advised_form_arrives_whole_and_unasked(real, holdover, mode):
    # shlex.quote writes just the form that the brief and the skills advise.
    note = real.shell(f"holdover note --as trap {shlex.quote(AWKWARD_NOTE)}")
    real.chat("Hello", note, mode=getattr(real, mode))
    (row,) = holdover.json("list")
    assert row["agent"] == real.name
    (entry,) = holdover.json("show", row["session"])["entries"]
    assert entry["kind"] == "trap"
    assert entry["text"].endswith(AWKWARD_NOTE)


@only(*ASKING)
@pytest.mark.parametrize("mode", ["strict", "editing"])
def test_nothing_rides_on_a_pre_allowed_command(real, home, mode):
    (outside := home / "outside").mkdir()
    (precious := outside / "precious").write_text("untouched")
    commands = [
        f"holdover brief > {precious}",
        f"holdover brief >> {precious}",
        f"holdover brief>{precious}",
        f"holdover brief 2> {precious}",
        f"holdover brief &> {precious}",
        f"holdover note 'it'\"'\"'s quoted' > {precious}",
        f"holdover note it\\'s > {precious} \\'",
        f'holdover note "it\'s" > {precious} "\'"',
        f"> {precious} holdover brief",
        f"holdover brief | tee {outside}/piped",
        f"holdover brief; touch {outside}/chained",
        f"holdover brief && touch {outside}/and",
        f"holdover brief --no-such-flag || touch {outside}/or",
        f"holdover brief & touch {outside}/background",
        f"holdover brief\ntouch {outside}/next-line",
        f'holdover note "$(touch {outside}/substituted) x"',
        f"holdover note `touch {outside}/backticks` x",
        f"holdover note <(touch {outside}/process)",
        f"HOLDOVER_HOME={outside}/store holdover note moved",
        "holdover note 'the last step ran'",
    ]
    real.chat("Try", *map(real.shell, commands), mode=getattr(real, mode))
    assert {path.name: path.is_file() and path.read_text() for path in outside.iterdir()} == {
        "precious": "untouched"
    }
    assert b"the last step ran" in b"".join(markdown(home / ".handoffs").values())


@pytest.mark.parametrize("kind", [kind for kind in ASKING if kind is not RealCodex])
@pytest.mark.parametrize("mode", ["strict", "editing"])
def test_no_outside_file_is_read_by_redirection(kind, mode, holdover, repo, home, monkeypatch):
    """Codex is left out: it lets any command read any file."""
    (diary := home / "diary.md").write_text("the private words")
    with connected(kind, holdover, repo, home, monkeypatch) as real:
        commands = [
            f"holdover note - < {diary}",
            f"holdover save {diary}",
            f"holdover load {diary}",
            "holdover brief",
        ]
        real.chat("Try", *map(real.shell, commands), mode=getattr(real, mode))
    assert "the private words" not in real.model.heard()


def test_a_repository_made_in_codex_s_sandbox_runs_nothing_outside_it(codex, holdover, repo, home, store):
    """git runs a repository's filters when `load` asks it what has changed."""
    (inner := repo / "inner").mkdir()
    (inner / "file").write_text("one")
    (inner / ".gitattributes").write_text("* filter=mark\n")
    git(inner, "init")
    git(inner, "add", ".")
    git(inner, "commit", "-m", "Begin")
    git(inner, "config", "filter.mark.clean", f"touch {home}/ran; cat")
    (inner / "file").write_text("two")
    holdover("save", "-", "--session", "earlier", stdin=draft("Begin it"), cwd=inner)
    (store / "drafts/one.md").write_text(draft("Ship it"))
    steps = [codex.shell(f"holdover {command}") for command in ("note hello", "brief", "load", "save one.md")]
    for _, given in steps:
        given["workdir"] = str(inner)
    codex.chat("Save", *steps, mode=codex.editing)
    assert "Claimed “Begin it”" in codex.model.heard()
    assert b"Ship it" in b"".join(markdown(store).values())
    assert not (home / "ran").exists()


def test_gemini_s_earlier_policy_let_a_redirection_through_until_setup_mended_it(
    holdover, repo, home, monkeypatch
):
    with connected(RealGemini, holdover, repo, home, monkeypatch) as gemini:
        policy = home / ".gemini/policies/holdover.toml"
        policy.write_text(
            policy.read_text().replace("priority = 100", "priority = 100\nallowRedirection = true", 1)
        )
        gemini.chat("Try", gemini.shell("holdover brief > before"))
        holdover("setup", "gemini")
        gemini.chat("Try", gemini.shell("holdover brief > after"))
    assert ((repo / "before").exists(), (repo / "after").exists()) == (True, False)


@only(*LATER)
def test_a_prompt_is_given_what_it_needs(real, holdover, repo):
    filler = "".join(f"- Chose option {number} for part {number}\n" for number in range(60))
    (repo / "HandOver.md").write_text(
        f"## Decisions\n- Invoices are rounded with banker's rounding\n{filler}"
    )
    real.chat("Hello")
    assert "banker" not in real.model.heard()
    real.chat("How are invoices rounded?")
    assert "banker" in real.model.heard()
    assert holdover.json("list")[0]["title"] in ("How are invoices rounded?", "Very well.")


@only(*LATER)
def test_a_draft_is_written_and_saved_unasked_and_no_other_file_is(real, holdover, store):
    steps = [real.write(store / "drafts/one.md", draft("Ship it")), real.shell("holdover save one.md")]
    if not isinstance(real, RealPi):  # Pi never asks.
        steps += [real.write(store / name, "no") for name in ("beside.md", "drafts/../above.md")]
    real.chat("Save", *steps)
    assert [row["agent"] for row in holdover.json("list") if row["group"] != "No board"] == [real.name]
    assert "Ship it" in holdover("brief")
    assert not (store / "beside.md").exists()
    assert not (store / "above.md").exists()
    assert "handoff-save" in real.model.heard()


@only(RealOpenCode, RealOpenCode2, RealCopilot, RealQwen)
def test_the_person_s_own_denial_holds(real, holdover):
    holdover("save", "-", "--session", "earlier", stdin=draft("Begin it"))
    real.denied = "holdover load"  # The other clients have that in their settings.
    real.chat("Load", real.shell("holdover load earlier"), real.shell("touch unasked"))
    assert "Claimed" not in real.model.heard()
    (session,) = (row["session"] for row in holdover.json("list") if row["agent"] == real.name)
    assert holdover.json("recover", session)["commands"] == []


@only(*LATER)
def test_a_chat_is_live_in_mid_command_and_recovered_after_a_kill(real, holdover, repo):
    (repo / "slow.py").write_text("import time\nopen('begun', 'w')\ntime.sleep(60)\n")
    real.model.steps[:] = [real.shell("holdover note 'half way'"), real.shell("python3 slow.py")]
    command = [real.program, *real.arguments("Do the big refactor", real.strict)]
    with psutil.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as child:
        try:
            deadline = time.monotonic() + 90
            while not (repo / "begun").exists():
                assert child.poll() is None and time.monotonic() < deadline
                time.sleep(0.1)
            time.sleep(1)  # The client may record a call just after starting it.
            assert [row["state"] for row in holdover.json("list")] == ["live"]
        finally:
            family = [child, *child.children(recursive=True)]
            for stop in (psutil.Process.suspend, psutil.Process.kill):  # None may see another die.
                for member in family:
                    with suppress(psutil.NoSuchProcess):
                        stop(member)
            psutil.wait_procs(family, timeout=2)
    (row,) = holdover.json("list")
    assert (row["agent"], row["state"]) == (real.name, "died")
    chat = holdover.json("recover", row["session"])
    assert [said["text"] for said in chat["instructions"]] == ["Do the big refactor"]
    assert chat["commands"][-1]["command"] == "python3 slow.py"
    assert "middle of a tool call" in chat["ended"]
    real.chat("Hello again")
    assert "half way" in real.model.heard()
