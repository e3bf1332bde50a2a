import random
import re

import pytest

from support.commands import markdown
from support.samples import WORK, draft


def test_verdicts_by_number_are_one_change_and_one_undo(holdover, repo, home):
    (repo / "HandOver.md").write_bytes(WORK.replace("\n", "\r\n").encode())
    board = holdover.notes("s1", "keep me", "decision: fold me", "slippery", "drop me")
    before = markdown(home)
    assert "1 kept, 2 folded, 1 discarded, 1 marker cleared" in holdover(
        "triage", "s1", "--fold", "2,3:trap", "--discard", "4"
    )
    assert holdover.texts("s1") == ["keep me"]
    assert "triaged:" in board.read_text()
    assert b"## Traps\r\n\r\n- slippery\r\n" in (repo / "HandOver.md").read_bytes()
    assert [item["text"] for item in holdover.json("log")[0]["removed"]] == ["drop me"]
    holdover("undo")
    assert markdown(home) == before


@pytest.mark.parametrize(("verdicts", "status"), [
    (["--fold", "1"], 3), (["--fold", "2,3"], 3), (["--fold", "4"], 3), (["--keep", "9"], 2), (["--keep", "1", "--discard", "1"], 2), (["--fold", "1:mood"], 2),
])  # fmt: skip
def test_doubt_changes_nothing(holdover, repo, home, verdicts, status):
    holdover.notes("s1", "no kind", "next: One", "next: Two", "resolved: nothing known")
    before = markdown(home)
    holdover("triage", "s1", *verdicts, status=status)
    assert markdown(home) == before


def test_an_older_task_replaces_a_newer_only_by_choice(holdover, repo):
    holdover.notes("old", "next: The old task")
    holdover.notes("new", "next: The new task")
    holdover("triage", "new", "--fold", "1")
    assert "older" in holdover("triage", "old", "--fold", "1", status=3)
    holdover("triage", "old", "--fold", "1:next")
    assert holdover.json("status")[0]["next"] == "The old task"
    assert holdover.texts("old") == ["Earlier task: The new task"]


def test_a_note_after_triage_waits_and_the_kept_stay_kept(holdover):
    holdover.notes("s1", "one")
    holdover("triage", "s1", "--keep", "all")
    assert holdover.json("list")[0]["group"] == "Kept"
    holdover.notes("s1", "two")
    holdover.notes("s2", "later")
    assert {row["group"] for row in holdover.json("list")} == {"To triage"}
    assert "one" in holdover("brief")
    assert "two" not in holdover("brief")


def test_a_kept_board_does_not_come_up_again_as_a_whole(holdover):
    holdover.notes("s1", "one")
    holdover("triage", "s1", "--keep", "all")
    groups = []
    for session in ("s2", "s3"):
        holdover.notes(session, "later")
        groups += [row["group"] for row in holdover.json("list") if row["session"] == "s1"]
    assert groups == ["Kept", "Kept"]


def test_an_emptied_board_keeps_its_header_out_of_sight(holdover):
    board = holdover.notes("s1", "one")
    holdover("triage", "s1", "--discard", "all")
    assert "session: s1" in board.read_text()
    assert holdover.json("list") == []


def test_undo_takes_back_only_its_own_lines(holdover, repo):
    handoff = repo / "HandOver.md"
    holdover.notes("s1", "trap: ours", "dropped")
    holdover("triage", "s1", "--fold", "1", "--discard", "2")
    holdover.notes("s1", "later note")
    handoff.write_text(handoff.read_text() + "- theirs\n")
    holdover("undo")
    assert handoff.read_text() == "# ledger\n\n## Traps\n\n- theirs\n"
    assert [(e["text"], e["current"]) for e in holdover.json("show", "s1")["entries"]] == [
        ("ours", False),
        ("dropped", False),
        ("later note", True),
    ]


