"""Records what a command really did, and gathers the commands that await approval."""

import shlex
import subprocess

from holdover.core import approvals
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows import note
from holdover.flows.blocks import plan as planning
from holdover.flows.triage.verdicts import PROOF
from holdover.store import git
from holdover.text import times
from holdover.text.blocks import count_commands


def prove(place: Place, session: Session, command: list[str]) -> tuple[int, str]:
    """Runs the caller's own command, with no shell. Returns its status and the entry that records it."""
    commit, dirty = git.position(place.worktree)[1], git.uncommitted(place.worktree)
    status = subprocess.run(command).returncode
    where = (commit[:10] or "no commit") + (" with uncommitted changes" if dirty else "")
    text = f"{PROOF}`{shlex.join(command)}` exited {status} at {where}, {times.local(times.now())}"
    note.add(place, session, [("", text)])
    return status, text


def unapproved(place: Place) -> list[str]:
    documents = [place.handoff(), place.store.index.document(planning.plan_path(place))]
    documents += [
        board.document
        for board_folder in place.board_folders()
        for board in board_folder.containing(["`count:"], -1)
    ]
    commands = [command for planned in planning.plan(place) for command in planned.block.checks]
    commands += [
        command for d in documents if d for found in d.entries for command in count_commands(found.text)
    ]
    known = approvals.approved(place)
    return [command for command in dict.fromkeys(commands) if command not in known]
