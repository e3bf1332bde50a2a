import pytest

from support.commands import markdown
from support.samples import DRIFTED, WORK, draft

LONG = WORK + "".join(f"- 2026-01-{n:02} · m · Work {n}\n" + "  - detail\n" * 5 for n in range(28, 0, -1))


def test_check_prints_file_line_and_code(holdover, repo):
    (repo / "HandOver.md").write_text(WORK.replace("app.py", "gone.py"))
    assert holdover("check") == "HandOver.md:19: missing-file gone.py no longer exists (advice)\n"
    (repo / "HandOver.md").write_text(LONG)
    assert [(f["line"], f["code"]) for f in holdover.json("check", status=1)] == [(121, "too-long")]


@pytest.mark.parametrize(("text", "command"), [(DRIFTED, ["check", "--fix"]), (LONG, ["prune"])])
def test_conform_and_prune_preview_and_are_one_undo(holdover, repo, home, text, command):
    (repo / "HandOver.md").write_text(text)
    before = markdown(home)
    assert "\n-" in holdover(*command, "--dry-run")
    assert markdown(home) == before
    holdover(*command)
    once = markdown(home)
    assert once != before
    holdover(*command)
    assert markdown(home) == once
    holdover("undo")
    assert markdown(home) == before


def test_all_projects_are_checked_and_never_fixed_in_bulk(holdover, home):
    for name, text in (("a", WORK.replace("app.py", "the app")), ("b", DRIFTED)):
        (home / name).mkdir()
        (home / name / "HANDOFF.md").write_text(text)
    holdover("status", "--add", home / "a", home / "b")
    assert {f["file"] for f in holdover.json("check", "--all", status=1)} == {str(home / "b/HANDOFF.md")}
    holdover("check", "--all", "--fix", status=2)


def test_status_lifts_three_lines_and_follows_the_handoff(holdover, repo, store):
    (repo / "HandOver.md").write_text(WORK)
    holdover.notes("s1", "next: Ship it")
    assert holdover("status") == (
        "ledger  (1 board to triage)\n  Done:    2026-03-01 · model-8 · Wrote the new exporter.\n"
        "  Next:    Move the report to the new exporter\n  Blocker: Waiting for the sample CSV from accounts.\n"
    )
    overview = store / "Current Status.md"
    holdover("triage", "s1", "--fold", "1")
    assert "- Next: Ship it\n" in overview.read_text()
    holdover("undo")
    assert "- Next: Move the report" in overview.read_text()
    (repo / "HandOver.md").write_text(WORK.replace("Waiting", "Still waiting"))
    holdover("status")
    assert "Still waiting" in overview.read_text()


def test_check_all_counts_sound_handoffs_too(holdover, home):
    for name in "ab":
        (home / name).mkdir()
        (home / name / "HANDOFF.md").write_text(WORK.replace("`app.py`", "The app"))
    holdover("status", "--add", home / "a", home / "b")
    assert "0 findings in 2 handoffs" in holdover.attempt("check", "--all").err


def test_a_handoff_that_a_fold_has_just_made_has_no_faults(holdover, repo):
    holdover.notes("s1", "trap: Mind the lock")
    holdover("triage", "s1", "--accept")
    assert [(row["code"], row["advice"]) for row in holdover.json("check")] == [("just-begun", True)]


def test_conflict_marks_are_reported_and_every_change_waits(holdover, repo, home):
    sides = "<<<<<<< HEAD\n- ours\n=======\n- theirs\n>>>>>>> f\n"
    (repo / "HandOver.md").write_text(WORK.replace("- It builds.\n", sides))
    holdover.notes("s1", "trap: Mind the lock")
    assert [(row["line"], row["code"]) for row in holdover.json("check", status=1)] == [
        (14, "conflict-marks")
    ]
    before = markdown(home)
    for command in (["triage", "s1", "--accept"], ["prune"]):
        assert "HandOver.md: line 14 has git's conflict marks" in holdover(*command, status=1)
    assert holdover.json("check", "--fix", status=3) == [
        {"section": "state", "ours": "- ours", "theirs": "- theirs"}
    ]
    assert markdown(home) == before


def test_a_save_is_kept_while_its_fold_waits_for_a_conflict(holdover, repo, home):
    settings = home / ".config/holdover/config.toml"
    settings.parent.mkdir(parents=True)
    settings.write_text("fold_on_save = true\n")
    conflicted = WORK.replace("- It builds.\n", "<<<<<<< HEAD\n- ours\n=======\n- theirs\n>>>>>>> f\n")
    (repo / "HandOver.md").write_text(conflicted)
    assert "Not folded yet" in holdover("save", "--session", "s1", stdin=draft("Ship"))
    assert "Ship" in holdover.texts("s1")
    assert (repo / "HandOver.md").read_text() == conflicted
