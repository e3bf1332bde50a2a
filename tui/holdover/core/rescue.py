"""Saves a work tree's uncommitted work as a patch, and leaves the repository as it was."""

import os
import re
import shlex
import tempfile
import zlib
from typing import NamedTuple

from holdover.store import files, git, paths
from holdover.store.store import Store
from holdover.text import times
from holdover.text.display import count

# Plumbing ignores most of a user's diff settings, and these switch off the rest.
_SETTINGS = (
    "core.splitIndex=false",
    "core.safecrlf=false",
    "diff.suppressBlankEmpty=false",
    f"core.hooksPath={os.devnull}",
)
_DIFF = (
    "diff-index --cached --binary --full-index -U3 --no-renames --no-ext-diff --no-textconv"
    " --ignore-submodules --src-prefix=a/ --dst-prefix=b/"
)


class Rescued(NamedTuple):
    patch: str  # empty if nothing was uncommitted
    base: str
    files: int
    skipped: list[str]

    def describe(self) -> str:
        skipped = f" Not in the patch: {', '.join(self.skipped)}." if self.skipped else ""
        if not self.patch:
            return "There was no uncommitted work to rescue." + skipped
        return (
            f"Rescued {count(self.files, 'uncommitted file')}; "
            "the edits are also still in the tree. To restore them "
            f"on {self.base[:10] or 'an empty tree'}: "
            f"git apply --whitespace=nowarn {shlex.quote(self.patch)}{skipped}"
        )


def rescue(store: Store, worktree: str, session: str) -> Rescued:
    base = git.position(worktree)[1]
    changed = git.changed_paths(worktree)
    if not changed:
        return Rescued("", base, 0, [])
    objects = os.path.join(
        worktree, os.fsdecode(git.run(worktree, "rev-parse", "--git-path", "objects")[0].strip())
    )
    nested = [name for name in changed if os.path.lexists(os.path.join(worktree, name, ".git"))]
    unreadable = [
        name
        for name in changed
        if os.path.isfile(p := os.path.join(worktree, name)) and not os.access(p, os.R_OK)
    ]
    with tempfile.TemporaryDirectory(dir=store.local()) as scratch:
        # Its own index and object folder: the repository's are only read.
        env = {
            "GIT_INDEX_FILE": os.path.join(scratch, "index"),
            "GIT_OBJECT_DIRECTORY": scratch,
            "GIT_ALTERNATE_OBJECT_DIRECTORIES": '"' + re.sub(r'(["\\])', r"\\\1", objects) + '"',
        }

        def run(*arguments: str, given: bytes = b"") -> tuple[bytes, str]:
            settings = (word for setting in _SETTINGS for word in ("-c", setting))
            return git.run(worktree, *settings, *arguments, env=env, given=given)

        run("read-tree", base or "--empty")
        tree = base or run("write-tree")[0].decode().strip()
        wanted = dict.fromkeys(name for name in changed if name not in nested + unreadable)
        run(
            "update-index",
            "--add",
            "--remove",
            "--replace",
            "-z",
            "--stdin",
            given=b"\0".join(map(os.fsencode, wanted)),
        )
        patch = run(*_DIFF.split(), tree)[0]
    skipped = [f"{name} (a repository of its own)" for name in nested] + [
        f"{name} (unreadable)" for name in unreadable
    ]
    if not patch:
        return Rescued("", base, 0, skipped)
    name = f"{times.day(times.now())}-{paths.file_name(session)}-{zlib.crc32(patch):08x}.patch"
    with store.lock():
        files.write(path := store.local("rescued", name), patch)
    return Rescued(path, base, len(re.findall(rb"(?m)^diff --git ", patch)), skipped)
