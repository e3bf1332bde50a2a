"""Two machines that share a store through git, and how each knows its own sessions."""

import builtins
import itertools
import os
import random
import zlib

import pytest

from holdover.agents import machine, process
from holdover.store import merge_driver
from holdover.text import times
from holdover.text.markdown import edits
from holdover.text.markdown.document import parse
from support import needs
from support.commands import git


@pytest.fixture
def machines(holdover, tmp_path):
    """Two homes whose stores are clones of one."""
    git(tmp_path, "init", "--bare", "-b", "main", origin := tmp_path / "origin.git")
    homes = [tmp_path / "laptop", tmp_path / "desktop"]
    git(tmp_path, "clone", origin, store := homes[0] / ".handoffs")
    git(store, "checkout", "-b", "main")
    git(store, "commit", "--allow-empty", "-m", "Begin")
    git(store, "push", "-u", "origin", "main")
    git(tmp_path, "clone", origin, homes[1] / ".handoffs")
    return homes


def on(home, folder=""):
    return {"cwd": home / folder, "env": {"HOME": str(home)}}


def sync(homes, how="--no-rebase"):
    for home in [*homes, homes[0]]:
        git(store := home / ".handoffs", "add", "-A")
        git(store, "commit", "--allow-empty", "-m", "Sync")
        git(store, "pull", how)
        git(store, "push")


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
def test_both_note_and_fold_on_one_day(holdover, machines, how):
    today = f"manual-{times.day(times.now())}"
    for turn, kinds in enumerate([("rule", "question"), ("question", "question"), ("decision", "about")]):
        for home, kind in zip(machines, kinds, strict=True):
            holdover("note", "-p", "novel", "--as", kind, f"{kind} {turn} of {home.name}", **on(home))
            assert holdover.texts(today, **on(home)) == [f"{kind} {turn} of {home.name}"]
            holdover("triage", "-p", "novel", today, "--fold", "all", **on(home))
        sync(machines, how)
    filed = {}
    for section in (machines[0] / ".handoffs/novel/HandOver.md").read_text().split("\n## ")[1:]:
        title, *items = filter(None, section.splitlines())
        filed.setdefault(title, set()).update(item.removeprefix("- ") for item in items)
    assert filed == {
        "House rules": {"rule 0 of laptop"},
        "Open threads": {"question 0 of desktop", "question 1 of laptop", "question 1 of desktop"},
        "Decisions": {"decision 2 of laptop"},
        "About us": {"about 2 of desktop"},
    }


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
def test_an_item_that_one_closed_stays_closed_beside_the_other_s_fold(holdover, machines, how):
    laptop, desktop = machines

    def fold(home, session, text):
        holdover("note", "-p", "novel", "--session", session, text, **on(home))
        holdover("triage", "-p", "novel", session, "--fold", "all", **on(home))

    fold(laptop, "a", "rule: No spoilers")
    fold(laptop, "a", "question: Who lit the lamp?")
    sync(machines, how)
    fold(laptop, "b", "resolved: No spoilers")
    fold(desktop, "c", "rule: No puns")
    sync(machines, how)
    for home in machines:
        handoff = (home / ".handoffs/novel/HandOver.md").read_text()
        assert "## House rules\n\n- No puns\n\n" in handoff
        assert "- No spoilers" not in handoff


@pytest.mark.parametrize("how", ["--no-rebase", "--rebase"])
def test_both_triage_one_board_on_one_day(holdover, machines, how):
    laptop, desktop = machines
    for text in ("about: both fold", "about: one folds", "both keep", "one discards"):
        holdover("note", "-p", "novel", "--session", "a", text, **on(laptop))
    sync(machines, how)
    holdover("triage", "-p", "novel", "a", "--fold", "1,2", **on(laptop))
    holdover("note", "-p", "novel", "--session", "a", "came later", **on(laptop))
    holdover("triage", "-p", "novel", "a", "--fold", "1", "--discard", "2,4", **on(desktop))
    sync(machines, how)
    for home in machines:
        assert holdover.texts("a", **on(home)) == ["both keep", "came later"]
        assert (home / ".handoffs/novel/HandOver.md").read_text().count("fold") == 2
    (session,) = holdover.json("timeline", "-p", "novel", **on(desktop))
    assert [entry["fate"] for entry in session["entries"]] == [
        "folded",
        "folded",
        "kept",
        "discarded",
        "waiting",
    ]


@pytest.mark.parametrize(
    ("ours", "theirs"), [("next_session: b", "next_session: c"), ("title: x", "title: y")]
)
def test_what_only_a_person_can_settle_is_left_to_git(tmp_path, ours, theirs):
    paths = [tmp_path / name for name in ("base", "ours", "theirs")]
    for path, line in zip(paths, ("agent: claude", ours, theirs), strict=True):
        path.write_text(f"---\n{line}\n---\n\n- a note\n")
    assert merge_driver.main(*map(str, paths)) == 1
    assert ours in paths[1].read_text()


