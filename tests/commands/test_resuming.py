"""Which save or handoff a work tree goes on from."""

import os

import pytest

from support.commands import git
from support.samples import WORK, draft


def commit(folder, subject):
    git(folder, "add", ".")
    git(folder, "commit", "-m", subject)


@pytest.fixture
def handoff(repo):
    (path := repo / "HandOver.md").write_text(WORK)
    commit(repo, "Write the handoff")
    return path


@pytest.fixture
def side(repo, handoff, home):
    git(repo, "worktree", "add", tree := home / "side")
    return tree


def test_a_fresh_clone_resumes_from_the_file(holdover, repo, handoff, home):
    (repo / "app.py").write_text("changed\n")
    commit(repo, "Change the app")
    git(home, "clone", repo, clone := home / "clone")
    holdover("save", "-p", "garden", "--session", "g", stdin="- next: Plant the beans")
    loaded = holdover.json("load", cwd=clone)
    assert (loaded["session"], loaded["path"]) == ("", str(clone / "HandOver.md"))
    for words in (
        WORK.strip(),
        "1 commit since the handoff was written",
        "Change the app",
        "written: app.py",
    ):
        assert words in loaded["text"]
    assert "beans" not in loaded["text"]
    holdover("load", "kubernetes", cwd=clone, status=3)


def test_an_edited_handoff_is_as_old_as_its_file(holdover, repo, handoff):
    (repo / "app.py").write_text("changed\n")
    commit(repo, "Change the app")
    handoff.write_text(WORK + "- more\n")
    later = handoff.stat().st_mtime + 5
    os.utime(handoff, (later, later))
    assert "Commits since the handoff was written: none" in holdover("load")


def test_a_taken_save_blocks_only_while_it_is_current(holdover, handoff):
    holdover("save", "--session", "s1", stdin=draft("Ship it"))
    holdover("load", "--session", "s2")
    assert "taken by session s2" in holdover("load", "--session", "s3", status=3)
    holdover.notes("s2", "next: Announce it")
    holdover("triage", "s2", "--accept")
    assert "Announce it" in holdover("load", "--session", "s3")


def test_each_worktree_takes_its_own_save(holdover, side):
    holdover("save", "--session", "there", cwd=side, stdin=draft("Side task"))
    holdover("triage", "there", "--accept")
    assert "`holdover load there` claims “Side task”" in holdover("load", "--session", "a")
    holdover("save", "--session", "here", stdin=draft("Main task"))
    assert holdover.json("load", "--session", "b", cwd=side)["session"] == "there"
    assert holdover.json("load", "--session", "c")["session"] == "here"


def test_a_save_stays_with_its_branch_in_one_work_tree(holdover, repo, handoff):
    holdover("save", "--session", "s1", stdin=draft("Main task"))
    git(repo, "switch", "-c", "other")
    handoff.write_text(WORK.replace("Move the report", "Move the other thing"))
    commit(repo, "Another task")
    assert "Next task: Move the other thing" in holdover("brief")
    assert holdover.json("load", "--session", "s2")["session"] == ""
    git(repo, "switch", "main")
    assert "Next task (saved, not reviewed): Main task" in holdover("brief")


def test_a_later_fold_on_another_branch_holds_nothing_back(holdover, handoff, side):
    holdover("save", "--session", "here", stdin=draft("Main task"))
    holdover("save", "--session", "there", cwd=side, stdin=draft("Side task"))
    holdover("triage", "there", "--accept")
    handoff.write_text(WORK + "- A line by hand.\n")
    holdover("triage", "here", "--accept")
    assert holdover.texts("here")[0].startswith("Earlier task")
    assert handoff.read_text().count("Main task") == 2


def test_a_teammate_s_newer_task_is_not_rolled_back(holdover, handoff, clock):
    clock(-1)
    holdover("save", "--session", "s1", stdin=draft("My task"))
    handoff.write_text(pulled := WORK.replace("Move the report", "Move the teammate's thing"))
    assert "newer than the save's" in holdover("load", "--session", "s2")
    holdover("triage", "s1", "--accept")
    assert handoff.read_text() == pulled


def test_status_marks_a_newer_save_s_lines(holdover, handoff):
    holdover("save", "--session", "s1", stdin=draft("Ship it", "## Blocker\n\n- No key.\n"))
    (row,) = holdover.json("status")
    assert (row["next"][:4], row["saved"]) == ("Move", {"next": "Ship it", "blocker": "No key."})
    assert "Ship it (saved, not reviewed)" in holdover("status")
    holdover("triage", "s1", "--accept")
    assert "not reviewed" not in holdover("status")
    resolved = "## Resolved\n\n- No key.\n- Waiting for the sample CSV from accounts.\n"
    holdover("save", "--session", "s2", stdin=draft("Announce it", resolved))
    assert "Blocker: resolved: Waiting" in holdover("status")


def test_a_late_triage_leaves_the_newest_session_on_top_of_done(holdover, handoff, clock):
    for session in ("monday", "tuesday"):
        holdover.notes(session, f"done: Work of {session}")
        clock(24)
    for session in ("tuesday", "monday"):
        holdover("triage", session, "--accept")
    done = [line.rpartition(" · ")[2] for line in handoff.read_text().splitlines()[-3:]]
    assert done == ["Work of tuesday", "Work of monday", "Wrote the new exporter."]
