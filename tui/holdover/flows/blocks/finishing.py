"""Finishes the block that a session holds, if its checks pass."""

from typing import NamedTuple

from holdover.core import approvals
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.blocks import stamping
from holdover.flows.blocks.plan import Planned, held_by, named
from holdover.flows.blocks.proof import COMMIT_SHOWN
from holdover.flows.triage.verdicts import PROOF
from holdover.problems import NeedsChoice, Problem
from holdover.store import git
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text import times
from holdover.text.blocks.stamps import Stamp
from holdover.text.markdown import edits
from holdover.text.secrets import mask
from holdover.text.sections import Kind

_OUTPUT_LINES_KEPT = 10


class Finish(NamedTuple):
    planned: Planned
    facts: list[str]  # the record that was written


def _run_checks(place: Place, checks: list[str]) -> list[str]:
    approved = approvals.approved(place)
    for command in checks:
        if command not in approved:
            raise Problem(
                f"not finished: `{mask(command)}` is not approved; ask the person to run `holdover allow`"
            )
    results = []
    for command in checks:
        ran = approvals.run(place, command, place.settings.check_seconds)
        if ran.status != 0:
            outcome = f"exited {ran.status}" if ran.status else "ran out of time"
            raise Problem(f"not finished: `{mask(command)}` {outcome}\n{ran.output}".rstrip())
        result = f"Check `{mask(command)}` exited 0"
        if last_lines := ran.output.splitlines()[-_OUTPUT_LINES_KEPT:]:
            result += "\n" + "".join(f"\n    {row}" for row in last_lines)
        results.append(result)
    return results


def _changed_since(worktree: str, base: str) -> list[str]:
    names = set(git.uncommitted(worktree) or ())
    if git.is_commit(base):
        arguments = ["diff-tree", "-r", "--name-only", base, "HEAD", "--"]
        names.update((git.ask(worktree, *arguments) or "").split("\n"))
    return sorted(names - {""})


def _facts(place: Place, session: Session, held: Planned, stamp: Stamp) -> list[str]:
    opening = f"Finished “{held.block.title}” at {times.local(times.now())}, session {session.id}"
    if stamp.commit:
        opening += f", on {stamp.branch} at {stamp.commit}"
    changed = ", ".join(_changed_since(place.worktree, held.record.header.commit))
    items = [f"Item: {item.text}" for item in held.block.items]
    return [opening, *items, f"Files changed: {changed or 'none that git can see'}"]


def _note_on_board(place: Place, session: Session, draft: Draft, held: Planned, stamp: Stamp) -> None:
    notes: list[tuple[str, str]] = [
        (Kind.NONE, f"{PROOF}`{mask(command)}` exited 0 at {stamp.commit or 'no commit'}")
        for command in held.block.checks
    ]
    if stamp.is_finished:
        notes.append((Kind.DONE, held.block.title))
    else:
        notes.append((Kind.DONE, f"{held.block.title} (waiting for a person's sign-off)"))
    board = sessions.own_board(place, session, draft)
    draft.write(board.path, edits.appended(board.document, notes, times.clock(times.now())))


def finish(place: Place, session: Session) -> Finish:
    held = held_by(place, session)
    if not held:
        raise Problem("this session holds no block; `holdover block next` takes one")
    title = held.block.title
    results = _run_checks(place, held.block.checks)
    branch, commit = git.position(place.worktree)
    checked = Stamp(
        is_finished=False, day=times.day(times.now()), commit=commit[:COMMIT_SHOWN], branch=branch
    )
    facts = _facts(place, session, held, checked) + results

    def build(draft: Draft) -> None:
        current = held_by(place, session)
        if not current or current.block.title != title:
            raise NeedsChoice(f"this session lost “{title}” while its checks ran")
        if current.block.checks != held.block.checks:
            raise Problem(f"not finished: the checks of “{title}” were changed while they ran")
        stamp = checked._replace(is_finished=not current.unticked())
        state = current.record.changed(block=title, worked_by=session.id)
        with_facts = edits.appended(state.document, [(Kind.NONE, fact) for fact in facts])
        stamping.record(place, draft, state._replace(document=with_facts), stamp)
        _note_on_board(place, session, draft, current, stamp)
        draft.summary = f"“{title}”"

    place.change(Verb.FINISH, build)
    return Finish(named(place, title), facts)
