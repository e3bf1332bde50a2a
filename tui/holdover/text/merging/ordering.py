"""Puts the two sides' nodes under one parent into one order, with fitting blank lines between them."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from holdover.text.handoff.journal_days import date_in, day_of_item
from holdover.text.merging.tree import Key, Node, Shape
from holdover.text.sections import TITLES, Section, Style

Rank = Callable[[Node], str]
"""What a node sorts by. One with an empty rank keeps its place."""


def _runs(keys: list[Key], shared: set[Key]) -> dict[Key | None, list[Key]]:
    """What only this side has, by the shared node that it follows."""
    runs: dict[Key | None, list[Key]] = {None: []}
    anchor = None
    for key in keys:
        if key in shared:
            anchor = key
            runs[anchor] = []
        else:
            runs[anchor].append(key)
    return runs


def interleaved(ours: dict[Key, Node], theirs: dict[Key, Node]) -> list[Key]:
    nodes, shared = theirs | ours, ours.keys() & theirs.keys()
    our_runs, their_runs = _runs(list(ours), shared), _runs(list(theirs), shared)

    def has_prose(run: list[Key]) -> bool:
        return any(nodes[key].shape is Shape.PROSE for key in run)

    keys = []
    for anchor, our_run in our_runs.items():
        if anchor:
            keys.append(anchor)
        # A plain list goes first, so that it does not come under the other side's "Never:".
        for run in sorted([our_run, their_runs[anchor]], key=has_prose):
            keys += run
    return sorted(keys, key=lambda key: nodes[key].shape is Shape.HEADING)


def _sorted_in_place(nodes: list[Node], rank: Rank, *, descending: bool) -> list[Node]:
    ranked = iter(sorted(filter(rank, nodes), key=rank, reverse=descending))
    return [next(ranked) if rank(node) else node for node in nodes]


def _steps(sides: list[Node], rank: Rank) -> list[bool]:
    """For each two neighbours of different rank on either side, whether the second is the higher."""
    ranks = [list(filter(None, map(rank, side.children))) for side in sides]
    return [first < second for each in ranks for first, second in pairwise(each) if first != second]


def _day_of_item(node: Node) -> str:
    if node.shape is not Shape.LISTED:
        return ""
    return day_of_item(node.wording)


def _day_of_heading(node: Node) -> str:
    if node.shape is not Shape.HEADING:
        return ""
    return date_in(node.rows[0])


def in_order(nodes: list[Node], sides: list[Node], style: Style) -> list[Node]:
    """Done and a journal's days go by date, and sections in the standard order if both sides kept to it."""
    usual_order = {section: str(number) for number, section in enumerate(TITLES[style])}

    def usual_place(node: Node) -> str:
        return usual_order.get(node.section, "")

    if all(_steps(sides, usual_place)):
        nodes = _sorted_in_place(nodes, usual_place, descending=False)
    by_date: list[Rank] = [_day_of_heading]
    if sides[0].section == Section.DONE:
        by_date.append(_day_of_item)
    says_newest_first = "newest first" in "".join(sides[0].rows).lower()
    for rank in by_date:
        steps = _steps(sides, rank)
        is_oldest_first = not says_newest_first and steps.count(True) > steps.count(False)
        nodes = _sorted_in_place(nodes, rank, descending=not is_oldest_first)
    return nodes


def spaced(nodes: list[Node], sides: list[Node]) -> list[Node]:
    """Neighbours keep the blank lines that they had. New ones in a list follow that list's habit."""
    known_gaps = {}
    list_gap: list[str] = []
    for side in reversed(sides):
        for above, node in pairwise(side.children):
            known_gaps[above.wording, node.wording] = node.gap
            if above.shape is node.shape is Shape.LISTED:
                list_gap = node.gap
    spaced_nodes = [
        replace(first, gap=next(side.children[0].gap for side in sides if side.children))
        for first in nodes[:1]
    ]
    for above, node in pairwise(nodes):
        usual_gap = list_gap if above.shape is node.shape is Shape.LISTED else [""]
        spaced_nodes.append(replace(node, gap=known_gaps.get((above.wording, node.wording), usual_gap)))
    return spaced_nodes
