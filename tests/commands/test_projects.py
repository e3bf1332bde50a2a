import shutil

from support import needs
from support.commands import configure, git
from support.samples import WORK, draft


def test_two_repositories_of_one_name_are_two_projects(holdover, repo, home):
    (twin := home / "other/ledger").mkdir(parents=True)
    git(twin, "init")
    holdover.notes("s1", "here")
    assert "here" not in holdover("brief", cwd=twin)
    holdover.notes("s2", "there", cwd=twin)
    assert [row["project"] for row in holdover.json("list")] == [str(repo)]
    assert len(holdover.json("list", "--all")) == 2


def test_worktrees_share_boards_and_the_main_handoff(holdover, repo, home):
    git(repo, "worktree", "add", tree := home / "side")
    holdover.notes("s1", "trap: slippery", "next: Side task", cwd=tree)
    holdover("triage", "s1", "--accept", cwd=tree)
    assert "slippery" in (repo / "HandOver.md").read_text()
    assert holdover.texts("s1") == ["Side task"]
    assert not (tree / "HandOver.md").exists()


def test_a_folder_with_a_handoff_is_the_project_of_those_below(holdover, home):
    (deep := home / "book/part/one").mkdir(parents=True)
    (home / "book/handoff.MD").write_text("# Book\n")
    holdover.notes("s1", "a bell", cwd=deep)
    holdover("triage", "s1", "--fold", "1", cwd=deep)
    assert (home / "book/handoff.MD").read_text() == "# Book\n\n## Worth remembering\n\n- a bell\n"


def test_a_named_chat_lives_in_the_store(holdover, repo, store):
    holdover.notes("s1", "a bell", env={"HOLDOVER_PROJECT": "novel"})
    holdover("triage", "-p", "novel", "--fold", "all")
    assert "- a bell" in (store / "novel/HandOver.md").read_text()
    assert holdover.json("list") == []


def test_a_setting_names_the_handoff(holdover, repo, home):
    configure(home, '[projects.ledger]\nhandoff = "docs/NOTES.md"\n')
    holdover.notes("s1", "trap: slippery")
    holdover("triage", "s1", "--fold", "1")
    assert "slippery" in (repo / "docs/NOTES.md").read_text()


@needs.posix
def test_a_linked_handoff_is_written_through_only_to_markdown(holdover, repo, home):
    (real := home / "real.md").write_text(WORK)
    real.chmod(0o640)
    (repo / "HandOver.md").symlink_to(real)
    holdover.notes("s1", "trap: one", "trap: two")
    holdover("triage", "s1", "--fold", "1")
    assert (repo / "HandOver.md").is_symlink()
    assert ("- one" in real.read_text(), real.stat().st_mode & 0o777) == (True, 0o640)
    (secret := home / ".bashrc").write_text("## Next task\n\nprivate\n")
    (repo / "HandOver.md").unlink()
    (repo / "HandOver.md").symlink_to(secret)
    assert "not a Markdown file" in holdover("triage", "s1", "--fold", "1", status=1)
    assert "private" not in holdover("brief", "--full")
    assert holdover.texts("s1") == ["two"]


def test_notebooks_and_loose_files_are_listed(holdover, repo, store):
    (repo / ".claude").mkdir()
    (repo / ".claude/session-export.md").write_text("- one ←current\n- two\n")
    store.mkdir()
    (store / "by-hand.md").write_text("# By hand\n\nWords.\n")
    assert {row["session"] for row in holdover.json("list")} == {"session-export", "by-hand"}
    holdover("triage", "session-export", "--discard", "2")
    assert (repo / ".claude/session-export.md").read_text() == "- one\n"


def test_a_repository_that_moved_keeps_its_boards(holdover, repo, home):
    holdover.notes("s1", "trap: before the move")
    moved = repo.rename(home / "renamed")
    holdover("triage", "s1", "--fold", "1", cwd=moved)
    assert "before the move" in (moved / "HandOver.md").read_text()
    assert [row["project"] for row in holdover.json("status", cwd=home)] == [str(moved)]


def test_a_plain_folder_that_moved_is_linked_by_hand(holdover, home):
    (old := home / "book").mkdir()
    holdover.notes("s1", "a bell", cwd=old)
    new = old.rename(home / "novel")
    assert "holdover link book" in holdover("triage", "s1", "--fold", "1", status=1)
    holdover("link", "book", cwd=new)
    assert "a bell" in holdover("brief", cwd=new)


def test_status_add_knows_common_names_and_says_what_it_skipped(holdover, home):
    layouts = {
        "one": ["SESSION_HANDOFF.md"],
        "two": ["memory-bank/activeContext.md"],
        "both": ["docs/handoff.md", "NEXT_SESSION.md"],
        "none": ["README.md", "HANDOFF_TEMPLATE.md"],
    }
    for folder, names in layouts.items():
        for name in names:
            (home / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (home / folder / name).write_text(f"## Next task\n\nShip {folder}\n\n## State\n\n- fine\n")
    result = holdover.attempt("status", "--add", *layouts)
    assert [line.split()[-1] for line in result.out.splitlines() if "Ship" in line] == ["one", "two"]
    both, none = result.err.splitlines()
    assert "Skipped both: its handoff could be NEXT_SESSION.md or docs/handoff.md" in both
    assert "Skipped none" in none
    assert "[projects.none]" in none
    holdover.notes("s1", "trap: slippery", cwd=home / "two")
    holdover("triage", "s1", "--fold", "1", cwd=home / "two")
    assert "slippery" in (home / "two/memory-bank/activeContext.md").read_text()


def test_two_machines_share_a_store_through_git(holdover, repo, store, tmp_path, client):
    git(tmp_path, "clone", "--bare", repo, origin := tmp_path / "origin.git")
    git(repo, "remote", "add", "origin", origin)
    holdover("save", "--session", "saver", stdin=draft("Ship the exporter"))
    owner = client("owner")
    holdover("load", env=owner.env)
    owner.kill()
    board = holdover.notes("s1", "from the first machine")
    git(store, "init")
    git(store, "add", ".")
    git(store, "commit", "-m", "Sync")
    assert ".holdover" not in git(store, "ls-files")

    second = tmp_path / "second"
    git(tmp_path, "clone", store, second / ".handoffs")
    git(tmp_path, "clone", origin, clone := second / "code/ledger")
    shutil.move(repo, tmp_path / "out-of-sight")
    there = {"cwd": clone, "env": {"HOME": str(second)}}
    assert "from the first machine" in holdover("brief", **there)
    assert "is taken by session owner" in holdover("load", "--session", "s2", status=3, **there)

    copy = second / ".handoffs/ledger" / board.name.replace(".md", ".sync-conflict-20260301-ABC.md")
    copy.write_text(board.read_text() + "- only in the copy\n")
    (row,) = [row for row in holdover.json("list", **there) if row["warning"] == "conflicted copy"]
    assert holdover.texts(row["session"], **there) == ["from the first machine", "only in the copy"]


def test_a_board_with_git_s_conflict_marks_shows_both_sides(holdover):
    board = holdover.notes("s1", "shared")
    text = board.read_text().replace(
        "next_session:\n", "next_session:\n<<<<<<< HEAD\nmodel: a\n=======\nmodel: b\n>>>>>>> theirs\n"
    )
    board.write_text(text + "<<<<<<< HEAD\n- ours\n=======\n- theirs\n>>>>>>> theirs\n")
    assert holdover.texts("s1") == ["shared", "ours", "theirs"]
    assert holdover.json("list")[0]["warning"] == "sync conflict"
