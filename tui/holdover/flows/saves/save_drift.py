"""Checks a save or a handoff, which is a snapshot, against the work tree as it is now."""

import os
from collections.abc import Iterable
from typing import NamedTuple

from holdover.core import latest_save
from holdover.core.place import Place
from holdover.flows.saves import pull_requests
from holdover.store import git
from holdover.store.board import Board
from holdover.text.display import clip, count
from holdover.text.handoff import check
from holdover.text.markdown.document import Document, Entry
from holdover.text.sections import Kind, Style

_MOST_LISTED = 8
_SUBJECT_WIDTH = 100
_COMMIT_DIGITS_SHOWN = 10
_EACH_SIDE_S_COMMITS = ("log", "--no-show-signature", "--left-right", "--format=%m%h %s")
_LAST_COMMIT_OF = ("log", "--no-show-signature", "-1", "--format=%H %ct %P", "--")
_EDITS_TO = ("status", "--porcelain", "--ignored", "--")


class Snapshot(NamedTuple):
    event: str  # completes "since …"
    at: float
    commit: str = ""
    branch: str = ""
    is_known_by_time_only: bool = False


class _History(NamedTuple):
    rows: list[str]
    changed_files: list[str]


def _commits_row(subjects: list[str], snapshot: Snapshot) -> str:
    if not subjects:
        return f"Commits since {snapshot.event}: none"
    listed = [f"  - {clip(subject, _SUBJECT_WIDTH)}" for subject in subjects[:_MOST_LISTED]]
    return "\n".join([f"{count(len(subjects), 'commit')} since {snapshot.event}", *listed])


def _lines_from_git(folder: str, arguments: list[str]) -> list[str]:
    return (git.ask(folder, *arguments, "--") or "").splitlines()


def _history(folder: str, snapshot: Snapshot) -> _History:
    if snapshot.is_known_by_time_only:
        log = ("log", "--no-show-signature", f"--max-age={int(snapshot.at)}", "HEAD")
        subjects = _lines_from_git(folder, [*log, "--format=%h %s"])
        changed = _lines_from_git(folder, [*log, "--format=", "--name-only"])
        return _History([_commits_row(subjects, snapshot)], changed)
    if not git.is_commit(snapshot.commit):
        return _History([], [])
    sides = git.ask(folder, *_EACH_SIDE_S_COMMITS, f"{snapshot.commit}...HEAD", "--")
    if sides is None:
        commit = snapshot.commit[:_COMMIT_DIGITS_SHOWN]
        return _History([f"The save's commit {commit} is not in this repository"], [])
    since = [row.removeprefix(">") for row in sides.split("\n") if row.startswith(">")]
    rows = [_commits_row(since, snapshot)]
    missing = sum(row.startswith("<") for row in sides.split("\n"))
    if missing:
        rows.append(f"{count(missing, 'commit')} of the save's are not on this branch")
    return _History(
        rows, _lines_from_git(folder, ["diff-tree", "-r", "--name-only", snapshot.commit, "HEAD"])
    )


def _branch_row(folder: str, snapshot: Snapshot) -> str:
    branch, _ = git.position(folder)
    if snapshot.branch in ("", branch):
        return f"Branch: {branch}"
    return f"Branch: {branch}, but it was saved on {snapshot.branch}"


def _work_tree_row(uncommitted: list[str]) -> str:
    if not uncommitted:
        return "Work tree: clean"
    names = ", ".join(uncommitted[:_MOST_LISTED])
    if len(uncommitted) > _MOST_LISTED:
        names += ", …"
    return f"Work tree: {count(len(uncommitted), 'uncommitted file')} ({names})"


def _differences(folder: str, snapshot: Snapshot, entries: Iterable[Entry]) -> list[str]:
    if not folder:
        return []
    rows = []
    history = _History([], [])
    uncommitted = git.uncommitted(folder)
    if uncommitted is not None:
        history = _history(folder, snapshot)
        rows += [_branch_row(folder, snapshot), *history.rows, _work_tree_row(uncommitted)]
    key_files = [name for entry in entries if entry.kind == Kind.FILE for name in check.paths_in(entry)]
    for name in dict.fromkeys(key_files):
        path = os.path.join(folder, os.path.expanduser(name))
        may_be_edited = uncommitted is None or name in uncommitted
        if not os.path.exists(path):
            rows.append(f"Key file gone: {name}")
        elif name in history.changed_files or (may_be_edited and os.path.getmtime(path) > snapshot.at):
            rows.append(f"Key file changed since {snapshot.event}: {name}")
    return rows


def _current_work(handoff: Document) -> str:
    kinds = (Kind.NEXT, Kind.BLOCKER, Kind.STATE)
    return "\n".join(entry.text for entry in handoff.entries if entry.kind in kinds)


def _conflict_rows(handoff: Document) -> list[str]:
    if not handoff.conflicts:
        return []
    return [
        "The handoff has git's conflict marks: neither side is fact until `holdover check --fix` settles them"
    ]


def since_save(place: Place, save: Board, handoff: Document) -> list[str]:
    snapshot = Snapshot("the save", save.active, commit=save.header.commit, branch=save.header.branch)
    rows = _differences(place.worktree, snapshot, (*save.entries, *handoff.entries)) + _conflict_rows(handoff)
    is_own_handoff = place.of_board(save).handoff_path == place.handoff_path
    if (
        is_own_handoff
        and place.style(handoff) == Style.WORK
        and not latest_save.is_current(place, save, handoff)
    ):
        rows.append("The handoff's Next task is newer than the save's; ask which one holds")
    return rows + pull_requests.states(place.worktree, f"{save.document.body}\n{_current_work(handoff)}")


def _when_written(place: Place) -> Snapshot:
    """A checkout gives a file a new time, so its last commit tells, unless it has been edited since."""
    event, folder, path = "the handoff was written", place.worktree, place.handoff_path
    file = ":(literal)" + os.path.relpath(os.path.realpath(path), folder or os.sep)
    last_commit = git.ask(folder, *_LAST_COMMIT_OF, file)
    if not last_commit or git.ask(folder, *_EDITS_TO, file):
        return Snapshot(event, os.path.getmtime(path), is_known_by_time_only=True)
    commit, at, *parents = last_commit.split()
    if not parents and git.ask(folder, "rev-parse", "--is-shallow-repository") == "true":
        event = "this shallow clone's history begins"
    return Snapshot(event, float(at), commit=commit)


def since_handoff(place: Place, handoff: Document) -> list[str]:
    rows = _differences(place.worktree, _when_written(place), handoff.entries) + _conflict_rows(handoff)
    return rows + pull_requests.states(place.worktree, _current_work(handoff))
