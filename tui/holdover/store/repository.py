"""What tells one repository from another, and which files it tracks.

Hooks ask these things at every start, so git's answers are remembered until its files change.
"""

import os
import re
from contextlib import suppress

from holdover.problems import Problem
from holdover.store import git, git_layout, paths

# Git writes these when it makes a repository, and then leaves them alone. The last is a last resort.
_WRITTEN_ONCE = ("description", "info/exclude", "objects/info", "config")


def _birth_file(root: str) -> os.stat_result | None:
    common = git_layout.common_folder(root)
    if not common:
        return None
    for name in _WRITTEN_ONCE:
        with suppress(OSError):
            return os.stat(os.path.join(common, name))
    return None


def stamp(root: str) -> str:
    """Names this very repository on this disk: a move keeps it, and a clone or a copy has another.

    Empty for a folder that is no repository.
    """
    status = _birth_file(root)
    if not status:
        return ""
    lasting = paths.checksum(f"{status.st_ino} {status.st_mtime_ns}")
    return f"{lasting}-{paths.checksum(str(status.st_ctime_ns))}"


def lasting_part(stamp: str) -> str:
    """What `chown` and `chmod` leave of a stamp. A copy that kept the files' times may have it too."""
    return stamp.partition("-")[0]


def made_at(root: str) -> float:
    status = _birth_file(root)
    return status.st_mtime if status else 0.0


def was_cloned(root: str) -> bool:
    return "\tclone: " in git_layout.first_line(os.path.join(git_layout.common_folder(root), "logs", "HEAD"))


def remote(root: str) -> str:
    """A checksum of where it fetches from, which is the same over SSH and HTTPS and holds no password."""
    settings = git_layout.config(git_layout.common_folder(root))
    urls = [url for name, url in settings.items() if name.startswith("remote ") and name.endswith(".url")]
    if not urls:
        return ""
    url = settings.get('remote "origin".url', urls[0])
    address = re.sub(r"^(\w+://)?([^/]*@)?", "", url).replace(":", "/")
    return paths.checksum(address.rstrip("/").removesuffix(".git").rstrip("/"))


def _remembered(folder: str, valid_for: str, *arguments: str) -> str | None:
    """Git's one-line answer, asked again only when `valid_for` differs from the last time."""
    question = f"{folder} {arguments}"
    local = os.path.join(paths.store(), paths.LOCAL)
    path = os.path.join(local, "git-answers", paths.checksum(question))
    opening = f"{question!a} {valid_for} ="
    with suppress(OSError):
        line = git_layout.first_line(path)
        if line.startswith(opening) and line.endswith(";"):  # A line that was cut short has no semicolon.
            return line.removeprefix(opening).removesuffix(";")
    answer = git.ask(folder, *arguments)
    if answer is None:
        return None
    answer = " ".join(answer.split())
    if os.path.isdir(local):
        with suppress(OSError):
            os.makedirs(os.path.dirname(path), exist_ok=True)
            with open(path, "wb") as file:
                file.write(os.fsencode(f"{opening}{answer};"))
    return answer


def _last_change(*names: str) -> str:
    try:
        status = os.stat(os.path.join(*names))
    except OSError:
        return "absent"
    # On Windows, ctime is when the file was made.
    return f"{status.st_ino}-{status.st_ctime_ns}-{status.st_mtime_ns}-{status.st_size}"


def first_commits(root: str) -> list[str] | None:
    """The commit that each branch began with. None if git cannot say."""
    valid_for = stamp(root) + _last_change(git_layout.common_folder(root), "refs", "heads")
    arguments = (*git.FIRST_COMMITS, "--branches", "--ignore-missing", "HEAD")
    answer = _remembered(root, valid_for, *arguments, "--")
    if answer is None:
        return None
    return [commit[: git.COMMIT_DIGITS_KEPT] for commit in answer.split()]


def is_tracked(worktree: str, path: str) -> bool:
    """If git cannot say, the file counts as tracked, which keeps a write inside its own work tree."""
    own = git_layout.own_folder(worktree)
    if not own or not paths.is_inside(path, worktree) or not os.path.exists(os.path.join(own, "index")):
        return False
    name = os.path.relpath(path, worktree)
    return _remembered(worktree, _last_change(own, "index"), "ls-files", "--", f":(literal){name}") != ""


def refusal(worktree: str) -> str:
    """Why git will not work here; empty if it will. Git is asked only about another user's folder."""
    own = git_layout.own_folder(worktree)
    if not own or os.name != "posix":
        return ""
    try:
        if {os.stat(worktree).st_uid, os.stat(own).st_uid} != {os.geteuid()}:
            settings = _last_change(paths.home(), ".gitconfig")
            if _remembered(worktree, stamp(worktree) + settings, "rev-parse", "--git-dir") is None:
                git.run(worktree, "rev-parse", "--git-dir")
    except git.Unsafe as unsafe:
        return str(unsafe)
    except (Problem, OSError):
        pass
    return ""
