"""Finds handoff lines that git has put aside, on another branch or in the stash."""

import os

from holdover.store import git
from holdover.text.markdown.document import Document


def holding(path: str, texts: list[str], now: Document) -> str:
    """The branch or stash whose copy of the file has one of the texts that `now` lacks; else empty."""
    missing = [text for text in texts if text and text not in now.text]
    tree = os.path.dirname(path)
    while missing and not git.main_tree(tree) and os.path.dirname(tree) != tree:
        tree = os.path.dirname(tree)
    if not missing or not git.main_tree(tree):
        return ""
    # What the checked-out branch has committed, the person has since removed here on purpose.
    own = git.ask(tree, "symbolic-ref", "HEAD")
    listed = git.ask(tree, "for-each-ref", "--format=%(refname)", "refs/heads", "refs/stash") or ""
    others = [reference for reference in listed.splitlines() if reference != own]
    if not others:
        return ""
    patterns = [word for text in missing for word in ("-e", text)]
    file = ":(literal)" + os.path.relpath(path, tree)
    command = [
        "grep",
        "--no-color",
        "--files-with-matches",
        "--fixed-strings",
        *patterns,
        *others,
        "--",
        file,
    ]
    matches = git.ask(tree, *command) or ""
    reference = matches.partition(":")[0]
    return "the stash" if reference == "refs/stash" else reference.replace("refs/heads/", "the branch ", 1)
