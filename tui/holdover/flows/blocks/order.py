"""The order that `After:` lines give to a plan's blocks."""

import re
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from holdover.text.blocks import Block
from holdover.text.letters import caseless


class Order(NamedTuple):
    after: dict[str, list[str]]  # for each title, the titles that come first
    faults: dict[str, str]  # by the title of the block that cannot be placed


def _plain(title: str) -> str:
    """A title is the same in quotes, in bold, as a link, or at the end of a sentence."""
    unlinked = re.sub(r"\[([^\]]+)\]\(#[^)]*\)", r"\1", title)
    return " ".join(re.sub(r"[*_`\"“”]", "", caseless(unlinked)).split()).rstrip(".")


def _circles(after: dict[str, list[str]]) -> dict[str, str]:
    faults: dict[str, str] = {}
    while True:
        try:
            TopologicalSorter({title: after[title] for title in after if title not in faults}).prepare()
        except CycleError as error:
            _, circle = error.args
            chain = " after ".join(f"“{title}”" for title in reversed(circle))
            faults |= dict.fromkeys(circle, f"these blocks wait for each other in a circle: {chain}")
        else:
            return faults


def read(blocks: list[Block]) -> Order:
    titles = {_plain(block.title): block.title for block in blocks}
    order = Order({block.title: [] for block in blocks}, {})
    for block in blocks:
        for line in block.after:
            # A title may hold a comma itself.
            for name in [line] if _plain(line) in titles else re.split(r"\s*[,;]\s*", line):
                if _plain(name) in titles:
                    order.after[block.title].append(titles[_plain(name)])
                else:
                    order.faults[block.title] = (
                        f"“{block.title}” comes after “{name}”, but no block is called that"
                    )
    order.faults.update(_circles(order.after))
    return order
