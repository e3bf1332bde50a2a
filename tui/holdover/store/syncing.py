"""Tells git how to merge the few files of a synced store that more than one machine writes."""

import os
import sys
from contextlib import suppress

from holdover.problems import Problem
from holdover.store import files, git
from holdover.store.store import Store

# A union merge keeps both sides' lines. The status file needs one too, in a store that already tracks it.
_RULES = {
    ".gitattributes": (
        "/*/_project.md merge=union",
        "/*/[Hh]and[Oo]ver.md merge=union",
        "/*/[Hh]and[Oo]ff.md merge=union",
        "/Current?Status.md merge=union",
    ),
    ".gitignore": ("/Current Status.md",),
}

# A driver can be named only in a clone's own settings, so the rules above serve a clone that has none yet.
_OWN_ATTRIBUTES = (
    "/*/[0-9][0-9][0-9][0-9]-*.md merge=holdover",
    "/*/[Hh]and[Oo]ver.md merge=holdover",
    "/*/[Hh]and[Oo]ff.md merge=holdover",
)


def _missing(path: str, rules: tuple[str, ...]) -> list[str]:
    present = (files.read(path) or "").splitlines()
    return [rule for rule in rules if rule not in present]


def _add_rules(store: Store, path: str, rules: tuple[str, ...]) -> None:
    if _missing(path, rules):
        with store.lock(0):
            lines = (files.read(path) or "").splitlines() + _missing(path, rules)
            files.make_folder(os.path.dirname(path))
            files.write(path, "".join(f"{line}\n" for line in lines).encode())


def _name_the_driver(store: Store) -> None:
    """If this Python is gone by the time of a merge, git merges by lines and marks any conflict."""
    git_folder = os.path.join(store.root, ".git")
    settings = files.read(os.path.join(git_folder, "config")) if os.path.isdir(git_folder) else None
    if settings is None:
        return
    python = sys.executable.replace(os.sep, "/").replace("'", "'\\''").replace("%", "%%")
    driver = f"'{python}' -P -m holdover.store.merge_driver %O %A %B || git merge-file %A %O %B"
    if driver not in settings:
        git.run(store.root, "config", "--local", "merge.holdover.driver", driver)
    _add_rules(store, os.path.join(git_folder, "info", "attributes"), _OWN_ATTRIBUTES)


def prepare(store: Store) -> None:
    """Adds the rules that are missing. Every machine writes the same lines, so these never conflict."""
    for name, rules in _RULES.items():
        with suppress(Problem, OSError):  # A note matters more, and the next one tries again.
            _add_rules(store, os.path.join(store.root, name), rules)
    with suppress(Problem, OSError):
        _name_the_driver(store)
