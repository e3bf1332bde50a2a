"""Finds repositories by their files, and asks git only what files cannot tell."""

import os

from holdover.problems import Problem


def _first_line(path: str) -> str:
    with open(path, "rb") as file:
        return os.fsdecode(file.readline(4096).strip())


def main_tree(worktree: str) -> str:
    """The main work tree of the repository that has a work tree here; empty if there is none."""
    marker = os.path.join(worktree, ".git")
    if not os.path.isfile(marker):
        return worktree if os.path.isdir(marker) else ""
    own = os.path.join(worktree, _first_line(marker).removeprefix("gitdir: "))
    if not os.path.isfile(pointer := os.path.join(own, "commondir")):
        return worktree  # A submodule.
    common = os.path.realpath(os.path.join(own, _first_line(pointer)))
    return os.path.dirname(common) if os.path.basename(common) in (".git", ".bare") else common


def run(
    folder: str, *arguments: str, env: dict[str, str] | None = None, given: bytes = b""
) -> tuple[bytes, str]:
    """Output and complaints. Git takes no lock of its own here, and starts no monitor that a repository
    names.
    """
    import subprocess

    inherited = {
        k: v
        for k, v in os.environ.items()
        if k not in ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_DIFF_OPTS")
    }
    try:
        done = subprocess.run(
            [
                "git",
                "--no-optional-locks",
                "-c",
                "core.fsmonitor=false",
                "-c",
                "core.quotePath=false",
                *arguments,
            ],
            cwd=folder,
            env=inherited | {"LC_ALL": "C"} | (env or {}),
            input=given,
            capture_output=True,
        )
    except OSError as error:
        raise Problem(f"git could not be run in {folder}: {error.strerror}") from None
    complaint = done.stderr.decode(errors="replace").strip()
    if done.returncode:
        raise Problem(
            f"git failed in {folder}: {complaint.splitlines()[-1] if complaint else done.returncode}"
        )
    return done.stdout, complaint


def ask(folder: str, *arguments: str) -> str | None:
    """None with no git, no repository or no answer."""
    if not folder or not main_tree(folder):
        return None
    try:
        return run(folder, *arguments)[0].decode(errors="replace").rstrip("\n")
    except Problem:
        return None


def position(folder: str) -> tuple[str, str]:
    """The branch and the commit."""
    if answer := ask(folder, "rev-parse", "HEAD", "--abbrev-ref", "HEAD"):
        commit, _, branch = answer.partition("\n")
        return branch, commit
    return ask(folder, "symbolic-ref", "--short", "HEAD") or "", ""


def first_commit(folder: str) -> str:
    """What all clones of a repository share."""
    return (ask(folder, "rev-list", "--first-parent", "--max-parents=0", "HEAD", "--") or "")[:16]


def changed_paths(folder: str) -> list[str]:
    """Modified, deleted and untracked paths. A sandbox hides files under devices, which are nobody's work."""
    output = run(folder, "status", "--porcelain", "-z", "--untracked-files=all", "--no-renames")[0]
    paths = {
        os.fsdecode(row[3:]): os.path.join(folder, os.fsdecode(row[3:])) for row in output.split(b"\0") if row
    }
    is_work = (os.path.isfile, os.path.isdir, os.path.islink, lambda path: not os.path.lexists(path))
    return [name for name, path in paths.items() if any(test(path) for test in is_work)]


def uncommitted(folder: str) -> list[str] | None:
    """None with no git or no repository."""
    try:
        names = changed_paths(folder) if folder and main_tree(folder) else None
    except Problem:
        return None
    return names and [name.encode(errors="replace").decode() for name in names]


def is_commit(text: str) -> bool:
    """Headers are anybody's text, and must not reach git as an option."""
    return len(text) >= 7 and not text.strip("0123456789abcdef")


def linked_trees(root: str) -> list[str]:
    folder = os.path.join(root, ".git" if os.path.isdir(os.path.join(root, ".git")) else "", "worktrees")
    pointers = (
        [os.path.join(folder, name, "gitdir") for name in os.listdir(folder)] if os.path.isdir(folder) else []
    )
    return [
        os.path.dirname(os.path.realpath(os.path.join(os.path.dirname(pointer), _first_line(pointer))))
        for pointer in filter(os.path.isfile, pointers)
    ]
