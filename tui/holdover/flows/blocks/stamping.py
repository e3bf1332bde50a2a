"""Writes a block's finish into Blocks.md, where it travels with the repository."""

from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store.draft import Draft
from holdover.text import blocks
from holdover.text.blocks import stamps
from holdover.text.blocks.stamps import Stamp
from holdover.text.markdown.document import Document


def stamp(place: Place, draft: Draft, title: str, new: Stamp | None) -> None:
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
    elif new:
        draft.write(path, stamps.inserted(document, block.first_row, new))
