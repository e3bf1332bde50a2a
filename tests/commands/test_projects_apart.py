"""One project's notes, approvals and files never reach another."""

import json
import os
import shutil
import subprocess
import unicodedata

import pytest

from holdover.core.place import locate
from support import needs
from support.commands import configure, git

COUNTED = "# p\n\n## Next task\n\nMove `count: echo 7` callers\n\n## State\n\n- `count: echo 7` left\n"
DIARY = "# Diary\n\n## Next steps\n\n- PRIVATE\n"


def new_repository(folder, message="Begin"):
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-b", "main")
    git(folder, "add", ".")
    git(folder, "commit", "--allow-empty", "-m", message)
    return folder


def clone(source, folder):
    git(source, "clone", source, folder)
    return folder


def is_approved(holdover, folder):
    return "7 left" in holdover("brief", "--full", cwd=folder)


@pytest.mark.parametrize("newcomer", ["repository", "empty repository", "plain folder"])
def test_a_stranger_at_an_old_path_starts_afresh_and_can_be_linked(holdover, home, newcomer):
    folder = new_repository(home / "work")
    holdover.notes("old", "trap: OLD note", cwd=folder)
    shutil.rmtree(folder)
    folder.mkdir()
    if newcomer == "repository":
        new_repository(folder, "Another")
    elif newcomer == "empty repository":
        git(folder, "init")
    told = holdover("brief", cwd=folder)
    assert "OLD" not in told
    assert "holdover link work" in told
    assert "holdover link work" in holdover("triage", "old", "--fold", "1", status=1)
    assert not (folder / "HandOver.md").exists()

    holdover.notes("new", "NEW note", cwd=folder)
    holdover("link", "work", cwd=folder)
    assert {row["session"] for row in holdover.json("list", cwd=folder)} == {"old", "new"}
    assert [row["name"] for row in holdover.json("status", cwd=folder)] == ["work"]
    holdover("undo", cwd=folder)
    assert {row["session"] for row in holdover.json("list", cwd=folder)} == {"new"}


def test_an_open_workspace_does_not_adopt_a_stranger(holdover, home):
    holdover.notes("old", "OLD note", cwd=(folder := new_repository(home / "work")))
    place = locate("", str(folder))
    shutil.rmtree(folder)
    new_repository(folder, "Another")
    place.register()
    assert "OLD" not in holdover("brief", cwd=folder)


def test_a_second_clone_of_a_template_starts_afresh(holdover, home):
    template = new_repository(home / "template")
    holdover.notes("s1", "ACME pays", cwd=clone(template, home / "acme"))
    shutil.rmtree(home / "acme")
    told = holdover("brief", cwd=clone(template, home / "globex"))
    assert "ACME pays" not in told
    assert "holdover link acme" in told


def test_a_template_s_clone_with_another_remote_starts_afresh_at_the_same_path(holdover, home):
    template = new_repository(home / "template")
    holdover.notes("s1", "before the remote", cwd=(site := clone(template, home / "site")))
    git(site, "remote", "set-url", "origin", "git@example.com:acme/site.git")
    holdover.notes("s1", "ACME pays", cwd=site)
    shutil.rmtree(site)
    assert "ACME pays" not in holdover("brief", cwd=clone(template, site))
    git(site, "remote", "set-url", "origin", "https://me@example.com/acme/site")
    assert "ACME pays" in holdover("brief", cwd=site)


def test_a_project_outlasts_git_init_and_a_rewritten_history(holdover, home):
    (folder := home / "idea").mkdir()
    holdover.notes("s1", "a bell", cwd=folder)
    new_repository(folder)
    holdover.notes("s1", "a book", cwd=folder)
    git(folder, "commit", "--amend", "--allow-empty", "-m", "Reworded")
    assert "a bell" in holdover("brief", cwd=folder)


@needs.posix
def test_a_project_outlasts_a_change_of_owner(holdover, repo, monkeypatch):
    holdover.notes("s1", "a bell")
    subprocess.run(["chmod", "-R", "go-rwx", repo], check=True)
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "a bell" in holdover("brief")


def test_two_spellings_of_one_name_are_one_project(holdover, home):
    (decomposed := home / unicodedata.normalize("NFD", "café")).mkdir()
    holdover.notes("s1", "a bell", cwd=decomposed)
    holdover.notes("s1", "a book", cwd=decomposed.rename(home / "café"))
    assert [row["name"] for row in holdover.json("status")] == ["café"]


