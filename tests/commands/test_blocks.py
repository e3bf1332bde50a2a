import os
import re

import pytest

from support import needs
from support.commands import THOROUGH, configure, git, is_private, run, spawn
from support.samples import PLAN, WORK, draft
from support.screen import story, workspace


@pytest.fixture
def plan(repo):
    (repo / "Blocks.md").write_text(PLAN)
    git(repo, "add", ".")
    git(repo, "commit", "-m", "Plan")


def states(holdover):
    return [block["state"] for block in holdover.json("block", "list")]


def test_one_block_to_a_session_and_only_when_its_checks_pass(holdover, repo, plan, store):
    taken = holdover("block", "next", "--session", "s1")
    assert all(
        part in taken
        for part in ("Nobody can change", "Move the last callers", "test -e moved.txt", "not approved")
    )
    assert "not approved" in holdover("block", "finish", "--session", "s1", status=1)
    holdover("allow", status=2)
    holdover("allow", "--yes")
    assert "Move the last callers: 1 left" in holdover("block", "list")
    assert "exited 1" in holdover("block", "finish", "--session", "s1", status=1)
    (repo / "moved.txt").touch()
    assert "wait for a fresh chat" in holdover("block", "finish", "--session", "s1")
    record = (store / "ledger/blocks/Retire the old exporter.md").read_text()
    assert all(part in record for part in ("Files changed: moved.txt", "exited 0", "\n      all moved"))
    assert "finished on main" in holdover("block", "list")
    holdover("block", "next", "--session", "s1", status=3)

    holdover("block", "next", "--session", "s2")
    holdover("block", "finish", "--session", "s2")
    assert states(holdover) == ["finished", "waiting"]
    holdover("sign-off", "read")
    assert states(holdover) == ["finished", "finished"]
    assert re.sub(r"Finished: .*\n\n", "", (repo / "Blocks.md").read_text()) == PLAN


def test_blocks_are_added_and_released(holdover, repo):
    holdover(
        "block",
        "add",
        "First",
        "--purpose",
        "# Why",
        "--item",
        "a",
        "--check",
        "echo `date`",
        "--sign-off",
        "Looks right",
    )
    (block,) = holdover.json("block", "list")
    assert (block["checks"], block["items"][0]["text"], block["sign_offs"][0]["text"]) == (
        ["echo `date`"],
        "a",
        "Looks right",
    )
    holdover("block", "next", "--session", "s1")
    holdover("block", "release", "First", "--session", "s2", status=3)
    holdover("block", "release", "--session", "s1")
    assert states(holdover) == ["open"]


def test_a_label_with_no_blank_line_still_gates(holdover, repo):
    (repo / "Blocks.md").write_text("## A\nWhy.\n- [ ] do it\n**Finished when:**\n- `false`\n")
    (block,) = holdover.json("block", "list")
    assert (block["checks"], [item["text"] for item in block["items"]]) == (["false"], ["do it"])


@needs.posix
def test_a_changed_command_needs_approval_again_and_a_slow_one_times_out(holdover, repo, home):
    configure(home, "count_seconds = 1\n")
    board = holdover.notes("s1", "`count: echo 41` left, `count: sleep 30` slow")
    holdover("allow", "--yes")
    assert "41 left, `count: sleep 30` (timed out)" in holdover("show", "s1")
    board.write_text(board.read_text().replace("echo 41", "echo  42").replace("sleep 30", "true"))
    assert "`count: echo  42` (not approved)" in holdover("show", "s1")


@needs.posix
@story
async def test_no_command_from_a_clone_runs_unapproved(holdover, repo, home, client):
    span = f"`count: touch {home}/ran`"
    (repo / "Blocks.md").write_text(f"## A\n\n- {span}\n\nFinished when:\n- `touch {home}/ran`\n")
    (repo / "HandOver.md").write_text(WORK.replace("Move the", span))
    (repo / ".claude").mkdir()
    (repo / ".claude/session-a.md").write_text(f"- {span}\n")
    holdover("save", "--session", "s0", stdin=draft("Ship it"))
    for command in (
        "brief --full",
        "block list",
        "block next",
        "block finish",
        "load",
        "show session-a",
        "status",
        "check",
        "search touch",
    ):
        holdover.attempt(*command.split(), "--session", "s1")
    async with workspace() as person:
        await person.sees("not approved", "handoff")
        await person.press("B")
        await person.sees("Blocks")
    holdover("allow", "--yes")
    client("s2").start()
    assert not (home / "ran").exists()
    holdover("block", "list")
    assert (home / "ran").exists()


@needs.posix
def test_prove_records_the_real_result(holdover, repo):
    assert run("prove", "--session", "s1", "--", "sh", "-c", "exit 4").status == 1
    assert run("prove", "--session", "s1", "--", "echo", "--json").out == "--json\n"
    failed, passed = holdover.texts("s1")
    assert f"`sh -c 'exit 4'` exited 4 at {git(repo, 'rev-parse', 'HEAD')[:10]}" in failed
    assert "exited 0" in passed


@pytest.mark.parametrize("command", [["load"], ["block", "next"]])
def test_eight_racing_processes_have_one_winner(holdover, repo, command):
    for number in range(200 if THOROUGH else 3):
        holdover("save", "--session", f"saver-{number}", stdin=draft(f"Task {number}"))
        (repo / "Blocks.md").write_text(f"## Block {number}\n\nWhy {number}.\n")
        racers = [spawn(*command, "--session", f"r{number}-{n}") for n in range(8)]
        outputs = [racer.communicate() for racer in racers]
        assert sorted(racer.returncode for racer in racers) == [0] + [3] * 7, outputs


