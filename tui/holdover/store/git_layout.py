"""Finds a repository's work trees and git folders by their files, without starting git."""

import os

_LONGEST_LINE = 4096


def first_line(path: str) -> str:
    """Empty if there is no such file."""
    if not os.path.isfile(path):
        return ""
    with open(path, "rb") as file:
        return os.fsdecode(file.readline(_LONGEST_LINE).strip())


def is_git_folder(folder: str) -> bool:
    has_head = os.path.isfile(os.path.join(folder, "HEAD"))
    return has_head and os.path.isdir(os.path.join(folder, "objects")) and not own_folder(folder)


def own_folder(worktree: str) -> str:
    """The git folder that holds this work tree's index; empty if no work tree starts here."""
    marker = os.path.join(worktree, ".git")
    if os.path.isdir(marker):
        return marker
    pointer = first_line(marker).removeprefix("gitdir: ")
    return os.path.realpath(os.path.join(worktree, pointer)) if pointer else ""


def common_folder(folder: str) -> str:
    """The git folder that all of a repository's work trees share, given one of them or that folder."""
    own = own_folder(folder)
    if not own:
        return folder if is_git_folder(folder) else ""
    return os.path.realpath(os.path.join(own, first_line(os.path.join(own, "commondir"))))


def config(common: str) -> dict[str, str]:
    """A repository's own plain settings, by names such as `remote "origin".url`."""
    path = os.path.join(common, "config")
    if not os.path.isfile(path):
        return {}
    values: dict[str, str] = {}
    section = ""
    with open(path, "rb") as file:
        for line in map(os.fsdecode, file):
            if line.lstrip().startswith("["):
                section = line.strip().strip("[]")
            elif "=" in line:
                name, _, value = line.partition("=")
                values.setdefault(f"{section}.{name.strip().lower()}", value.strip().strip('"'))
    return values


def is_bare(root: str) -> bool:
    common = common_folder(root)
    return bool(common) and config(common).get("core.bare") == "true"


def main_tree(worktree: str) -> str:
    """The root of the repository that has a work tree here; empty if there is none.

    That is its main work tree or, if its files name none, its git folder.
    """
    own = own_folder(worktree)
    if not own:
        return ""
    if not os.path.isfile(os.path.join(own, "commondir")):
        return worktree
    common = common_folder(worktree)
    if own_folder(os.path.dirname(common)) == common:  # It is `.git`, or a `.git` file names it.
        return os.path.dirname(common)
    if submodule_tree := config(common).get("core.worktree"):
        return os.path.realpath(os.path.join(common, submodule_tree))
    if os.path.basename(common) == ".bare":
        return os.path.dirname(common)
    return common


def linked_trees(root: str) -> list[str]:
    common = common_folder(root)
    listing = os.path.join(common, "worktrees")
    if not common or not os.path.isdir(listing):
        return []
    trees = []
    for name in os.listdir(listing):
        if marker := first_line(os.path.join(listing, name, "gitdir")):
            trees.append(os.path.dirname(os.path.realpath(os.path.join(listing, name, marker))))
    return trees


def enclosing_tree(path: str) -> str:
    """The nearest work tree above a path; empty if there is none."""
    while (parent := os.path.dirname(path)) != path:
        if own_folder(parent):
            return parent
        path = parent
    return ""


def checked_out_branch(worktree: str) -> str:
    """Empty if HEAD is detached. A hook cannot afford to ask git."""
    head = first_line(os.path.join(own_folder(worktree), "HEAD"))
    return head.removeprefix("ref: refs/heads/") if head.startswith("ref: ") else ""
