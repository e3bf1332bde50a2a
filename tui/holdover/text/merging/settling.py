"""Joins the two sides section by section. Lists keep both; a person picks the Next task and State."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from holdover.text.markdown import lines
from holdover.text.markdown.document import Document, edited
from holdover.text.markdown.line_pairs import hunks
from holdover.text.merging import ordering
from holdover.text.merging.sides import Pick, Sides, sides_of
from holdover.text.merging.tree import PICKED_SECTIONS, Node, Shape, tree, wording_of
from holdover.text.sections import Section, Style

_NOTHING = Node([], Shape.HEADING, wording="")


class Dispute(NamedTuple):
    """A Next task or State that both sides changed."""

    section: Section
    texts: dict[Pick, str]
    labels: dict[Pick, str]


class Settled(NamedTuple):
    document: Document  # of no use while a dispute is open
    disputes: list[Dispute]  # those that still need a pick
    displaced: str  # the Next task that was not picked
    left_out: list[str]  # each other line of either side that the document lacks


def _picked_part(node: Node) -> Node:
    return replace(_NOTHING, children=[child for child in node.children if child.is_picked])


def _without_picked_part(node: Node) -> Node:
    return replace(node, children=[child for child in node.children if not child.is_picked])


def _text(node: Node) -> str:
    return "\n".join(node.every_row()).strip()


def _says_the_same(one: Node, other: Node) -> bool:
    return one.every_wording() == other.every_wording()


def _each_once(nodes: list[Node]) -> list[Node]:
    """An item that one side moved can stand both inside git's marks and outside them."""
    kept = []
    in_this_list: set[tuple[str, ...]] = set()
    for node in nodes:
        wording = tuple(node.every_wording())
        if node.shape is not Shape.LISTED:
            in_this_list.clear()
        if wording not in in_this_list:
            kept.append(node)
        in_this_list.add(wording)
    return kept


class _Joining:
    def __init__(self, sides: Sides, style: Style, picks: Mapping[Section, Pick]) -> None:
        self.labels, self.style, self.picks = sides.labels, style, picks
        self.disputes: list[Dispute] = []
        self.displaced = ""

    def _pick(self, section: Section, parts: dict[Pick, Node], base: Node) -> Pick:
        """A side that alone has changed the section wins it, as in any merge."""
        ours, theirs = parts[Pick.OURS], parts[Pick.THEIRS]
        if _says_the_same(theirs, ours) or _says_the_same(theirs, base) or not theirs.children:
            return Pick.OURS
        if _says_the_same(ours, base) or not ours.children:
            return Pick.THEIRS
        texts = {side: _text(part) for side, part in parts.items()}
        if section not in self.picks:
            self.disputes.append(Dispute(section, texts, self.labels))
        pick = self.picks.get(section, Pick.BOTH)
        if section == Section.NEXT and pick != Pick.BOTH:
            (self.displaced,) = (text for side, text in texts.items() if side != pick)
        return pick

    def _of_one_side(self, node: Node, base: Node | None) -> Node | None:
        """None if the other side has removed it, and this side has not changed it."""
        if not base:
            return node
        if _says_the_same(node, base):
            return None
        if node.shape is not Shape.HEADING:
            return node
        return self.joined(node, replace(node, children=[]), base)

    def joined(self, ours: Node, theirs: Node, base: Node) -> Node:
        if list(ours.every_row()) == list(theirs.every_row()):
            return ours
        whole_sides = [ours, theirs]
        if ours.section in PICKED_SECTIONS:
            parts = {Pick.OURS: _picked_part(ours), Pick.THEIRS: _picked_part(theirs)}
            pick = self._pick(ours.section, parts, _picked_part(base))
            base = _without_picked_part(base)
            if pick == Pick.OURS:
                theirs = _without_picked_part(theirs)
            elif pick == Pick.THEIRS:
                ours = _without_picked_part(ours)

        our_nodes, their_nodes, base_nodes = ours.by_key(), theirs.by_key(), base.by_key()
        children = []
        for key in ordering.interleaved(our_nodes, their_nodes):
            if key in our_nodes and key in their_nodes:
                children.append(self.joined(our_nodes[key], their_nodes[key], base_nodes.get(key, _NOTHING)))
            elif child := self._of_one_side(our_nodes.get(key) or their_nodes[key], base_nodes.get(key)):
                children.append(child)
        if ours.shape is Shape.HEADING:
            children = _each_once(children)
        children = ordering.spaced(ordering.in_order(children, whole_sides, self.style), whole_sides)
        rows = theirs.rows if ours.rows == base.rows else ours.rows
        return replace(ours, rows=rows, children=children)


def _with_rows(document: Document, new_rows: list[str]) -> Document:
    changed = hunks(lines.bare_rows(document.body), new_rows)
    return edited(document, [(old.start, old.stop, new_rows[new.start : new.stop]) for old, new in changed])


def keeping_both(sides: Sides, style: Style) -> Document:
    """For a merge with nobody to ask: all that either side added, without what either side removed."""
    joining = _Joining(sides, style, picks={})
    trees = [tree(version, style) for version in (sides.ours, sides.theirs, sides.base or Document())]
    return _with_rows(sides.ours, list(joining.joined(*trees).every_row()))


def settle(document: Document, style: Style, picks: Mapping[Section, Pick], base: Document | None) -> Settled:
    """`base` is what both sides started from. Only that can show that one side removed an item."""
    sides = sides_of(document)
    base = base or sides.base or Document()
    joining = _Joining(sides, style, picks)
    joined = joining.joined(tree(sides.ours, style), tree(sides.theirs, style), tree(base, style))

    new_rows = list(joined.every_row())
    staying = {wording_of([row]) for row in ["", *new_rows, *joining.displaced.split("\n")]}
    rows_of_both = lines.bare_rows(sides.ours.body) + lines.bare_rows(sides.theirs.body)
    left_out = [row.strip() for row in rows_of_both if wording_of([row]) not in staying]
    return Settled(
        _with_rows(document, new_rows), joining.disputes, joining.displaced, list(dict.fromkeys(left_out))
    )
