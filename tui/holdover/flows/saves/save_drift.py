"""Checks a save, which is a snapshot, against the work tree as it is now."""

import os
import re

from holdover.core.place import Place
from holdover.store import git
from holdover.store.board import Board
from holdover.text.display import clip, count
from holdover.text.handoff import check
from holdover.text.markdown.document import Entry

GH_SECONDS = 3
_MOST_REQUESTS = 5
_PULL_REQUEST = (
    r"(?i)https://github\.com/[\w.-]+/[\w.-]+/pull/\d+|(?<=\bPR)s? ?#?\d+|(?<=pull request) ?#?\d+"
)


def _pull_requests(folder: str, text: str) -> list[str]:
    names = [name if "/" in name else name.lstrip("s #") for name in re.findall(_PULL_REQUEST, text)]
    if not (names := list(dict.fromkeys(names))):
        return []
    import shutil
    import subprocess
    from concurrent.futures import ThreadPoolExecutor

    def state(name: str) -> str:
        if not shutil.which("gh"):
            return "not checked, as gh is not installed"
        command = ["gh", "pr", "view", name, "--json", "state"]
        try:
            done = subprocess.run(
                command, cwd=folder or None, stdin=subprocess.DEVNULL, capture_output=True, timeout=GH_SECONDS
            )
        except (subprocess.TimeoutExpired, OSError):
            return f"not checked, as gh did not answer in {GH_SECONDS} s"
        found = re.search(rb"MERGED|OPEN|CLOSED", done.stdout)
        return found[0].decode().lower() if found and not done.returncode else "not checked, as gh failed"

    with ThreadPoolExecutor(_MOST_REQUESTS) as pool:
        states = [*pool.map(state, names[:_MOST_REQUESTS]), *["not checked"] * len(names)]
    return [
        f"Pull request {name if '/' in name else '#' + name}: {told}"
        for name, told in zip(names, states, strict=False)
    ]


def differences(place: Place, save: Board, handoff_entries: tuple[Entry, ...]) -> list[str]:
    folder = place.worktree
    found = []
    changed: set[str] = set()
    if (dirty := git.uncommitted(folder)) is not None:
        branch, commit = git.position(folder)
        was_on, was_at = save.header.branch, save.header.commit
        found.append(
            f"Branch: {branch}" + (f", but it was saved on {was_on}" if was_on not in ("", branch) else "")
        )
        if git.is_commit(was_at) and commit.startswith(was_at):
            found.append("Commits since the save: none")
        elif git.is_commit(was_at):
            if (
                sides := git.ask(folder, "log", "--left-right", "--format=%m%h %s", f"{was_at}...HEAD", "--")
            ) is None:
                found.append(f"The save's commit {was_at[:10]} is not in this repository")
            else:
                since, missing = ([row[1:] for row in sides.split("\n") if row[:1] == side] for side in "><")
                found.append(
                    f"{count(len(since), 'commit')} since the save"
                    + "".join(f"\n  - {clip(row, 100)}" for row in since[:8])
                )
                found += (
                    [f"{count(len(missing), 'commit')} of the save's are not on this branch"]
                    if missing
                    else []
                )
                changed = set(
                    (git.ask(folder, "diff-tree", "-r", "--name-only", was_at, "HEAD", "--") or "").split(
                        "\n"
                    )
                )
        names = ", ".join(dirty[:8]) + (", …" if len(dirty) > 8 else "")
        found.append(
            f"Work tree: {count(len(dirty), 'uncommitted file')} ({names})" if dirty else "Work tree: clean"
        )
    key_files = [
        path for e in (*save.entries, *handoff_entries) if e.kind == "file" for path in check.paths_in(e)
    ]
    for name in dict.fromkeys(key_files) if folder else ():
        if not os.path.exists(path := os.path.join(folder, os.path.expanduser(name))):
            found.append(f"Key file gone: {name}")
        elif name in changed or ((dirty is None or name in dirty) and os.path.getmtime(path) > save.active):
            found.append(f"Key file changed since the save: {name}")
    mentions = [e.text for e in handoff_entries if e.kind in ("next", "blocker", "state")]
    return found + _pull_requests(folder, "\n".join([save.document.body, *mentions]))