def test_a_note_outlives_the_other_machine_s_triage_of_the_marked_entry():
    base, ours, theirs = map(
        parse, ("- one\n- two ←current\n", "- one\n- two\n- three ←current\n", "- one\n")
    )
    assert merge_driver.merged(base, ours, theirs).text == "- one\n- three ←current\n"


@pytest.mark.parametrize("seed", range(60))
def test_a_merged_board_has_what_either_added_and_neither_removed(seed):
    dice, numbers = random.Random(seed), itertools.count()
    shapes = ["w{}", "w{}\nmore", "w{}\n- sub", "w{}\n\nparagraph", "```\nw{}\n```", "# w{}"]

    def with_notes(board, most):
        for _ in range(dice.randint(0, most)):
            note = dice.choice(["", "rule", "next"]), dice.choice(shapes).format(next(numbers))
            board = edits.appended(board, [note], "10:00", mark=True)
        return board

    def triaged(board):
        return edits.without_markers(
            edits.without(board, [each for each in board.entries if dice.random() < 0.4])
        )

    start = with_notes(parse("---\nholdover: 1\n---\n".replace("\n", dice.choice(["\n", "\r\n"]))), 5)
    boards = [start, with_notes(triaged(start), 2), with_notes(dice.choice([start, triaged(start)]), 2)]
    base, ours, theirs = ({entry.text for entry in board.entries} for board in boards)
    merged = [entry.text for entry in merge_driver.merged(*boards).entries]
    assert sorted(merged) == sorted((ours & theirs) | ((ours | theirs) - base))


def test_both_begin_one_repository_s_project_at_different_paths(holdover, machines, repo):
    folders = ["code/ledger", "src/ledger"]
    for home, folder in zip(machines, folders, strict=True):
        git(repo, "clone", repo, home / folder)
        holdover("note", "--session", home.name, f"next: Task of {home.name}", **on(home, folder))
        holdover("triage", home.name, "--fold", "1", **on(home, folder))
        holdover("note", f"by hand on {home.name}", **on(home, folder))
    sync(machines)
    for home, folder in zip(machines, folders, strict=True):
        (row,) = holdover.json("status", **on(home, folder))
        assert (row["project"], row["waiting"]) == (str(home / folder), 2)


def test_two_projects_that_were_begun_under_one_name_are_not_joined(holdover, machines):
    folders = ["acme/site", "globex/site"]
    for home, folder in zip(machines, folders, strict=True):
        (home / folder).mkdir(parents=True)
        holdover("note", "--session", home.name, f"rule: secret of {home.name}", **on(home, folder))
    sync(machines)
    told = holdover("brief", **on(machines[0], folders[0]))
    assert "secret of desktop" not in told
    assert "holdover link site" in told
    holdover("link", "site", **on(machines[0], folders[0]))
    assert "secret of laptop" in holdover("brief", **on(machines[0], folders[0]))


@needs.posix
def test_a_machine_outlasts_its_host_name(home, monkeypatch):
    seen = process.fingerprint(os.getpid())
    by_host_name = f"{zlib.crc32(os.fsencode(os.uname().nodename + str(home))):08x}"
    monkeypatch.setattr(os, "uname", lambda: os.uname_result(("Linux", "cafe-wifi", "", "", "")))
    machine._ids.cache_clear()
    assert process.alive(seen) is True
    assert process.alive(seen.replace(machine.own_id(), by_host_name)) is True
    assert process.alive(seen.replace(machine.own_id(), "0badf00d")) is None


def test_an_id_that_cannot_be_stored_still_counts_once_one_is(home):
    (home / ".local").write_text("in the way")
    seen = process.fingerprint(os.getpid())
    (home / ".local").unlink()
    machine._ids.cache_clear()
    assert process.fingerprint(os.getpid()) != seen
    assert process.alive(seen) is True


@pytest.mark.skipif(not process.HAS_PROC, reason="needs /proc")
@pytest.mark.parametrize("refusal", [FileNotFoundError, PermissionError])
def test_a_hidden_process_is_not_dead(monkeypatch, refusal):
    seen = process.fingerprint(os.getpid())

    def hidden(*_):
        raise refusal

    with monkeypatch.context() as patch:
        patch.setattr(builtins, "open", hidden)
        verdict = process.alive(seen)
    assert verdict is None


def test_the_walk_up_the_parents_ends_at_a_circle(monkeypatch):
    parent = 999_997
    monkeypatch.setattr(os, "getppid", lambda: parent)
    circle = {parent: 999_998, 999_998: 999_999, 999_999: parent}
    monkeypatch.setattr(process, "_inspect", lambda pid: process._Process(circle[pid], "sh", "1"))
    assert [pid for pid, _ in process.ancestors()] == list(circle)
