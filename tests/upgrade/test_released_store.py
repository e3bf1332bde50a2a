"""A store that the first release wrote opens whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from holdover.core.place import locate
from holdover.core.sources import Sources
from support.commands import git, markdown

RELEASE = Path(__file__).parent / "release_0_1"
PLACES = {"store": ".handoffs", "config": ".config/holdover", "ledger": "ledger"}


@pytest.fixture
def released(home, monkeypatch):
    """What holdover 0.1.0 wrote in /home/dev, moved to this test's home. Returns the repository."""

    def moved(path):
        return path.read_text().replace("/home/dev", str(home))

    for name, place in PLACES.items():
        for source in filter(Path.is_file, (RELEASE / name).rglob("*")):
            target = home / place / source.relative_to(RELEASE / name)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(moved(source))
    (home / ".handoffs/.holdover").mkdir()
    with closing(sqlite3.connect(home / ".handoffs/.holdover/journal.db")) as journal:
        journal.executescript(moved(RELEASE / "journal.sql"))
    repository = home / "ledger"
    git(repository, "init", "-b", "main")
    with (
        monkeypatch.context() as patch
    ):  # With these dates, the first commit is the one that the store names.
        patch.setenv("GIT_AUTHOR_DATE", "2026-01-01T00:00:00Z")
        patch.setenv("GIT_COMMITTER_DATE", "2026-01-01T00:00:00Z")
        git(repository, "commit", "--allow-empty", "-m", "Begin")
    monkeypatch.chdir(repository)
    return repository


def test_reading_shows_everything_and_changes_nothing(holdover, released, home):
    assert git(released, "rev-parse", "HEAD").startswith("fbc54c46b667a2ff")
    before = markdown(home)
    assert {"monday", "reader", "saver"} <= {row["session"] for row in holdover.json("list")}
    assert holdover.texts("monday") == ["Ask Mira about rounding."]
    assert "The export job locks the table." in holdover("brief", "--full")
    assert "No spoilers past chapter four." in holdover("brief", "-p", "novel")
    assert "Lunch is at one." in holdover("log")
    assert locate().settings.count_seconds == 9
    assert markdown(home) == before


def test_the_save_is_still_on_offer(holdover, released):
    assert "Half of the callers are moved." in holdover("load", "--session", "newcomer")


def test_blocks_keep_their_state_and_their_checks_stay_approved(holdover, released):
    finished, held = holdover.json("block", "list")
    assert (finished["state"], held["owner"]) == ("finished", "holder")
    holdover("block", "finish", "--session", "holder")
    assert [block["state"] for block in holdover.json("block", "list")] == ["finished", "finished"]


def test_its_changes_can_be_undone(holdover, released):
    holdover("undo")
    assert holdover.texts("monday") == ["Amounts are whole cents.", "Ask Mira about rounding."]
    assert "whole cents" not in (released / "HandOver.md").read_text()
    holdover("undo")
    holdover("undo")
    assert holdover.texts("monday")[:2] == ["The export job locks the table.", "Lunch is at one."]
    assert not (released / "HandOver.md").exists()


def fates_of(holdover, session, *options):
    (row,) = [row for row in holdover.json("timeline", *options) if row["session"] == session]
    return [(entry["text"], entry["fate"], entry["section"]) for entry in row["entries"]]


def test_the_timeline_shows_what_its_journal_holds_also_after_a_new_triage(holdover, released):
    past = [
        ("The export job locks the table.", "folded", "Traps"),
        ("Lunch is at one.", "discarded", None),
        ("Amounts are whole cents.", "folded", "Decisions"),
    ]
    assert fates_of(holdover, "monday") == [*past, ("Ask Mira about rounding.", "kept", None)]
    holdover("triage", "monday", "--discard", "1")
    assert fates_of(holdover, "monday") == [*past, ("Ask Mira about rounding.", "discarded", None)]


def test_its_folds_are_known_without_the_journal(holdover, released, store):
    (store / ".holdover/journal.db").unlink()
    assert [section for _, _, section in fates_of(holdover, "evening", "--all")] == [
        "House rules",
        "About us",
    ]
    place = locate()
    assert {Sources(place).of(item).session for item in place.handoff().entries} == {"monday"}


def test_a_fold_that_the_handoff_has_lost_since_is_still_in_the_timeline(holdover, released):
    holdover("triage", "monday", "--discard", "1")
    (released / "HandOver.md").unlink()
    assert fates_of(holdover, "monday")[0][:2] == ("The export job locks the table.", "folded")


def test_a_note_that_opens_like_the_rest_of_a_time_keeps_its_words(holdover, tmp_path):
    notes = ["UTC is our zone", "PM wants a demo", "is the build green?", "PM trap: he forgets"]
    (board := tmp_path / "board.md").write_text(
        "---\nholdover: 1\nstarted: 2027-01-04T09:00:10+01:00\nupdated: 2027-01-04T09:40:00.5+01:00\n---\n\n"
        + "".join(f"- 09:15 {note}\n" for note in notes)
        + "- 02:00 UTC is when it locks\n"
    )
    assert holdover.texts(str(board)) == [*notes, "02:00 UTC is when it locks"]
