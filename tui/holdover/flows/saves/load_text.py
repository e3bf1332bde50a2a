"""The sections of what a session reads when it loads, or before it drafts a save."""

from collections.abc import Iterable
from typing import NamedTuple

from holdover.core import chains, tasks
from holdover.core.place import Place
from holdover.store import paths
from holdover.store.board import Board
from holdover.text import matching
from holdover.text.display import item
from holdover.text.handoff import reading
from holdover.text.markdown import marker
from holdover.text.markdown.document import Document, Entry
from holdover.text.sections import Kind


class Titled(NamedTuple):
    title: str
    body: str  # if it is empty, the title goes too


def joined(opening: str, sections: Iterable[Titled]) -> str:
    return "\n\n".join([opening, *(f"=== {title}\n\n{body}" for title, body in sections if body)])


def listed(title: str, texts: Iterable[str]) -> Titled:
    return Titled(title, "\n".join(map(item, texts)))


def rules_beside(handoff: Document, rules: list[str]) -> Titled:
    folded = reading.rules(handoff)
    return listed("Rules in force, with those of the handoff", [rule for rule in rules if rule not in folded])


def worded(board: Board, entry: Entry) -> str:
    if tasks.gave_way(board, entry):
        return tasks.EARLIER + entry.text
    return f"{entry.kind}: {entry.text}" if entry.kind else entry.words


def the_save(save: Board) -> Titled:
    title = "The save (what that session said; where the code disagrees, the code wins)"
    if save.ours:
        return listed(title, [worded(save, entry) for entry in save.entries if entry.kind != Kind.RULE])
    return Titled(title, "\n".join(map(marker.without, save.document.body.strip().split("\n"))))


def from_chain(
    place: Place, chain_end: Board | None, handoff: Document, besides: Board | None = None
) -> list[Titled]:
    """What the chain says that the handoff does not. The entries of `besides` are shown elsewhere."""
    links = list(chains.back_from(place, chain_end)) if chain_end else []
    in_handoff = {matching.plain(entry.text) for entry in handoff.entries}
    still_open = [
        worded(board, entry)
        for board, entry in chains.still_open(links)
        if board is not besides and matching.plain(entry.text) not in in_handoff
    ]
    resolved = [entry.words for entry in chains.resolved_among(links, list(handoff.entries))]
    return [
        listed("Still open, and not yet in the handoff (newest first)", still_open),
        listed("Still in the handoff, but said to be resolved (not reviewed)", resolved),
    ]


def the_handoff(place: Place, handoff: Document) -> Titled:
    return Titled(f"The handoff ({paths.short(place.handoff_path)})", handoff.body.strip())
