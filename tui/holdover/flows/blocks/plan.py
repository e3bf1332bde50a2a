"""The plan in Blocks.md, with the state of each block."""

import os
from typing import NamedTuple

from holdover.core import claims
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.problems import Misuse, NeedsChoice, Problem
from holdover.store import paths
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.text import blocks
from holdover.text.blocks import Block
from holdover.text.display import item
from holdover.text.handoff import placing
from holdover.text.letters import caseless
from holdover.text.markdown import edits, entry, header, lines
from holdover.text.markdown.document import Document, Entry, edited, parse
from holdover.text.matching import digest

OPEN, HELD, WAITING, FINISHED = "open", "held", "waiting", "finished"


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
        branch = self.record.header.branch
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


def content_name(block: Block) -> str:
    return digest(" ".join([block.purpose, *(found.text for found in block.items), *block.checks]))


def plan(place: Place) -> list[Planned]:
    everything = blocks.read(place.store.index.document(plan_path(place)) or Document())
    titles, states = (
        {block.title for block in everything},
        place.store.board_folder(claims.block_states(place)),
    )
    found = []
    for block in everything:
        path = os.path.join(states.folder, paths.file_name(block.title) + ".md")
        record = Board(path, place.store.index.document(path) or Document(), 0)
        if not record.document.text and (block.purpose or block.items or block.checks):
            # A block that was renamed is known by its content, so it does not get a second owner.
            renamed = (
                b for b in states.having(f"plan {content_name(block)}") if b.header.block not in titles
            )
            record = next((b for b in renamed if b.owner), record)
        found.append(Planned(block, record))
    return found


def named(place: Place, name: str) -> Planned:
    everything = plan(place)
    exact = [found for found in everything if caseless(found.block.title) == caseless(name)]
    fits = exact or [found for found in everything if caseless(name) in caseless(found.block.title)]
    if len(fits) > 1:
        raise NeedsChoice(f"several blocks fit: {'; '.join(found.block.title for found in fits)}")
    if not fits:
        raise Problem(f"{plan_path(place)}: no block is called {name}")
    return fits[0]


def held_by(place: Place, session: Session) -> Planned | None:
    return next(
        (found for found in plan(place) if found.state == HELD and found.record.owner == session.id), None
    )


def add(
    place: Place, title: str, purpose: str, items: list[str], checks: list[str], sign_offs: list[str]
) -> None:
    if not (title := header.one_line(edits.cleaned(title))):
        raise Misuse("a block needs a title")

    def build(draft: Draft) -> None:
        document = draft.read(plan_path(place)) or parse("# Blocks\n")
        if caseless(title) in (caseless(block.title) for block in blocks.read(document)):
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
