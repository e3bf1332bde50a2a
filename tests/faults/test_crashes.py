"""Kills real processes in the middle of every kind of change."""

import os
import random
import shutil
import subprocess
import sys
import time

import pytest

from holdover.text.markdown.document import parse
from support import needs
from support.clients import Chat
from support.commands import THOROUGH, markdown, run, spawn
from support.samples import DRIFTED, PLAN, WORK, draft

# Runs a command once for each of its steps on disk, in a child that is killed just before that step.
KILLER = """
import os, signal, sys
from holdover.cli.main import main
from holdover.store.journal import Journal
import holdover.text.markdown.parser, holdover.text.markdown.header_values
left = [0]
def fatal(function):
    def step(*arguments, **options):
        left[0] -= 1
        if not left[0]:
            os.kill(os.getpid(), signal.SIGKILL)
        return function(*arguments, **options)
    return step
for owner, names in ((os, "fsync replace unlink"), (Journal, "begin mark drop")):
    for name in names.split():
        setattr(owner, name, fatal(getattr(owner, name)))
for line in sys.stdin:
    if not (pid := os.fork()):
        left[0] = int(line)
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        os.chdir(sys.argv[1])
        os._exit(main(sys.argv[2:]))
    print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
"""
CHANGES = {
    "note": "note new words --session s1",
    "triage": "triage s1 --fold 1,2 --discard 3",
    "undo": "undo",
    "redo": "redo",
    "save": "save draft.md --session s1",
    "load": "load --session s3",
    "conform": "check --fix drifted.md",
    "prune": "prune",
    "take": "block next --session s3",
    "finish": "block finish --session s2",
    "recover": "recover --save",
    "forget": "forget s1 --yes",
}


def meaning(home):
    """What the files say, apart from the time at which they were written."""
    found = {}
    for path, data in markdown(home).items():
        document = parse(data.decode())
        words = [entry.text.partition(" at 20")[0] for entry in document.entries]
        found[path] = words, sorted(document.fields), document.fields.get("next_session")
    return found


class Killer:
    def __init__(self, repo, command):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        arguments = [sys.executable, "-c", KILLER, repo, *command.split()]
        self.process = subprocess.Popen(arguments, cwd="/", **pipes)  # A reset deletes the repository.

    def at(self, step):
        print(step, file=self.process.stdin, flush=True)
        return int(self.process.stdout.readline())


@pytest.fixture
def reset(holdover, repo, home, store, tmp_path, monkeypatch):
    (repo / "HandOver.md").write_text(WORK + "- 2026-02-02 · m · B\n- 2026-02-01 · m · A\n  - detail\n")
    (repo / "drifted.md").write_text(DRIFTED)
    (repo / "Blocks.md").write_text(PLAN + "\n## Third\n\nWhy.\n")
    Chat(repo).user("Move the form").save()
    holdover.notes("s1", "trap: first", "state: second", "third")
    holdover("block", "next", "Read", "--session", "s2")
    holdover("save", "--session", "s0", stdin=draft("Ship it", "## Traps\n\n- older\n"))
    holdover("triage", "s0", "--fold", "3")
    holdover("triage", "s1", "--fold", "1", "--discard", "3")
    holdover("undo")
    (store / "drafts").mkdir(exist_ok=True)
    (store / "drafts/draft.md").write_text(draft("Another task"))
    shutil.copytree(home, tmp_path / "start")

    def again():
        shutil.rmtree(home)
        shutil.copytree(tmp_path / "start", home)
        monkeypatch.chdir(repo)

    return again


@pytest.mark.parametrize("name", CHANGES)
@needs.posix
def test_killed_at_each_step_a_change_is_whole_or_absent(holdover, repo, home, reset, name):
    killer, before = Killer(repo, CHANGES[name]), meaning(home)
    assert killer.at(-1) == 0
    after = meaning(home)
    assert after != before
    for step in range(1, 99):
        reset()
        if killer.at(step) == 0:
            break
        holdover("list")
        assert meaning(home) in (before, after), step
        assert not list(repo.glob(".*tmp"))
    killer.process.communicate()
    assert 3 < step < 98


@pytest.mark.parametrize("edited", ["board", "handoff"])
@needs.posix
def test_an_edit_after_the_crash_is_kept_and_nothing_is_doubled(holdover, repo, home, reset, edited):
    killer = Killer(repo, "triage s1 --fold 1")
    path = holdover.path("s1") if edited == "board" else repo / "HandOver.md"
    for step in range(1, 99):
        reset()
        if killer.at(step) == 0:
            break
        path.write_text(path.read_text() + "- by hand\n")
        holdover("list")
        texts = [text for words, _, _ in meaning(home).values() for text in words]
        assert (texts.count("first"), texts.count("by hand")) == (1, 1), step
    killer.process.communicate()


def test_killed_at_random_each_entry_stays_in_one_place(holdover, repo, home, store):
    dice, texts = random.Random(1), [f"entry-{n:02}" for n in range(20)]
    holdover.notes("s1", *(f"trap: {text}" for text in texts))
    started = time.monotonic()
    run("triage", "s1", "--fold", "1")
    usual, killed = time.monotonic() - started, 0
    while killed < (1000 if THOROUGH else 15):
        few_left = len(holdover.texts("s1")) < 10
        child = spawn(*(["undo"] if few_left or dice.random() < 0.3 else ["triage", "s1", "--fold", "1,2"]))
        time.sleep(usual * dice.uniform(0.5, 1.05))
        child.kill()
        child.communicate()
        killed += child.returncode < 0
        usual *= 1.01 if child.returncode < 0 else 0.97  # Keeps the kills near the end, where the writes are.
        holdover("list")
        assert sorted(text for words, _, _ in meaning(home).values() for text in words) == texts
        assert not [name for name in os.listdir(repo) if name.endswith("tmp")]


@needs.posix
def test_edits_to_both_files_after_the_crash_lose_nothing(holdover, repo, home, reset):
    killer = Killer(repo, "triage s1 --fold 2")
    for step in range(1, 99):
        reset()
        paths = holdover.path("s1"), repo / "HandOver.md"
        if killer.at(step) == 0:
            break
        for path in paths:
            path.write_text(path.read_text() + "- by hand\n")
        everything = holdover("log") + "".join(path.read_text() for path in paths)
        assert ("- It builds.\n" in everything, "second" in everything, everything.count("by hand")) == (
            True,
            True,
            2,
        ), step
    killer.process.communicate()
