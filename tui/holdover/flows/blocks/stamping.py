"""Writes a block's finish into Blocks.md, where it travels with the repository."""

from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store.block_state import BlockState, BlockStatus
from holdover.store.draft import Draft
from holdover.text import blocks
from holdover.text.blocks import stamps
from holdover.text.blocks.stamps import Stamp
from holdover.text.markdown.document import Document


def write(place: Place, draft: Draft, title: str, new: Stamp | None) -> None:
    """None takes the finish back."""
    path = place.plan_path
    document = draft.read(path) or Document()
    block = next((block for block in blocks.read(document) if block.title == title), None)
    if not block:
        raise Problem(f"{path}: no block is called {title} any more")
    if block.stamp and new:
        draft.write(path, stamps.replaced(document, block.stamp, new))
    elif block.stamp:
        draft.write(path, stamps.removed(document, block.stamp))
        write(place, draft, title, None)  # A merge keeps the stamps of both branches.
    elif new:
        draft.write(path, stamps.inserted(document, block.first_row, new))


def record(place: Place, draft: Draft, state: BlockState, stamp: Stamp) -> None:
    """Writes how far a block has come into both the store and the plan."""
    state = state.changed(block_state=BlockStatus.WAITING, branch=stamp.branch, stamped=stamp.day)
    if stamp.is_finished:
        state = state.changed(block_state=BlockStatus.FINISHED, ticked=None)
    draft.write(state.path, state.document)
    write(place, draft, state.header.block, stamp)
