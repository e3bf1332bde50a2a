"""Which handoff a work tree reads and changes, in each of git's layouts."""

import shutil

import pytest

from support.commands import git


def handoff(task):
    return f"# Shop\n\n## Next task\n\n{task}\n\n## State\n\n- fine\n"


def commit_handoff(folder, task):
    (folder / "HandOver.md").write_text(handoff(task))
    (folder / "Blocks.md").write_text(f"## {task}\n\n- [ ] one\n")
    git(folder, "add", "HandOver.md", "Blocks.md")
    git(folder, "commit", "-m", task)


@pytest.fixture
def side(repo, home):
    commit_handoff(repo, "Main task")
    git(repo, "worktree", "add", tree := home / "side")
    commit_handoff(tree, "Side task")
    return tree


@pytest.mark.parametrize("command", [("brief",), ("block", "list")])
def test_a_tracked_file_belongs_to_its_branch(holdover, repo, side, command):
    on_main, on_side = holdover(*command), holdover(*command, cwd=side)
    assert ("Main task" in on_main, "Side task" in on_main) == (True, False)
    assert ("Main task" in on_side, "Side task" in on_side) == (False, True)


def test_a_fold_goes_to_the_worktree_that_its_session_ran_in(holdover, repo, side):
    holdover.notes("there", "trap: of the side", cwd=side)
    holdover.notes("here", "trap: of main")
    holdover("triage", "there", "--fold", "1")
    holdover("triage", "here", "--fold", "1", cwd=side)
    assert (side / "HandOver.md").read_text().endswith("## Traps\n\n- of the side\n")
    assert (repo / "HandOver.md").read_text().endswith("## Traps\n\n- of main\n")


def test_a_branch_s_own_handoff_takes_its_next_task(holdover, repo, side):
    holdover.notes("there", "next: Newer side task", cwd=side)
    holdover("triage", "--accept", "--session", "there")
    assert "Newer side task" in (side / "HandOver.md").read_text()
    assert (repo / "HandOver.md").read_text() == handoff("Main task")


def test_triage_says_where_a_fold_goes_when_the_worktree_is_gone(holdover, repo, side):
    holdover.notes("there", "trap: of the side", cwd=side)
    shutil.rmtree(side)
    for options in (["--dry-run"], []):
        told = holdover("triage", "there", "--fold", "1", *options)
        assert "~/side is gone, so folds go to ~/ledger/HandOver.md" in told
    assert "of the side" in (repo / "HandOver.md").read_text()
    assert not side.exists()


def test_a_branch_from_before_the_handoff_leaves_main_s_alone(holdover, repo, home):
    git(repo, "worktree", "add", tree := home / "early")
    commit_handoff(repo, "Main task")
    holdover.notes("s1", "trap: early", cwd=tree)
    holdover("triage", "s1", "--fold", "1", cwd=tree)
    assert "early" in (tree / "HandOver.md").read_text()
    assert (repo / "HandOver.md").read_text() == handoff("Main task")


def bare(repo, home):
    git(home, "clone", "--bare", repo, home / "shop.git")
    git(home / "shop.git", "worktree", "add", home / "first", "main")
    return home / "first"


def dot_bare(repo, home):
    git(home, "clone", "--bare", repo, home / "shop/.bare")
    (home / "shop/.git").write_text("gitdir: ./.bare\n")
    git(home / "shop", "worktree", "add", "main")
    return home / "shop/main"


def separate_git_folder(repo, home):
    git(home, "clone", "--separate-git-dir", home / "shop.git", repo, home / "shop")
    return home / "shop"


def submodule(repo, home):
    git(home, "init", outer := home / "outer")
    git(outer, "-c", "protocol.file.allow=always", "submodule", "add", repo, "shop")
    return outer / "shop"


LAYOUTS = pytest.mark.parametrize("layout", [bare, dot_bare, separate_git_folder, submodule])


@LAYOUTS
def test_an_untracked_handoff_is_shared_and_never_in_a_git_folder(holdover, repo, home, layout):
    first = layout(repo, home)
    git(first, "worktree", "add", second := home / "second")
    holdover.notes("s1", "trap: from the first", cwd=first)
    holdover.notes("s2", "trap: from the second", cwd=second)
    holdover("triage", "s2", "--fold", "1", cwd=second)
    holdover("triage", "s1", "--fold", "1", cwd=second)
    (path,) = home.rglob("HandOver.md")
    assert not any((folder / "HEAD").exists() for folder in path.parents)
    assert path.read_text().endswith("- from the second\n- from the first\n")
    assert len(holdover.json("status", cwd=home)) == 1


@LAYOUTS
def test_a_tracked_handoff_is_found_in_every_layout(holdover, repo, home, layout):
    commit_handoff(repo, "Main task")
    first = layout(repo, home)
    assert "Main task" in holdover("status", cwd=first)
    git(first, "worktree", "add", second := home / "second")
    commit_handoff(second, "Side task")
    assert "Main task" in holdover("brief", cwd=first)
    assert "Side task" in holdover("brief", cwd=second)


def test_a_folded_save_is_listed_as_on_offer_from_every_worktree(holdover, repo, side):
    holdover("save", "--session", "there", stdin="## Next task\n\nA new side task\n", cwd=side)
    holdover("triage", "there", "--fold", "1:next", "--discard", "all")
    assert [row["group"] for row in holdover.json("list")] == ["On offer"]
