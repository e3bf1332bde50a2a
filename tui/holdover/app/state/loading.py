"""What the jobs read. Each result is a value that the screen only shows."""

import os
from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING, NamedTuple

from holdover.core import listing, session_lookup
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.listing import Group, Row
from holdover.core.place import Place
from holdover.flows.brief.layout import Part
from holdover.flows.recovery.rows import Report
from holdover.problems import Problem, explain
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.handoff.check import Finding
from holdover.text.markdown.document import Document
from holdover.text.ranking.passages import Passage

if TYPE_CHECKING:
    from holdover.flows.proposals.deciding import Decision

FIRST_BOARDS = 20
MOST_BOARDS = 300
_MOST_MATCHES = 40


class Listing(NamedTuple):
    rows: list[Row]
    faults: list[str]
    elsewhere: list[str] = []  # other projects in which boards wait, when nothing does here
    query: str = ""  # what was searched for, if these are matches
    contexts: dict[str, str] = {}  # the words around each match, by row key
    passages: dict[str, Passage] = {}  # the best of each match, by row key
    words: tuple[str, ...] = ()  # the telling words of the query
    due: int = 0  # how many kept entries review would ask about tonight


class Preview(NamedTuple):
    handoff: Document | None = None  # as it will be; None if nothing is folded
    brief: str = ""
    brief_parts: tuple[Part, ...] = ()
    displaced: str = ""
    obstacle: str = ""
    cautions: tuple[str, ...] = ()
    findings: list[Finding] = []  # about the handoff as it is now


def _scope(home: Place, chats: list[Chat], *, everywhere: bool) -> tuple[list[Place], list[Chat]]:
    if everywhere:
        return session_lookup.all_places(home), chats
    return [home], listing.chats_here(home, chats)


def sessions(home: Place, chats: list[Chat], *, everywhere: bool, limit: int = MOST_BOARDS) -> Listing:
    places, chats_in_scope = _scope(home, chats, everywhere=everywhere)
    rows = listing.Lister().rows(places, chats, chats_in_scope, limit)
    faults = [fault for board_folder in home.board_folders() for fault in board_folder.faults()]
    if limit < MOST_BOARDS:
        return Listing(rows, faults)
    from holdover.flows.chat_queue import with_queued_chats

    rows = with_queued_chats(home, rows)
    is_idle = all(row.group in (Group.NO_BOARD, Group.DEALT_WITH) for row in rows)
    if not is_idle:
        from holdover.flows.looking_back.review import due_tonight

        return Listing(rows, faults, due=len(due_tonight(home)))
    others = session_lookup.all_places(home)[1:]
    return Listing(
        rows, faults, [other.project.name for other in others if other.board_folder.total(Trait.WAITING)]
    )


def newest_chats(home: Place) -> list[Chat]:
    """A screenful of this project's chats, as they were last seen."""
    root = home.project.root.encode(errors="replace").decode()
    with closing(Catalogue(home.store)) as catalogue:
        chats = catalogue.newest_under(root, FIRST_BOARDS)
        if not chats:
            catalogue.update(near=root, most=FIRST_BOARDS)
            chats = catalogue.newest_under(root, FIRST_BOARDS)
        return chats


def all_chats(home: Place) -> list[Chat]:
    with closing(Catalogue(home.store)) as catalogue:
        catalogue.update()
        return catalogue.listed()


def index_chats(home: Place, progress: Callable[[int, int], None]) -> None:
    """A search for nothing brings the index up to date."""
    from holdover.flows.search.results import search

    search([home], all_chats(home), "", 0, progress)


def matches(home: Place, chats: list[Chat], query: str, *, everywhere: bool) -> Listing:
    from holdover.flows.search.results import search

    places, chats_in_scope = _scope(home, chats, everywhere=everywhere)
    hits = search(places, chats_in_scope, query, _MOST_MATCHES)
    contexts = {hit.row.key: hit.match for hit in hits}
    words = hits[0].words if hits else ()
    passages = {hit.row.key: hit.passages[0] for hit in hits if hit.passages}
    return Listing(
        [hit.row for hit in hits], [], query=query, contexts=contexts, passages=passages, words=words
    )


def preview(place: Place, decision: "Decision | None") -> Preview:
    """The handoff and the brief as they would be after these verdicts. Nothing is written."""
    if not decision:
        return _with_brief(place)
    from holdover.flows.proposals import deciding

    draft = place.draft()
    try:
        outcome = deciding.stage(place, draft, decision)
    except (Problem, OSError) as error:
        return _with_brief(place)._replace(obstacle=explain(error))
    place.board_folder.staged = {
        written: Board(written, document, _modified(written))
        for written, document in draft.after.items()
        if document and place.board_folder.holds(written)
    }
    after = _with_brief(place, draft.after.get(place.handoff_path))
    return after._replace(displaced=outcome.displaced, cautions=tuple(outcome.cautions))


def _modified(path: str) -> float:
    """A board that taking a proposal would make is not there yet."""
    return os.path.getmtime(path) if os.path.exists(path) else times.now()


def _with_brief(place: Place, handoff: Document | None = None) -> Preview:
    from holdover.flows.brief.compose import compose

    brief = compose(place, handoff=handoff)
    return Preview(handoff, brief.text, tuple(brief.parts))


def findings(place: Place, handoff: Document) -> list[Finding]:
    from holdover.flows.upkeep import checking

    return checking.findings(place, place.handoff_path, handoff) if handoff.text else []


def briefing(place: Place, chat: Chat) -> Report:
    from holdover.flows.recovery import recover, report

    return report.composed(recover.examine(place, chat))
