"""Tells git how to merge the few files of a synced store that more than one machine writes."""

import os
from contextlib import suppress

from holdover.problems import Problem
from holdover.store import files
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


def _missing(path: str, rules: tuple[str, ...]) -> list[str]:
    present = (files.read(path) or "").splitlines()
    return [rule for rule in rules if rule not in present]


def prepare(store: Store) -> None:
    """Adds the rules that are missing. Every machine writes the same lines, so these never conflict."""
    for name, rules in _RULES.items():
        path = os.path.join(store.root, name)
        with suppress(Problem, OSError):  # A note matters more, and the next one tries again.
            if _missing(path, rules):
                with store.lock(0):
                    lines = (files.read(path) or "").splitlines() + _missing(path, rules)
                    files.write(path, "".join(f"{line}\n" for line in lines).encode())