def test_names_that_differ_in_case_are_two_projects_where_they_are_two_folders(holdover, home):
    (home / "Book").mkdir()
    if (home / "book").exists():
        pytest.skip("this disk ignores case")
    (home / "book").mkdir()
    holdover.notes("s1", "a bell", cwd=home / "Book")
    assert "a bell" not in holdover("brief", cwd=home / "book")


def test_approvals_follow_the_repository_and_not_its_path(holdover, repo, home):
    (repo / "HandOver.md").write_text(COUNTED)
    holdover("allow", "--yes")
    moved = repo.rename(home / "moved")
    (new_repository(repo, "Another") / "HandOver.md").write_text(COUNTED)
    assert is_approved(holdover, moved)
    assert not is_approved(holdover, repo)


def test_approvals_by_path_hold_only_for_the_repository_that_was_there(holdover, repo, home):
    (repo / "HandOver.md").write_text(COUNTED)
    configure(home, "")
    (home / ".config/holdover/approved.json").write_text(json.dumps({str(repo): ["echo 7"]}))
    assert is_approved(holdover, repo)
    repo.rename(home / "moved")
    (new_repository(repo, "Another") / "HandOver.md").write_text(COUNTED)
    (new_repository(home / "third") / "HandOver.md").write_text(COUNTED)
    holdover("allow", "--yes", cwd=home / "third")
    assert not is_approved(holdover, repo)


@pytest.mark.parametrize(
    ("link", "target", "setting"),
    [
        ("HandOver.md", "../notes/diary.md", ""),
        ("docs", "../notes", 'handoff = "docs/diary.md"'),
        ("docs", "../notes", 'handoff = "docs/new.md"'),
        ("HandOver.md", ".git/inside.md", ""),
    ],
)
@needs.posix
def test_a_clone_s_link_never_leads_outside(holdover, repo, home, link, target, setting):
    (home / "notes").mkdir()
    (home / "notes/diary.md").write_text(DIARY)
    configure(home, setting)
    (repo / link).symlink_to(target)
    new_repository(repo)
    copy = clone(repo, home / "copy")
    assert "PRIVATE" not in holdover.attempt("brief", "--full", cwd=copy).out
    holdover.notes("s1", "trap: from the clone", cwd=copy)
    assert "not followed" in holdover("triage", "s1", "--fold", "1", cwd=copy, status=1)
    assert {path.name: path.read_text() for path in (home / "notes").iterdir()} == {"diary.md": DIARY}


@pytest.mark.parametrize("link", [".claude", ".claude/session-diary.md", "Blocks.md"])
@needs.posix
def test_linked_notebooks_and_plans_are_read_only_while_untracked(holdover, repo, home, link):
    (home / "notes").mkdir()
    (diary := home / "notes/session-diary.md").write_text("## PRIVATE\n\n- PRIVATE\n")
    (repo / link).parent.mkdir(exist_ok=True)
    (repo / link).symlink_to(diary if link.endswith(".md") else diary.parent)
    command = ("block", "list") if link == "Blocks.md" else ("show", "session-diary")
    assert "PRIVATE" in holdover(*command)
    new_repository(repo)
    assert "PRIVATE" not in holdover(*command, status=1)


@needs.posix
def test_a_tracked_link_within_the_repository_is_followed(holdover, repo):
    (repo / "notes.md").write_text(DIARY)
    (repo / "HandOver.md").symlink_to("notes.md")
    new_repository(repo)
    assert "PRIVATE" in holdover("brief", "--full")


@needs.posix
def test_a_second_brief_starts_no_git(holdover, repo, home, monkeypatch):
    (home / "own.md").write_text(DIARY)
    (repo / "HandOver.md").symlink_to(home / "own.md")
    git(repo, "worktree", "add", home / "side")
    holdover.notes("s1", "a bell")
    first = holdover("brief", cwd=home / "side")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("git was started"))
    assert holdover("brief", cwd=home / "side") == first
    assert "PRIVATE" in first


@needs.posix
def test_a_repository_that_git_calls_unsafe_gets_a_message(holdover, repo, monkeypatch):
    monkeypatch.setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
    assert "safe.directory" in holdover("save", "--session", "s1", stdin=COUNTED)
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert "safe.directory" in holdover("brief")


@needs.birth_times
def test_a_later_folder_at_the_same_path_has_no_approvals(holdover, home):
    (folder := home / "plain").mkdir()
    (folder / "HandOver.md").write_text(COUNTED)
    holdover("allow", "--yes", cwd=folder)
    (folder / "more.txt").touch()
    assert is_approved(holdover, folder)
    shutil.rmtree(folder)
    folder.mkdir()
    (folder / "HandOver.md").write_text(COUNTED)
    assert not is_approved(holdover, folder)
