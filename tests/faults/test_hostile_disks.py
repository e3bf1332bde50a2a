import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from holdover.store import board_folder
from holdover.store.store import Store
from support import needs
from support.clients import Chat
from support.commands import PROGRAM, markdown, run, spawn
from support.samples import WORK, draft

if not needs.IS_WINDOWS:
    import resource


def as_a_user(*arguments):
    """Root may write anywhere, so it gives that right up."""
    prefix = []
    if os.geteuid() == 0:
        if not shutil.which("setpriv"):
            pytest.skip("root cannot give up its rights here")
        prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
    return subprocess.run([*prefix, PROGRAM, *arguments], capture_output=True, text=True)


def test_thirty_two_writers_lose_and_double_nothing(holdover, repo):
    for n in range(8):
        holdover.notes(f"old-{n}", f"trap: folded {n}")
    writers = [spawn("note", f"note {n}", "--session", "shared") for n in range(16)]
    writers += [spawn("triage", f"old-{n}", "--fold", "1") for n in range(8)]
    (drafts := repo.parent / ".handoffs/drafts").mkdir(exist_ok=True)
    (drafts / "d.md").write_text(draft("Ship it"))
    writers += [spawn("save", "d.md", "--session", f"saver-{n}") for n in range(8)]
    assert [writer.communicate()[1] for writer in writers] == [""] * 32
    assert sorted(holdover.texts("shared")) == sorted(f"note {n}" for n in range(16))
    assert [(repo / "HandOver.md").read_text().count(f"folded {n}") for n in range(8)] == [1] * 8
    assert len(holdover.json("load", "--list")) == 8


@pytest.mark.parametrize("limit", [0, 30_000, 300_000])
@needs.posix
def test_a_full_disk_changes_nothing(holdover, repo, home, limit):
    (repo / "HandOver.md").write_text(WORK + "- filler\n" * 20_000)
    holdover.notes("s1", "trap: " + "word " * 8000)
    before = markdown(home)
    result = run(
        "triage",
        "s1",
        "--fold",
        "1",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert (result.status, result.err.count("\n")) == (1, 1), result.err
    assert markdown(home) == before
    holdover("triage", "s1", "--fold", "1")


@needs.posix
def test_a_read_only_project_refuses_the_fold_and_keeps_the_entry(holdover, repo, home):
    holdover.notes("s1", "trap: one")
    before = markdown(home)
    repo.chmod(0o555)
    result = as_a_user("triage", "s1", "--fold", "1")
    repo.chmod(0o755)
    assert result.stderr == f"holdover: {repo}/HandOver.md: Permission denied; nothing was changed\n"
    assert markdown(home) == before


@needs.posix
def test_a_read_only_store_is_still_read(holdover, repo, store):
    holdover.notes("s1", "the lamp")
    subprocess.run(["chmod", "-R", "a-w", store], check=True)
    reads = [as_a_user(*command) for command in (["brief"], ["list"], ["search", "lamp"], ["show", "s1"])]
    write = as_a_user("note", "more")
    subprocess.run(["chmod", "-R", "u+w", store], check=True)
    assert [("the lamp" in result.stdout, result.stderr) for result in reads] == [(True, "")] * 4
    assert (write.returncode, write.stderr.count("\n"), str(store) in write.stderr) == (1, 1, True)


@pytest.mark.parametrize("name", ["index.db", "chats.db", "lock.db", "journal.db"])
@pytest.mark.parametrize(
    "spoil", [lambda data: b"garbage" * 999, lambda data: data[:4096] + b"\xff" * 40_000, None]
)
def test_a_spoilt_database_loses_no_entry(repo, store, name, spoil):
    Chat(repo).user("a lamp").save()
    for command in (
        "note --session s1 trap: lamp",
        "note --session s1 bell",
        "triage s1 --fold 1",
        "search lamp",
    ):
        run(*command.split())
    path = store / ".holdover" / name
    path.write_bytes(spoil(path.read_bytes())) if spoil else path.unlink()
    noted = run("note", "--session", "s1", "more")
    assert noted.status == 0
    assert ("undo starts anew" in noted.err) == (name == "journal.db" and bool(spoil))
    assert run("triage", "s1", "--discard", "1").status == 0
    assert len(json.loads(run("search", "lamp", "--json").out)) == 2
    assert [e["text"] for e in json.loads(run("show", "s1", "--json").out)["entries"]] == ["more"]


def test_a_newer_release_s_files_are_left_alone(holdover, store, home):
    board = holdover.notes("s1", "one")
    holdover("triage", "s1", "--keep", "all")
    board.write_text(board.read_text().replace("holdover: 1", "holdover: 2"))
    before = markdown(home)
    assert "newer holdover" in holdover("note", "two", "--session", "s1", status=1)
    assert "newer holdover" in holdover("list")
    with closing(sqlite3.connect(store / ".holdover/journal.db")) as database:
        database.execute("PRAGMA user_version = 99")
    assert "newer holdover" in holdover("note", "two", "--session", "s2", status=1)
    assert markdown(home) == before


def test_a_note_to_a_board_that_cannot_be_read_starts_no_second_one(holdover, home, clock):
    board = holdover.notes("s1", "one")
    board.write_bytes(board.read_bytes() + b"- caf\xe9\n")
    clock(24)
    assert "not UTF-8" in holdover("note", "two", "--session", "s1", status=1)
    assert list(markdown(home)) == [board]


def test_everything_but_the_git_checks_works_with_no_git(holdover, repo, monkeypatch):
    monkeypatch.setenv("PATH", os.path.dirname(sys.executable))
    holdover("save", "--session", "s1", stdin=draft("Ship it"))
    holdover("triage", "s1", "--accept")
    assert "## Next task\n\nShip it" in holdover("load", "--session", "s2")


def test_a_closed_pipe_is_quiet(holdover):
    holdover.notes("s1", "word " * 19_000)
    child = spawn("show", "s1")
    child.stdout.close()
    assert (child.stderr.read(), child.wait()) == ("", 0)


@pytest.mark.parametrize("command", [["note", "-"], ["save"]])
@needs.posix
def test_endless_input_is_refused_under_a_cap(command):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 << 20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (5, 5))

    with open("/dev/zero") as endless:
        result = subprocess.run(
            [PROGRAM, *command], stdin=endless, capture_output=True, text=True, preexec_fn=cap
        )
    assert result.stderr == "holdover: standard input: larger than the limit of 10 MB\n"


def test_a_hook_answers_while_the_store_is_locked(holdover, client, store):
    holdover.notes("s1", "the lamp")
    holdover("note", "mine", env=(own := client("s2")).env)
    with Store().lock(), closing(sqlite3.connect(store / ".holdover/index.db")) as index:
        index.execute("BEGIN EXCLUSIVE")
        assert "the lamp" in client("s3").start()[0]
        assert own.hook("SessionEnd") == {}
    assert "held the lock" in holdover("doctor", status=1)


def test_a_large_folder_is_still_checked_against_the_disk(holdover, monkeypatch):
    monkeypatch.setattr(board_folder, "CHECK_EACH_UP_TO", 1)
    holdover.notes("s1", "one")
    board = holdover.notes("s2", "two")
    holdover("brief")
    board.write_text(board.read_text() + "- in place\n")
    assert "in place" in holdover("brief")
    board.unlink()
    assert "- one" in holdover("brief")
