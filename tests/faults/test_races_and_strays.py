"""An editor that saves in mid-change, and trouble that must stay in its own project."""

import gc
import os
import sqlite3

import pytest

from holdover.store import commit, files
from holdover.store.store import Store
from support.commands import markdown


@pytest.fixture
def editor(monkeypatch, repo):
    """`editor(saves)` saves the handoff that many times, each just after holdover has staged its own copy."""
    (handoff := repo / "HandOver.md").write_text("# ledger\n\n## Traps\n\n- old\n")
    stage, left = files.stage, []

    def stage_and_save(path, *arguments):
        stage(path, *arguments)
        if path == str(handoff) and left:
            handoff.write_text(handoff.read_text() + f"- typed {left.pop()}\n")

    monkeypatch.setattr(files, "stage", stage_and_save)
    return lambda saves: left.extend(range(saves))


def test_an_editor_s_save_in_mid_change_survives(holdover, repo, editor):
    holdover.notes("s1", "trap: ours")
    editor(1)
    holdover("triage", "s1", "--fold", "1")
    assert (repo / "HandOver.md").read_text().endswith("- old\n- typed 0\n- ours\n")


def test_an_editor_that_keeps_saving_wins(holdover, repo, editor):
    holdover.notes("s1", "trap: ours")
    editor(9)
    assert "keeps changing" in holdover("triage", "s1", "--fold", "1", status=1)
    assert (holdover.texts("s1"), holdover.json("log")) == (["ours"], [])


def test_a_folder_in_the_way_stops_only_that_fold(holdover, repo):
    (repo / ".HandOver.md.holdover-tmp/inside").mkdir(parents=True)
    holdover.notes("s1", "trap: one")
    assert "a folder is in the way" in holdover("triage", "s1", "--fold", "1", status=1)
    holdover.notes("s1", "two")
    holdover("note", "-p", "novel", "three")


def test_a_change_that_cannot_be_finished_stops_only_its_own_files(holdover, repo, home, monkeypatch):
    holdover.notes("s1", "trap: one")

    def interrupt(write):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(commit, "_publish", interrupt)
        holdover("triage", "s1", "--fold", "1", status=130)
    (staged := repo / ".HandOver.md.holdover-tmp").unlink()
    staged.mkdir()
    holdover("note", "-p", "novel", "elsewhere")
    holdover.notes("s2", "same project")
    assert "cut short" in holdover("note", "--session", "s1", "two", status=1)
    staged.rmdir()
    holdover.notes("s1", "two")
    assert holdover.texts("s1") == ["two"]
    assert b"".join(markdown(home).values()).count(b"one\n") == 1


TROUBLE = {
    "a handoff that is not UTF-8": lambda repo, folder: (repo / "HandOver.md").write_bytes(b"caf\xe9"),
    "a handoff that is a folder": lambda repo, folder: (repo / "HandOver.md").mkdir(),
    "a handoff that links to itself": lambda repo, folder: os.symlink("HandOver.md", repo / "HandOver.md"),
    "a spoilt project file": lambda repo, folder: (folder / "_project.md").write_bytes(b"- Folder: \0\xff"),
    "a NUL in a project's folder": lambda repo, folder: (folder / "_project.md").write_text(
        "- Folder: /a\0b"
    ),
    "a board that is a pipe": lambda repo, folder: os.mkfifo(folder / "2026-01-01-pipe.md"),
    "a board from a newer release": lambda repo, folder: (folder / "x.md").write_text(
        "---\nholdover: 9\n---\n"
    ),
}


@pytest.mark.parametrize("trouble", TROUBLE)
def test_trouble_in_one_project_stops_nothing_in_another(holdover, repo, home, trouble):
    board = holdover.notes("s1", "trap: one")
    TROUBLE[trouble](repo, board.parent)
    (other := home / "novel").mkdir()
    holdover("note", "--session", "s2", "about: Ida", cwd=other)
    holdover("triage", "s2", "--fold", "1", cwd=other)
    assert "Ida" in holdover("timeline", "--all", cwd=other)


def test_an_index_closes_its_connection_when_it_is_let_go(monkeypatch):
    closed, connect = [], sqlite3.connect

    def watched(path, factory, **options):
        class Watched(factory):
            def close(self):
                closed.append(os.path.basename(path))
                super().close()

        return connect(path, factory=Watched, **options)

    gc.collect()
    monkeypatch.setattr(sqlite3, "connect", watched)
    Store().index.run(lambda database: database.execute("SELECT 1"))
    gc.collect()
    assert closed == ["index.db"]
