"""Records what a command really did, and gathers the commands that await approval."""

import shlex
from typing import NamedTuple

from holdover.core import approvals
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows import note
from holdover.flows.blocks import plan as planning
from holdover.flows.triage.verdicts import PROOF
from holdover.store import git
from holdover.system import programs
from holdover.text import times
from holdover.text.blocks import count_commands
from holdover.text.markdown.document import Document
from holdover.text.secrets import mask
from holdover.text.sections import Kind

COMMIT_SHOWN = 10


class Proof(NamedTuple):
    status: int
    entry: str  # as it was noted on the board


def prove(place: Place, session: Session, command: list[str]) -> Proof:
    """Runs the caller's own command, with no shell."""
    _, commit = git.position(place.worktree)
    where = commit[:COMMIT_SHOWN] or "no commit"
    if git.uncommitted(place.worktree):
        where += " with uncommitted changes"
    status = programs.run(command).returncode
    entry = f"{PROOF}`{mask(shlex.join(command))}` exited {status} at {where}, {times.local(times.now())}"
    note.add(place, session, [(Kind.NONE, entry)])
    return Proof(status, entry)


def _documents_with_counts(place: Place) -> list[Document]:
    documents = [place.handoff(), place.store.index.document(place.plan_path) or Document()]
    for board_folder in place.board_folders():
        documents += [board.document for board in board_folder.containing(["`count:"], limit=-1)]
    return documents


def unapproved(place: Place) -> list[str]:
    """Exactly as they are written, since that is what will run."""
    commands = [command for planned in planning.plan(place) for command in planned.block.checks]
    for document in _documents_with_counts(place):
        commands += count_commands(document.body)
    approved = approvals.approved(place)
    return [command for command in dict.fromkeys(commands) if command not in approved]
