"""Runs git, for what a repository's files alone cannot tell."""

import os
import sys
from functools import cache

from holdover.problems import Problem
from holdover.store.git_layout import common_folder
from holdover.store.git_layout import linked_trees as linked_trees
from holdover.store.git_layout import main_tree as main_tree
from holdover.text.display import safe

# Git takes no lock of its own here, and starts no monitor that a repository names.
_GIT = ("git", "--no-optional-locks", "-c", "core.fsmonitor=false", "-c", "core.quotePath=false")
_NOT_INHERITED = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_DIFF_OPTS")
_SHORTEST_COMMIT = 7
COMMIT_DIGITS_KEPT = 16
FIRST_COMMITS = ("rev-list", "--first-parent", "--max-parents=0")
_STATUS_COLUMNS = len("?? ")


class Unsafe(Problem):
    """Git refuses to work in a repository that another user owns."""

    def __init__(self, folder: str) -> None:
        import shlex

        super().__init__(
            f"git calls {folder} unsafe, as another user owns it, so nothing is checked against git; "
            f"if you trust it, run `git config --global --add safe.directory {shlex.quote(folder)}`"
        )


def run(
    folder: str, *arguments: str, env: dict[str, str] | None = None, given: bytes = b""
) -> tuple[bytes, str]:
    """Output and complaints."""
    from holdover.system import programs

    inherited = {name: value for name, value in os.environ.items() if name not in _NOT_INHERITED}
    try:
        done = programs.run(
            [*_GIT, *arguments],
            cwd=folder,
            env=inherited | {"LC_ALL": "C"} | (env or {}),
            input=given,
            capture_output=True,
        )
    except OSError as error:
        raise Problem(f"git could not be run in {folder}: {error.strerror}") from None
    complaint = done.stderr.decode(errors="replace").strip()
    if not done.returncode:
        return done.stdout, complaint
    if "safe.directory" in complaint:
        raise Unsafe(folder)
    cause = complaint.splitlines()[-1] if complaint else done.returncode
    raise Problem(f"git failed in {folder}: {cause}")


@cache
def _warn_once(message: str) -> None:
    print(safe(f"holdover: {message}"), file=sys.stderr)


def _output(folder: str, *arguments: str) -> bytes | None:
    """A save or a load goes on without git, but never silently in a repository that git refuses."""
    if not folder or not common_folder(folder):
        return None
    try:
        return run(folder, *arguments)[0]
    except Unsafe as refusal:
        _warn_once(str(refusal))
    except Problem:
        pass
    return None


def ask(folder: str, *arguments: str) -> str | None:
    """None with no git, no repository or no answer."""
    output = _output(folder, *arguments)
    return None if output is None else output.decode(errors="replace").rstrip("\n")


def position(folder: str) -> tuple[str, str]:
    """The branch and the commit."""
    if answer := ask(folder, "rev-parse", "HEAD", "--abbrev-ref", "HEAD"):
        commit, _, branch = answer.partition("\n")
        return branch, commit
    return ask(folder, "symbolic-ref", "--short", "HEAD") or "", ""


def first_commit(folder: str) -> str:
    """What all clones of a repository share."""
    commit = ask(folder, *FIRST_COMMITS, "HEAD", "--")
    return (commit or "")[:COMMIT_DIGITS_KEPT]


_STATUS = ("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames")


def _is_work(path: str) -> bool:
    """A sandbox hides files under devices, which are nobody's work."""
    return os.path.isfile(path) or os.path.isdir(path) or os.path.islink(path) or not os.path.lexists(path)


def _paths_in(status: bytes, folder: str) -> list[str]:
    names = dict.fromkeys(os.fsdecode(row[_STATUS_COLUMNS:]) for row in status.split(b"\0") if row)
    return [name for name in names if _is_work(os.path.join(folder, name))]


def changed_paths(folder: str) -> list[str]:
    """Modified, deleted and untracked paths."""
    return _paths_in(run(folder, *_STATUS)[0], folder)


def uncommitted(folder: str) -> list[str] | None:
    """The changed paths, fit to show. None with no git or no repository."""
    status = _output(folder, *_STATUS)
    if status is None:
        return None
    return [name.encode(errors="replace").decode() for name in _paths_in(status, folder)]


def is_commit(text: str) -> bool:
    """Headers are anybody's text, and must not reach git as an option."""
    return len(text) >= _SHORTEST_COMMIT and not text.strip("0123456789abcdef")
