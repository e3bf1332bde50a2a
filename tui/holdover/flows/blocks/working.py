"""Works through Blocks.md, one block to a session."""

from holdover.core import approvals, claims
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.blocks.plan import (
    FINISHED,
    HELD,
    OPEN,
    WAITING,
    Planned,
    content_name,
    held_by,
    named,
    plan,
    plan_path,
)
from holdover.flows.triage.verdicts import PROOF
from holdover.problems import NeedsChoice, Problem
from holdover.store import git
from holdover.store.draft import Draft
from holdover.text import times
from holdover.text.blocks import Block
from holdover.text.display import item
from holdover.text.markdown import edits, header
from holdover.text.markdown.document import Document, Entry
from holdover.text.matching import digest

STOP = "Stop here. Tell the person, and wait for a fresh chat. Do not start another block in this session."


def take(place: Place, session: Session, name: str = "", over: bool = False) -> Planned:
    commit = git.position(place.worktree)[1]

    def build(draft: Draft) -> str:
        if own := held_by(place, session):
            return own.block.title
        if not (everything := plan(place)):
            raise Problem(f"{plan_path(place)}: there are no blocks; `holdover block add` starts the plan")
        if worked := [found for found in everything if found.record.get("worked_by") == session.id]:
            raise NeedsChoice(f"this session has worked its one block, “{worked[0].block.title}”. {STOP}")
        wanted = [named(place, name)] if name else everything
        if not (chosen := next((p for p in wanted if p.state == OPEN or (over and p.state == HELD)), None)):
            raise NeedsChoice(
                "no block is open: " + "; ".join(f"“{p.block.title}” is {p.standing()}" for p in wanted)
            )
        record = chosen.record
        stamped = header.with_fields(
            record.document,
            block=chosen.block.title,
            block_state=OPEN,
            commit=commit,
            plan=content_name(chosen.block),
        )
        draft.write(record.path, stamped)
        claims.take(draft, record.path, session.id, over)
        board = sessions.own_board(place, session, draft)
        draft.write(board.path, header.with_fields(board.document, block=chosen.block.title))
        draft.summary = f"“{chosen.block.title}” by {session.id[:17]}"
        return chosen.block.title

    return named(place, place.change("block", build))


def _run_checks(place: Place, block: Block) -> list[str]:
    if unapproved := [command for command in block.checks if command not in approvals.approved(place)]:
        raise Problem(
            f"not finished: `{unapproved[0]}` is not approved; ask the person to run `holdover allow`"
        )
    results = []
    for command in block.checks:
        status, output = approvals.run(place, command, place.settings["check_seconds"])
        if status != 0:
            result = "ran out of time" if status is None else f"exited {status}"
            raise Problem(f"not finished: `{command}` {result}\n{output}".rstrip())
        shown = "".join(f"\n    {row}" for row in output.splitlines()[-10:])
        results.append(f"Check `{command}` exited 0" + (f"\n{shown}" if shown else ""))
    return results


def finish(place: Place, session: Session) -> tuple[Planned, str]:
    """Runs the checks and, if all pass, writes the record. Returns the block and that record."""
    if not (held := held_by(place, session)):
        raise Problem("this session holds no block; `holdover block next` takes one")
    results = _run_checks(place, held.block)
    branch, commit = git.position(place.worktree)
    base = held.record.header.commit
    committed = (
        git.ask(place.worktree, "diff-tree", "-r", "--name-only", base, "HEAD", "--")
        if git.is_commit(base)
        else ""
    )
    changed = sorted({*(committed or "").split("\n"), *(git.uncommitted(place.worktree) or ())} - {""})
    facts = [
        f"Finished “{held.block.title}” at {times.local(times.now())}, session {session.id}"
        + (f", on {branch} at {commit[:10]}" if commit else ""),
        *(f"Item: {found.text}" for found in held.block.items),
        f"Files changed: {', '.join(changed) or 'none that git can see'}",
        *results,
    ]

    def build(draft: Draft) -> None:
        document = draft.read(held.record.path) or Document()
        if held.record.holding(document).owner != session.id:
            raise NeedsChoice(f"this session lost “{held.block.title}” while its checks ran")
        state = WAITING if held.unticked() else FINISHED
        document = header.with_fields(document, block_state=state, worked_by=session.id, branch=branch)
        draft.write(held.record.path, edits.appended(document, [("", fact) for fact in facts]))
        board = sessions.own_board(place, session, draft)
        notes = [
            ("", f"{PROOF}`{command}` exited 0 at {commit[:10] or 'no commit'}")
            for command in held.block.checks
        ]
        notes.append(
            ("done", held.block.title + (" (waiting for a person's sign-off)" if state == WAITING else ""))
        )
        draft.write(board.path, edits.appended(board.document, notes, times.clock(times.now())))
        draft.summary = f"“{held.block.title}”"

    place.change("finish", build)
    return named(place, held.block.title), "\n".join(map(item, facts))


def release(place: Place, session: Session, planned: Planned) -> None:
    if not session.is_manual and (planned.state, planned.record.owner) != (HELD, session.id):
        raise NeedsChoice(
            f"“{planned.block.title}” is {planned.standing()}; only a person can release it now"
        )

    def build(draft: Draft) -> None:
        claims.release(draft, planned.record.path)
        if document := draft.read(planned.record.path):
            draft.write(planned.record.path, header.with_fields(document, block_state=OPEN, worked_by=None))
        draft.summary = f"“{planned.block.title}”"

    place.change("release", build)


def tick(place: Place, session: Session, planned: Planned, sign_offs: list[Entry]) -> None:
    if not session.is_manual:
        raise NeedsChoice("only a person signs off: in the workspace, or from a terminal of their own")
    if not sign_offs:
        raise Problem(f"“{planned.block.title}” has nothing left to sign off")

    def build(draft: Draft) -> None:
        record = planned.record.holding(draft.read(planned.record.path) or Document())
        ticked = " ".join([*record.digests("ticked"), *(digest(found.text) for found in sign_offs)])
        draft.write(
            record.path, header.with_fields(record.document, block=planned.block.title, ticked=ticked)
        )
        draft.summary = f"“{planned.block.title}”"

    place.change("tick", build)
