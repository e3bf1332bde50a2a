"""What the jobs read. Each result is a frozen value that the screen only shows."""

from typing import NamedTuple

from holdover.core import listing, session_lookup
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.listing import Row
from holdover.core.place import Place
from holdover.flows.brief.compose import compose
from holdover.flows.triage.verdicts import Verdicts
from holdover.problems import Problem, explain
from holdover.text.markdown.document import Document

FIRST_BOARDS = 20
MOST_BOARDS = 300


class Listing(NamedTuple):
    rows: list[Row]
    faults: list[str]
    contexts: dict[str, str] = {}  # each search hit's match, by row key
    elsewhere: list[str] = []  # other projects in which boards wait, when nothing does here


class Preview(NamedTuple):
    handoff: Document | None = None  # as it will be; None if nothing is folded
    brief: str = ""
    displaced: str = ""
    obstacle: str = ""


def places(home: Place, everywhere: bool) -> list[Place]:
    return session_lookup.all_places(home) if everywhere else [home]


def sessions(home: Place, chats: list[Chat], everywhere: bool, limit: int = MOST_BOARDS) -> Listing:
    here = chats if everywhere else listing.chats_here(home, chats)
    rows = listing.Lister().rows(places(home, everywhere), chats, here, limit)
    idle = limit == MOST_BOARDS and all(row.group in (listing.NO_BOARD, listing.DEALT_WITH) for row in rows)
    elsewhere = (
        [
            other.project.name
            for other in session_lookup.all_places(home)[1:]
            if other.board_folder.total("waiting")
        ]
        if idle
        else []
    )
    return Listing(
        rows,
        [fault for board_folder in home.board_folders() for fault in board_folder.faults()],
        {},
        elsewhere,
    )


def records(home: Place, quick: bool) -> list[Chat]:
    """With `quick`, a screenful of this project's chats as last seen. The full look follows at once."""
    catalogue, root = Catalogue(home.store), home.project.root.encode(errors="replace").decode()
    if not quick:
        catalogue.update()
        chats = catalogue.listed()
    elif not (chats := catalogue.newest_under(root, FIRST_BOARDS)):
        catalogue.update(near=root, most=FIRST_BOARDS)
        chats = catalogue.newest_under(root, FIRST_BOARDS)
    catalogue.close()
    return chats


def matches(home: Place, chats: list[Chat], everywhere: bool, query: str) -> Listing:
    from holdover.flows.search.results import search

    here = chats if everywhere else listing.chats_here(home, chats)
    hits = search(places(home, everywhere), here, query, 40)
    return Listing([hit.row for hit in hits], [], {hit.row.key: hit.match for hit in hits})


def preview(place: Place, path: str, verdicts: Verdicts, finished: bool) -> Preview:
    if not verdicts:
        return Preview(brief=compose(place).text)
    from holdover.flows.triage import applying

    draft = place.draft()
    try:
        outcome = applying.stage(place, draft, path, verdicts, finished)
    except (Problem, OSError) as error:
        return Preview(brief=compose(place).text, obstacle=explain(error))
    place.board_folder.staged = {
        p: place.open(p).holding(d) for p, d in draft.after.items() if d and place.board_folder.holds(p)
    }
    after = draft.after.get(place.handoff_path)
    return Preview(after, compose(place, handoff=after).text, outcome.displaced)
