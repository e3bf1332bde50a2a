"""Follows a person's own links, and stops those that came with a clone from leading out of it."""

import os
from collections.abc import Iterator

from holdover.problems import Problem
from holdover.store import git_layout, paths, repository


def _links_on_the_way(path: str, seen: set[str]) -> Iterator[str]:
    """Each link that opening the path passes through, whether it is a folder, the file or a link's target."""
    parent, name = os.path.split(path)
    if parent == path:
        return
    yield from _links_on_the_way(parent, seen)
    step = os.path.join(os.path.realpath(parent), name)
    if os.path.islink(step) and step not in seen:
        seen.add(step)
        yield step
        yield from _links_on_the_way(os.path.join(os.path.dirname(step), os.readlink(step)), seen)


def _stays_in(worktree: str, target: str) -> bool:
    in_git_folder = paths.is_inside(target, git_layout.common_folder(worktree))
    in_git_folder = in_git_folder and not paths.is_inside(worktree, git_layout.common_folder(worktree))
    return paths.is_inside(target, worktree) and not in_git_folder


def check(path: str) -> None:
    """Raises if a link that git tracks would lead from the path to a place outside that link's work tree."""
    target = os.path.realpath(path)
    if target == path:
        return
    for link in _links_on_the_way(path, set()):
        worktree = git_layout.enclosing_tree(link)
        is_persons_own = worktree in ("", paths.home(), paths.store())  # Dotfiles, or a synced store.
        if not is_persons_own and not _stays_in(worktree, target) and repository.is_tracked(worktree, link):
            raise Problem(
                f"{link}: git tracks this link and it leads out of the repository, so it is not followed; "
                "if it is your own, untrack it with `git rm --cached`"
            )


def is_allowed(path: str) -> bool:
    try:
        check(path)
    except Problem:
        return False
    return True
