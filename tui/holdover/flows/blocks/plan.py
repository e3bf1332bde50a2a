"""The plan in Blocks.md, with the state of each block."""

import os
from typing import NamedTuple

from holdover.core import claims
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.blocks import order
from holdover.problems import NeedsChoice, Problem
from holdover.store import git
from holdover.store.block_state import BlockState, BlockStatus
from holdover.store.traits import Trait
from holdover.text import blocks
from holdover.text.blocks import Block
from holdover.text.blocks.gates import Point
from holdover.text.letters import caseless
from holdover.text.markdown.document import Document
from holdover.text.matching import digest
from holdover.text.secrets import mask


class Planned(NamedTuple):
    block: Block
    record: BlockState
    waits_for: tuple[str, ...] = ()  # the blocks that come first, and are not finished here
    fault: str = ""  # why its place in the order cannot be told

    @property
    def state(self) -> BlockStatus:
        """The plan's own word comes first: it may be a teammate's, of which this store knows nothing."""
        stamp = self.block.stamp
        if stamp and stamp.is_finished:
            return BlockStatus.FINISHED
        if stamp or self.record.status == BlockStatus.WAITING:
            return BlockStatus.WAITING if self.unticked() else BlockStatus.FINISHED
        return self.record.status

    @property
    def owner(self) -> str:
        return self.record.owner

    @property
    def branch(self) -> str:
        """Where it was finished."""
        return self.block.stamp.branch if self.block.stamp else self.record.header.branch

    @property
    def is_on_another_branch(self) -> bool:
        return bool(self.record.header.stamped) and not self.block.stamp

    @property
    def is_ready(self) -> bool:
        return self.state == BlockStatus.OPEN and not self.waits_for and not self.fault

    def unticked(self) -> list[Point]:
        stamp = self.block.stamp
        is_finished = stamp.is_finished if stamp else self.record.status == BlockStatus.FINISHED
        if is_finished:
            return []
        ticked = self.record.header.ticked
        return [
            point for point in self.block.sign_offs if not point.ticked and digest(point.text) not in ticked
        ]

    def standing(self) -> str:
        """Its state in words, for messages and both faces."""
        if self.state == BlockStatus.HELD:
            return f"held by {self.owner}"
        if self.state == BlockStatus.WAITING:
            return "waiting for a person"
        if self.state == BlockStatus.FINISHED:
            words = "finished"
            if self.branch:
                words += f" on {self.branch}"
            if self.is_on_another_branch:
                words += ", not merged here"
            return words
        if self.fault:
            return "held up by its After line"
        if self.waits_for:
            return "after " + ", ".join(f"“{title}”" for title in self.waits_for)
        return "open"


def content_name(block: Block) -> str:
    return digest(" ".join([block.purpose, *(item.text for item in block.items), *map(mask, block.checks)]))


def _state_of(place: Place, block: Block, titles: set[str]) -> BlockState:
    state = claims.block_state(place, block.title)
    if state.document.text or not (block.purpose or block.items or block.checks):
        return state
    # A block that was renamed is known by its content, so it does not get a second owner.
    alike = claims.block_states(place, Trait.PLAN.of(content_name(block)))
    return next((old for old in alike if old.owner and old.header.block not in titles), state)


def _without_retracted(place: Place, plan: list[Planned]) -> list[Planned]:
    """Opens the blocks whose finish is gone from the plan on the very branch where it was written."""
    if not any(planned.is_on_another_branch for planned in plan):
        return plan
    branch, _ = git.position(place.worktree)
    checked = []
    for planned in plan:
        if not planned.block.stamp and planned.record.header.stamped and planned.branch == branch:
            checked.append(planned._replace(record=planned.record.reopened()))
        else:
            checked.append(planned)
    return checked


def require_settled(place: Place, document: Document) -> None:
    """Between git's marks, no block's gates or state can be trusted."""
    if document.conflicts:
        name = os.path.basename(place.plan_path)
        raise Problem(f"{name} has git's conflict marks; `holdover check --fix` settles them")


def plan(place: Place) -> list[Planned]:
    document = place.store.index.document(place.plan_path) or Document()
    require_settled(place, document)
    everything = blocks.read(document)
    titles = {block.title for block in everything}
    unordered = _without_retracted(
        place, [Planned(block, _state_of(place, block, titles)) for block in everything]
    )
    finished_here = {
        planned.block.title
        for planned in unordered
        if planned.state == BlockStatus.FINISHED and not planned.is_on_another_branch
    }
    ordering = order.read(everything)
    return [
        planned._replace(
            waits_for=tuple(
                title for title in ordering.after[planned.block.title] if title not in finished_here
            ),
            fault=ordering.faults.get(planned.block.title, ""),
        )
        for planned in unordered
    ]


def require_order(place: Place, some: list[Planned]) -> None:
    if faults := dict.fromkeys(planned.fault for planned in some if planned.fault):
        raise Problem(f"{place.plan_path}: {'; '.join(faults)}")


def next_block(place: Place) -> Planned | None:
    """What `block next` would take."""
    return next((planned for planned in plan(place) if planned.is_ready), None)


def named(place: Place, name: str) -> Planned:
    everything = plan(place)
    exact = [planned for planned in everything if caseless(planned.block.title) == caseless(name)]
    fits = exact or [planned for planned in everything if caseless(name) in caseless(planned.block.title)]
    if len(fits) > 1:
        raise NeedsChoice(f"several blocks fit: {'; '.join(planned.block.title for planned in fits)}")
    if not fits:
        raise Problem(f"{place.plan_path}: no block is called {name}")
    return fits[0]


def held_by(place: Place, session: Session) -> Planned | None:
    held = (planned for planned in plan(place) if planned.state == BlockStatus.HELD)
    return next((planned for planned in held if planned.owner == session.id), None)
