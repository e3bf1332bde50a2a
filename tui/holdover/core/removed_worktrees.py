"""Remembers each repository's linked work trees, so that their chats stay with it once they are removed."""

import json
import os
from contextlib import suppress

from holdover.agents.files import json_objects
from holdover.problems import Problem
from holdover.store import files, git, paths
from holdover.store.store import Store

_FILE = "worktrees.json"
_SEVERAL = ""  # in place of a root, for a path that more than one repository has used


class Worktrees:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.roots: dict[str, str] = {}  # the repository's root, by the work tree's path
        with suppress(OSError):
            for stored in json_objects(os.path.join(store.root, paths.LOCAL, _FILE)):
                self.roots = {tree: str(root) for tree, root in stored.items()}

    def look_at(self, root: str) -> list[str]:
        """The repository's linked work trees as they are now, which it also remembers."""
        trees = git.linked_trees(root)
        new = {tree: root for tree in trees if tree not in self.roots}
        reused = {tree: _SEVERAL for tree in trees if self.roots.get(tree, root) not in (root, _SEVERAL)}
        if new or reused:
            self.roots |= new | reused
            with suppress(OSError, Problem):  # A store that cannot be written to can still be listed.
                files.write(self.store.local(_FILE), json.dumps(self.roots).encode())
        return trees

    def former_root(self, folder: str) -> str:
        """The repository whose removed work tree held this folder. Empty if none did, for sure."""
        for tree, root in self.roots.items():
            if paths.is_inside(folder, tree) and not os.path.isdir(tree):
                return root
        return ""