def test_undo_refuses_to_overwrite_an_edit(holdover, repo, home):
    holdover.notes("s1", "trap: ours")
    holdover("triage", "s1", "--fold", "1")
    (repo / "HandOver.md").write_text((repo / "HandOver.md").read_text().replace("ours", "ours, improved"))
    before = markdown(home)
    assert "“- ours” has been edited since" in holdover("undo", status=1)
    assert markdown(home) == before


def test_forget_erases_what_was_removed(holdover, repo, store):
    board = holdover.notes("s1", "an embarrassment", "fine")
    holdover("triage", "s1", "--discard", "1")
    holdover("forget", status=2)
    assert "may remain" in holdover("forget", "--yes")
    assert not [path for path in store.rglob("*") if path.is_file() and b"embarrassment" in path.read_bytes()]
    assert holdover.texts("s1") == ["fine"]
    holdover("forget", "s1", "--yes")
    assert not board.exists()


@pytest.mark.parametrize("seed", range(12))
def test_after_any_run_each_entry_is_in_exactly_one_place(holdover, repo, home, seed):
    dice, written = random.Random(seed), []
    for step in range(30):
        session, action = dice.choice(["a", "b"]), dice.choice(["note", "note", "triage", "undo"])
        if action == "note":
            written.append(f"entry-{step:02}")
            holdover(
                "note",
                "--session",
                session,
                "--as",
                dice.choice(["trap", "state", "done", "rule", "next", "file"]),
                written[-1],
            )
        elif action == "undo":
            result = holdover.attempt("undo")
            assert result.status == 0 or "nothing to undo" in result.err
        else:
            holdover.attempt(
                "triage",
                session,
                dice.choice(["--keep", "--fold", "--discard"]),
                dice.choice(["1", "2", "all"]),
            )
        files = "".join(
            line
            for data in markdown(home).values()
            for line in data.decode().splitlines()
            if not line.startswith("goal:")
        )
        changes = [
            change
            for change in holdover.json("log", "--limit", "99")
            if not change["undone"] and change["verb"] != "undo"
        ]
        journal = "".join(item["text"] for change in changes for item in change["removed"])
        assert [(files + journal).count(text) for text in written] == [1] * len(written)


def test_what_was_kept_is_known_by_its_text(holdover):
    board = holdover.notes("s1", "one", "two")
    holdover("triage", "s1", "--keep", "all")
    holdover.notes("s1", "three")
    board.write_text(
        "".join(
            row for row in board.read_text().splitlines(True) if not row.endswith((" one\n", " two\n"))
        ).replace(" ←current", "")
    )
    assert holdover.json("list")[0]["group"] == "To triage"


def test_an_older_state_is_not_suggested_over_a_newer(holdover, repo):
    holdover.notes("old", "state: Broken")
    holdover.notes("new", "state: Working")
    for session in ("new", "old"):
        holdover("triage", session, "--accept")
    assert (repo / "HandOver.md").read_text().endswith("## State\n\n- Working\n")


def test_undo_does_not_orphan_a_line_added_to_its_item(holdover, repo):
    holdover.notes("s1", "trap: ours")
    holdover("triage", "s1", "--fold", "1")
    (repo / "HandOver.md").write_text((repo / "HandOver.md").read_text() + "  - my detail\n")
    assert "lines have been added to “ours”" in holdover("undo", status=1)


def saved_and_accepted(holdover, session, text):
    holdover("save", "--session", session, stdin=text)
    return holdover("triage", session, "--accept")


def test_accept_replaces_state_only_from_a_save(holdover, repo):
    (repo / "HandOver.md").write_text(WORK)
    holdover.notes("s1", "State: Texas has the wrong sales tax")
    holdover("triage", "s1", "--accept")
    assert (repo / "HandOver.md").read_text() == WORK
    assert "Removed from the handoff: It builds." in saved_and_accepted(holdover, "s2", draft("Ship"))


