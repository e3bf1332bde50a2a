import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from holdover.cli.main import main
from holdover.core.place import locate
from holdover.flows import boards, history
from holdover.text.markdown import line_pairs
from support.commands import git, markdown
from support.samples import draft


@pytest.fixture
def tracked(holdover, repo):
    (handoff := repo / "HandOver.md").write_text("# ledger\n\n## Traps\n\n- old\n")
    git(repo, "add", ".")
    git(repo, "commit", "-m", "Add the handoff")
    holdover.notes("s1", "trap: precious words")
    return handoff


def test_redo_walks_back_through_the_undos(holdover, repo, home):
    states = [markdown(home)]
    holdover("save", "--session", "s1", stdin=draft("Ship it", "## Traps\n\n- one\n"))
    states.append(markdown(home))
    holdover("triage", "s1", "--accept")
    states.append(markdown(home))
    for command, state in [("undo", 1), ("undo", 0), ("redo", 1), ("redo", 2), ("undo", 1), ("redo", 2)]:
        holdover(command)
        assert markdown(home) == states[state]
    assert "nothing to redo" in holdover("redo", status=1)


def test_redo_keeps_a_later_note_and_ends_with_a_new_change(holdover, repo):
    holdover.notes("s1", "one", "two")
    holdover("triage", "s1", "--discard", "1")
    holdover("undo")
    holdover.notes("s1", "three")
    assert holdover.json("redo")["verb"] == "triage"
    assert holdover.texts("s1") == ["two", "three"]
    holdover("undo")
    holdover("triage", "s1", "--discard", "2")
    holdover("redo", status=1)


@pytest.mark.parametrize(("hours", "answer", "undone"), [(0, "", True), (72, "\n", False), (72, "y\n", True)])
def test_at_a_terminal_an_old_change_needs_a_yes(holdover, clock, monkeypatch, hours, answer, undone):
    holdover.notes("s1", "one")
    holdover("triage", "s1", "--discard", "1")
    clock(hours)
    typed = io.StringIO(answer)
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    assert (main(["undo"]) == 0) == undone
    assert bool(holdover.texts("s1")) == undone


def test_a_script_undoes_an_old_change_and_a_redo_makes_it_recent(holdover, clock):
    holdover.notes("s1", "one")
    holdover("triage", "s1", "--discard", "1")
    clock(72)
    assert history.to_undo(locate()).is_from_an_earlier_sitting()
    holdover("undo")
    holdover("redo")
    assert not history.to_undo(locate()).is_from_an_earlier_sitting()


def test_a_fold_that_a_checkout_took_can_be_found_and_restored(holdover, repo, tracked):
    holdover("triage", "s1", "--fold", "1")
    assert history.discarded(locate()) == []
    git(repo, "checkout", "--", ".")
    assert "precious words" in holdover("log")
    assert "precious words  → Traps (no longer there)" in holdover("timeline")
    ((_, lost),) = history.discarded(locate())
    boards.restore(locate(), lost)
    assert holdover.texts("s1") == ["precious words"]


def test_a_fold_that_a_checkout_took_can_be_undone_and_redone(holdover, repo, tracked):
    holdover("triage", "s1", "--fold", "1")
    git(repo, "checkout", "--", ".")
    holdover("undo")
    assert holdover.texts("s1") == ["precious words"]
    holdover("redo")
    assert (holdover.texts("s1"), tracked.read_text().count("precious")) == ([], 1)


@pytest.mark.parametrize("where", ["the branch feature", "the stash"])
def test_a_fold_that_git_has_put_aside_is_not_doubled(holdover, repo, tracked, where):
    holdover("triage", "s1", "--fold", "1")
    if where == "the stash":
        git(repo, "stash")
    else:
        git(repo, "checkout", "-b", "feature")
        git(repo, "commit", "-am", "Fold")
        git(repo, "checkout", "main")
    assert where in holdover("undo", status=1)
    ((_, lost),) = history.discarded(locate())
    with pytest.raises(Exception, match=where):
        boards.restore(locate(), lost)
    assert holdover.texts("s1") == []


def test_undo_after_a_hand_edit_gives_difflib_only_short_stretches(holdover, repo, monkeypatch):
    days = "".join(f"### Day {number}\n\n- did {number}\n- the same\n\n" for number in range(500))
    text = f"# ledger\n\n## State\n\n- old\n\n## Done (newest first)\n\n{days}"
    (handoff := repo / "HandOver.md").write_text(text)
    holdover.notes("s1", "state: new")
    holdover("triage", "s1", "--fold", "1")
    handoff.write_text(handoff.read_text() + "- by hand\n")
    comparisons, matcher = [], line_pairs.SequenceMatcher

    def counting(junk, first, second, autojunk):
        comparisons.append(len(first) * len(second))
        return matcher(junk, first, second, autojunk)

    monkeypatch.setattr(line_pairs, "SequenceMatcher", counting)
    holdover("undo")
    assert handoff.read_text() == text + "- by hand\n"
    assert sum(comparisons) < 10 * text.count("\n")


ROWS = st.lists(st.sampled_from(["", "", "a", "b", *map(str, range(40))]), min_size=40, max_size=120)


@given(ROWS, ROWS)
def test_the_hunks_turn_one_version_into_the_other(first, second):
    patched = list(first)
    for old, new in reversed(list(line_pairs.hunks(first, second))):
        patched[old.start : old.stop] = second[new.start : new.stop]
    assert patched == second
    assert list(line_pairs.hunks(first, first)) == []