def test_a_killed_owner_s_block_is_freed_with_a_patch_of_all_its_work(
    holdover, repo, plan, home, store, client
):
    for number in range(30):
        (repo / f"f{number}.txt").write_text("old\n")
    git(repo, "add", ".")
    git(repo, "commit", "-m", "Files")
    owner = client("owner")
    holdover("block", "next", env=owner.env)
    work = {f"f{n}.txt": b"new %d\n\n" % n for n in range(30)} | {
        "new dir/é.bin": bytes(range(256)),
        "empty": b"",
        "staged": b"s \n",
        "crlf": b"a\r\n",
    }
    for name, data in work.items():
        (repo / name).parent.mkdir(exist_ok=True)
        (repo / name).write_bytes(data)
    git(repo, "add", "staged")
    (repo / "app.py").unlink()
    git(repo, "init", "inner")
    (home / ".gitconfig").write_text(
        "[diff]\nnoprefix = true\nexternal = false\ncontext = 0\n[color]\nui = always\n[status]\nshowUntrackedFiles = no\n"
    )
    assert "Read the report" in holdover("block", "next", "--session", "early")
    before = {path: path.read_bytes() for path in repo.rglob("*") if path.is_file()}

    owner.kill()
    assert "is gone" in client("next").start()[1]
    said = holdover("block", "next", "--session", "next")
    assert all(
        part in said
        for part in (
            "Retire the old exporter (held by next)",
            "35 uncommitted files",
            "still in the tree",
            "inner/",
        )
    )
    assert {path: path.read_bytes() for path in repo.rglob("*") if path.is_file()} == before
    (patch,) = store.glob(".holdover/rescued/*.patch")
    assert is_private(patch)
    git(home, "clone", repo, copy := home / "copy")
    git(copy, "apply", patch)
    assert {name: (copy / name).read_bytes() for name in work} == work
    assert not (copy / "app.py").exists()
    assert "You no longer hold the block" in client("owner").start("resume")[0]


def test_a_cleared_session_frees_its_block_and_not_its_save(holdover, repo, plan, client):
    holdover("save", "--session", "saver", stdin=draft("Ship it"))
    owner = client("owner")
    holdover("load", env=owner.env)
    holdover("block", "next", env=owner.env)
    owner.hook("SessionEnd", reason="clear")
    assert "Retire the old exporter" in holdover("block", "next", "--session", "next")
    holdover("load", "--session", "next", status=3)


@pytest.mark.parametrize(
    ("fate", "freed"),
    [
        ("killed", True),
        ("pid reused", True),
        ("alive", False),
        ("sandboxed", False),
        ("saved", False),
        ("named", False),
    ],
)
def test_a_save_is_offered_again_only_if_its_owner_surely_died(holdover, repo, client, fate, freed):
    holdover("save", "--session", "saver", stdin=draft("Ship the exporter"))
    owner = client("owner")
    holdover("load", "--session", "owner", env={} if fate == "named" else owner.env)
    board, pid = holdover.path("owner"), owner.process.pid
    if fate == "saved":
        holdover("save", stdin=draft("Something else"), env=owner.env)
    if fate != "alive":
        owner.kill()
    if fate == "pid reused":
        board.write_text(board.read_text().replace(f"/{pid}/", f"/{os.getpid()}/"))
    if fate == "sandboxed":
        board.write_text(board.read_text().replace(f"/{pid}/", f"9/{pid}/"))
    assert holdover.attempt("load", "exporter", "--session", "next").status == (0 if freed else 3)


def test_a_claim_stays_if_the_work_cannot_be_rescued(holdover, repo, plan, client, home):
    owner = client("owner")
    holdover("block", "next", env=owner.env)
    owner.kill()
    assert "Its claim stays" in holdover("block", "next", "--session", "next", env={"PATH": str(home)})
    assert holdover.json("block", "list")[0]["owner"] == "owner"


def test_prose_is_no_check(holdover, repo):
    (repo / "Blocks.md").write_text(
        "## A\n\nDone when green we party.\n\n- [ ] `rm -r build`\n\nFinished when:\n- `true`\n\n### Notes\n\n- never `make clean`\n"
    )
    assert holdover.json("block", "list")[0]["checks"] == ["true"]


def test_an_agent_neither_signs_off_nor_reopens(holdover, repo, plan, client):
    agent = client("s1").env
    holdover("block", "next", "Read", env=agent)
    holdover("block", "finish", env=agent)
    for action in ("tick", "release"):
        holdover("block", action, "Read", env=agent, status=3)
    assert states(holdover) == ["open", "waiting"]


def test_a_renamed_block_keeps_its_owner(holdover, repo, plan):
    holdover("block", "next", "--session", "s1")
    (repo / "Blocks.md").write_text(PLAN.replace("Retire the old", "Remove the old"))
    assert holdover.json("block", "list")[0]["owner"] == "s1"


@needs.posix
def test_a_sandboxed_session_can_free_what_its_hook_saw_die(holdover, repo, plan, client, monkeypatch):
    owner = client("owner")
    holdover("block", "next", env=owner.env)
    (repo / "work.txt").write_text("unsaved\n")
    (repo / "app.py").unlink()
    os.mkfifo(repo / "app.py")  # As a sandbox hides a file.
    owner.kill()
    assert "is gone" in client("next").start()[0]
    monkeypatch.setattr("holdover.agents.process.namespace", lambda: "inside")
    assert "Rescued 1 uncommitted file;" in holdover("block", "next", "--session", "next")