def test_a_near_match_waits_for_a_person_to_pick_its_item(holdover, repo):
    (repo / "HandOver.md").write_text(WORK)
    holdover.notes("s1", "resolved: Got the sample CSV")
    holdover("triage", "s1", "--accept")
    assert "--fold 1@10  Waiting for the sample CSV" in holdover("triage", "s1", "--fold", "1", status=3)
    holdover("triage", "s1", "--fold", "1@9", status=2)
    assert (repo / "HandOver.md").read_text() == WORK
    (placement,) = holdover.json("triage", "s1", "--fold", "1@10")["placements"]
    assert (placement["effect"], placement["section"]) == ("closed", "Blocker")
    assert "Waiting" not in (repo / "HandOver.md").read_text()


def test_a_near_match_ends_no_rule(holdover):
    holdover.notes("s1", "rule: No spoilers past chapter four")
    holdover.notes("s2", "resolved: spoilers past chapter four")
    assert "No spoilers past chapter four" in holdover("brief").partition("house rules")[2]


def test_duplicates_and_unproven_claims_are_said(holdover, repo):
    (repo / "HandOver.md").write_text(WORK)
    holdover.notes("s1", "done: Fixed the bug", "decision: Amounts are integers in cents")
    said = holdover("triage", "s1", "--accept")
    assert "1 folded, 1 already there" in said
    assert "Sent to Done with no proof on its board: Fixed the bug" in said


def test_a_displaced_task_never_comes_back_as_the_next_one(holdover, repo):
    saved_and_accepted(holdover, "mon", "## Next task\n\nDrop the table\n")
    saved_and_accepted(holdover, "tue", "## Next task\n\nAdd the export\n")
    holdover.notes("tue", "trap: Later")
    holdover("triage", "tue", "--accept")
    assert holdover.json("status")[0]["next"] == "Add the export"
    for told in (holdover("brief"), holdover("load", "--session", "wed")):
        assert not re.search(r"(?i)next.*Drop the table", told)
    holdover("triage", "tue", "--fold", "1:next")
    assert holdover.json("status")[0]["next"] == "Drop the table"


def test_a_state_can_return(holdover, repo):
    for states in (
        ["Tests pass"],
        ["Tests fail"],
        ["Tests pass"],
        ["Tests pass", "Lint fails"],
        ["Tests pass"],
    ):
        listed = "".join(f"- {state}\n" for state in states)
        saved_and_accepted(holdover, "s1", f"## Next task\n\nGo\n\n## State\n\n{listed}")
        assert (repo / "HandOver.md").read_text().endswith(f"## State\n\n{listed}")


def test_a_save_tells_units_apart(holdover, repo):
    for unit in ("Mb", "MB"):
        saved_and_accepted(holdover, "s1", draft("Ship", f"## Traps\n\n- Limit is 10 {unit}\n"))
    assert "- Limit is 10 Mb\n- Limit is 10 MB\n" in (repo / "HandOver.md").read_text()


def test_a_displaced_task_that_the_first_release_put_back_is_not_loaded_as_next(holdover, repo, store):
    saved_and_accepted(holdover, "mon", "## Next task\n\nDrop the table\n")
    saved_and_accepted(holdover, "tue", "## Next task\n\nAdd the export\n")
    (board,) = store.glob("*/*-tue.md")
    board.write_text(board.read_text().replace("Earlier task: ", "next: "))
    holdover("triage", "tue", "--keep", "all")
    assert "- Earlier task: Drop the table" in holdover("load", "--session", "wed")


def test_a_list_reads_no_board_but_follows_an_edit_in_place(holdover, monkeypatch):
    board = holdover.notes("s1", "one", "two")
    holdover("list")
    with monkeypatch.context() as patched:
        patched.setattr("holdover.store.board_folder.BoardFolder.open", None)
        assert [(row["title"], row["entries"]) for row in holdover.json("list")] == [("one", 2)]
    board.write_text(board.read_text().replace(" one", " first") + "- three\n")
    assert [(row["title"], row["entries"]) for row in holdover.json("list")] == [("first", 3)]
