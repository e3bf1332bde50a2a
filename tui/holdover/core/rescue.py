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
_COMMIT_SHOWN = 10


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
            f"on {self.base[:_COMMIT_SHOWN] or 'an empty tree'}: "
            f"git apply --whitespace=nowarn {shlex.quote(self.patch)}{skipped}"
        )


def _obstacle(worktree: str, name: str) -> str:
    """Why a changed path cannot go into the patch; empty if it can."""
    path = os.path.join(worktree, name)
    if os.path.lexists(os.path.join(path, ".git")):
        return "a repository of its own"
    if os.path.isfile(path) and not os.access(path, os.R_OK):
        return "unreadable"
    return ""


def _scratch_environment(worktree: str, scratch: str) -> dict[str, str]:
    """Gives git an index and an object folder of its own, so that the repository's are only read."""
    answer, _ = git.run(worktree, "rev-parse", "--git-path", "objects")
    objects = os.path.join(worktree, os.fsdecode(answer.strip()))
    escaped = re.sub(r'(["\\])', r"\\\1", objects)
    return {
        "GIT_INDEX_FILE": os.path.join(scratch, "index"),
        "GIT_OBJECT_DIRECTORY": scratch,
        "GIT_ALTERNATE_OBJECT_DIRECTORIES": f'"{escaped}"',
    }


def _patch(store: Store, worktree: str, base: str, names: list[str]) -> bytes:
    settings = [word for setting in _SETTINGS for word in ("-c", setting)]
    with tempfile.TemporaryDirectory(dir=store.local()) as scratch:
        env = _scratch_environment(worktree, scratch)

        def run(command: str, given: bytes = b"") -> bytes:
            output, _ = git.run(worktree, *settings, *command.split(), env=env, given=given)
            return output

        run(f"read-tree {base or '--empty'}")
        tree = base or run("write-tree").decode().strip()
        run("update-index --add --remove --replace -z --stdin", given=b"\0".join(map(os.fsencode, names)))
        return run(f"{_DIFF} {tree}")


def rescue(store: Store, worktree: str, session: str) -> Rescued:
    _, base = git.position(worktree)
    obstacles = {name: _obstacle(worktree, name) for name in git.changed_paths(worktree)}
    skipped = [f"{name} ({obstacle})" for name, obstacle in obstacles.items() if obstacle]
    wanted = [name for name, obstacle in obstacles.items() if not obstacle]
    patch = _patch(store, worktree, base, wanted) if wanted else b""
    if not patch:
        return Rescued(patch="", base=base, files=0, skipped=skipped)
    name = f"{times.day(times.now())}-{paths.file_name(session)}-{zlib.crc32(patch):08x}.patch"
    path = store.local("rescued", name)
    with store.lock():
        files.write(path, patch)
    return Rescued(patch=path, base=base, files=len(re.findall(rb"(?m)^diff --git ", patch)), skipped=skipped)
