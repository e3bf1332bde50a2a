import os
import re
import sys

import pytest

from support import needs
from support.commands import git, spawn
from support.samples import PLAN, TOKEN

ORDERED = "# Plan\n\n## Ship\n\nAfter: build, Test\n\n## Build\n\n## Test\n\nAfter: “Build”.\n"


def states(holdover, **options):
    return [block["state"] for block in holdover.json("block", "list", **options)]


def work(holdover, session, *title, **options):
    taken = holdover.json("block", "next", *title, "--session", session, **options)
    holdover("block", "finish", "--session", session, **options)
    return taken["title"]


def commit(folder):
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Work")


@pytest.fixture
def plan(repo):
    (path := repo / "Blocks.md").write_text(ORDERED)
    commit(repo)
    return path


def test_a_clone_with_no_store_sees_a_finish(holdover, repo, plan, home):
    head = git(repo, "rev-parse", "HEAD")[:10]
    work(holdover, "s1")
    assert re.search(
        rf"## Build\n\nFinished: \d{{4}}-\d\d-\d\d at {head} on main\n\n## Test", plan.read_text()
    )
    commit(repo)
    git(home, "clone", repo, clone := home / "clone")
    teammate = {"cwd": clone, "env": {"HOLDOVER_HOME": str(home / "other")}}
    assert states(holdover, **teammate) == ["open", "finished", "open"]
    assert work(holdover, "t1", **teammate) == "Test"


def test_a_teammate_can_sign_off_what_was_checked_elsewhere(holdover, repo, home):
    (repo / "Blocks.md").write_text(PLAN)
    work(holdover, "s1", "Read")
    teammate = {"env": {"HOLDOVER_HOME": str(home / "other")}}
    assert states(holdover, **teammate) == ["open", "waiting"]
    holdover("sign-off", "Read", **teammate)
    assert states(holdover) == ["open", "finished"]
    holdover("block", "release", "Read", **teammate)
    work(holdover, "t1", "Read", **teammate)
    assert states(holdover, **teammate) == ["open", "waiting"]
    holdover("sign-off", "Read")
    holdover("block", "release", "Read", **teammate)
    work(holdover, "t2", "Read", **teammate)
    assert states(holdover) == ["open", "waiting"]


@pytest.mark.parametrize(("command", "state"), [(["undo"], "held"), (["block", "release", "Build"], "open")])
def test_a_finish_is_taken_back_to_the_byte(holdover, plan, command, state):
    plan.write_bytes(original := ORDERED.replace("\n", "\r\n").encode())
    work(holdover, "s1")
    holdover(*command)
    assert (plan.read_bytes(), states(holdover)[1]) == (original, state)


def test_a_finish_that_is_deleted_from_the_plan_is_open_again(holdover, plan):
    work(holdover, "s1")
    plan.write_text(ORDERED)
    assert work(holdover, "s2") == "Build"


def test_a_tracked_plan_is_its_worktree_s_and_claims_are_shared(holdover, repo, plan, home):
    git(repo, "worktree", "add", "-b", "side", side := home / "side")
    holdover("block", "next", "--session", "s1", cwd=side)
    assert states(holdover) == ["open", "held", "open"]
    holdover("block", "finish", "--session", "s1", cwd=side)
    assert plan.read_text() == ORDERED
    assert "finished on side, not merged here" in holdover("block", "next", "--session", "s2", status=3)
    commit(side)
    git(repo, "merge", "side")
    assert work(holdover, "s2") == "Test"


def test_a_sign_off_reaches_the_plan_of_the_worktree_that_did_the_work(holdover, repo, home):
    (repo / "Blocks.md").write_text(PLAN)
    commit(repo)
    git(repo, "worktree", "add", "-b", "side", side := home / "side")
    work(holdover, "s1", "Read", cwd=side)
    holdover("sign-off", "Read")
    assert "\nFinished: " in (side / "Blocks.md").read_text()
    assert (repo / "Blocks.md").read_text() == PLAN


def test_an_untracked_plan_is_shared(holdover, repo, home):
    (repo / "Blocks.md").write_text(ORDERED)
    git(repo, "worktree", "add", "-b", "side", side := home / "side")
    work(holdover, "s1", cwd=side)
    assert "Finished: " in (repo / "Blocks.md").read_text()
    assert not (side / "Blocks.md").exists()


def test_blocks_are_taken_in_their_order(holdover, plan):
    assert "after “Build”, “Test”" in holdover("block", "next", "Ship", "--session", "s0", status=3)
    holdover("block", "add", "Rest", "--after", "shi")
    assert [work(holdover, f"s{number}") for number in range(4)] == ["Build", "Test", "Ship", "Rest"]


@pytest.mark.parametrize(("line", "message"), [
    ("After: Ship", "in a circle"), ("After: Build", "“Build” after “Build”"), ("After: Lunch", "“Lunch”, but no block"),
])  # fmt: skip
def test_an_impossible_order_is_named(holdover, plan, line, message):
    plan.write_text(ORDERED.replace("## Build\n", f"## Build\n{line}\n"))
    for action in ("list", "next"):
        assert message in holdover("block", action, "--session", "s1", status=1)


def test_a_rule_that_allows_all_of_block_allows_no_sign_off(holdover, repo, client):
    (repo / "Blocks.md").write_text(PLAN)
    work(holdover, "s1", "Read")
    person = holdover.json("note", "mine")["session"]
    for env in ({}, client("s1").env):
        for posing in ([], ["--session", person]):
            holdover("block", "tick", "Read", *posing, env=env, stdin="y\n", status=3)
    holdover("sign-off", "Read", "--session", person, env=client("s1").env, status=3)
    assert states(holdover) == ["open", "waiting"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_person_at_a_terminal_can_still_tick(holdover, repo):
    (repo / "Blocks.md").write_text(PLAN)
    work(holdover, "s1", "Read")
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"y\n")
    spawn("block", "tick", "Read", stdin=terminal).communicate(timeout=60)
    os.close(keyboard)
    os.close(terminal)
    assert states(holdover) == ["open", "finished"]


@needs.posix
def test_a_check_runs_as_written_and_its_secret_is_not_stored(holdover, repo, store):
    (repo / "Blocks.md").write_text(f"## A\n\nFinished when:\n- `echo {TOKEN} | tee out`\n")
    holdover("allow", "--yes")
    said = holdover("block", "next", "--session", "s1") + holdover("block", "finish", "--session", "s1")
    assert (repo / "out").read_text() == TOKEN + "\n"
    assert TOKEN not in said
    assert [path for path in store.rglob("*.md") if TOKEN in path.read_text()] == []
    assert "holds a secret" in holdover("block", "add", "B", "--check", f"echo {TOKEN}", status=1)


@needs.posix
def test_a_count_runs_as_written(holdover, repo):
    (repo / "Blocks.md").write_text(f"## A\n\n- `count: printf {TOKEN} | wc -c` long\n")
    holdover("allow", "--yes")
    assert f"{len(TOKEN)} long" in holdover("block", "list")


def test_a_block_that_the_first_release_finished_stays_finished(holdover, plan, store):
    holdover("block", "next", "--session", "s1")
    state = store / "ledger/blocks/Build.md"
    state.write_text(
        "---\nblock: Build\nblock_state: finished\nnext_session: s1\nworked_by: s1\nbranch: main\n---\n"
    )
    assert work(holdover, "s2") == "Test"
