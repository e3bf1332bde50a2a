"""Works through Blocks.md, one block to a session."""

import os
from typing import NamedTuple

from holdover.core import approvals, claims
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.verdicts import PROOF
from holdover.problems import Misuse, NeedsChoice, Problem
from holdover.store import git, paths
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.text import blocks, edits, entry, header, lines, placing, times
from holdover.text.blocks import Block
from holdover.text.display import item
from holdover.text.document import Document, Entry, edited, parse
from holdover.text.matching import digest

OPEN, HELD, WAITING, FINISHED = "open", "held", "waiting", "finished"
STOP = "Stop here. Tell the person, and wait for a fresh chat. Do not start another block in this session."


class Planned(NamedTuple):
    block: Block
    record: Board  # its state, in the store

    @property
    def state(self) -> str:
        stored = self.record.get("block_state") or OPEN
        if stored == WAITING and not self.unticked():
            return FINISHED
        return HELD if stored == OPEN and self.record.owner else stored

    def unticked(self) -> list[Entry]:
        ticked = self.record.digests("ticked")
        return [
            found for found in self.block.sign_offs if not found.ticked and digest(found.text) not in ticked
        ]

    def standing(self) -> str:
        branch = self.record.get("branch")
        return {
            HELD: f"held by {self.record.owner}",
            WAITING: "waiting for a person",
            FINISHED: f"finished on {branch}" if branch else FINISHED,
        }.get(self.state, OPEN)

    def describe(self) -> str:
        block, unticked = self.block, self.unticked()
        gates = [f"- `{command}` exits 0" for command in block.checks]
        gates += [
            item(f"{e.text} (a person {'ticks' if e in unticked else 'has ticked'} this)")
            for e in block.sign_offs
        ]
        items = [item(found.text, "- [x] " if found.ticked else "- [ ] ") for found in block.items]
        parts = [f"## {block.title} ({self.standing()})", block.purpose, "\n".join(items)]
        return "\n\n".join(filter(None, [*parts, "\n".join(["Finished when:", *gates]) if gates else ""]))


def plan_path(place: Place) -> str:
    """The main work tree's plan, so that all worktrees agree; this one's own if that has none."""
    folders = [folder for folder in (place.project.root, place.worktree) if folder] or [place.project.folder]
    for folder in filter(os.path.isdir, folders):
        for name in os.listdir(folder):
            if name.lower() == "blocks.md":
                return os.path.join(folder, name)
    return os.path.join(folders[0], "Blocks.md")


def _content(block: Block) -> str:
    return digest(" ".join([block.purpose, *(found.text for found in block.items), *block.checks]))


def plan(place: Place) -> list[Planned]:
    everything = blocks.read(place.store.index.document(plan_path(place)) or Document())
    titles, states = {block.title for block in everything}, place.store.shelf(claims.block_states(place))
    found = []
    for block in everything:
        path = os.path.join(states.folder, paths.file_name(block.title) + ".md")
        record = Board(path, place.store.index.document(path) or Document(), 0)
        if not record.document.text and (block.purpose or block.items or block.checks):
            # A block that was renamed is known by its content, so it does not get a second owner.
            renamed = (b for b in states.having(f"plan {_content(block)}") if b.get("block") not in titles)
            record = next((b for b in renamed if b.owner), record)
        found.append(Planned(block, record))
    return found


def named(place: Place, name: str) -> Planned:
    everything = plan(place)
    exact = [found for found in everything if found.block.title.casefold() == name.casefold()]
    fits = exact or [found for found in everything if name.casefold() in found.block.title.casefold()]
    if len(fits) > 1:
        raise NeedsChoice(f"several blocks fit: {'; '.join(found.block.title for found in fits)}")
    if not fits:
        raise Problem(f"{plan_path(place)}: no block is called {name}")
    return fits[0]


def held_by(place: Place, session: Session) -> Planned | None:
    return next(
        (found for found in plan(place) if found.state == HELD and found.record.owner == session.id), None
    )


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
            plan=_content(chosen.block),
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
    base = held.record.get("commit")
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


def add(
    place: Place, title: str, purpose: str, items: list[str], checks: list[str], sign_offs: list[str]
) -> None:
    if not (title := header.one_line(edits.cleaned(title))):
        raise Misuse("a block needs a title")

    def build(draft: Draft) -> None:
        document = draft.read(plan_path(place)) or parse("# Blocks\n")
        if title.casefold() in (block.title.casefold() for block in blocks.read(document)):
            raise Problem(f"{plan_path(place)}: a block is already called {title}")
        gates = [f"`` {command} ``" if "`" in command else f"`{command}`" for command in checks] + sign_offs
        rows = [document.open_fence] * bool(document.open_fence) + ["", placing.heading_line(document, title)]
        rows += (
            ["", *entry.written(header.one_line(edits.cleaned(purpose)), bullet="")]
            if purpose.strip()
            else []
        )
        for opening, bullet, texts in (([""], "- [ ] ", items), (["", "Finished when:"], "- ", gates)):
            rows += (
                opening + [row for text in texts for row in entry.written(edits.cleaned(text), "", bullet)]
                if texts
                else []
            )
        end = len(lines.split(document.body))
        draft.write(plan_path(place), edited(document, [(end, end, rows)]))
        draft.summary = f"“{title}”"

    place.change("plan", build)
