"""Turns handoffs and boards into passages, for recall and search to rank."""

from holdover.core.place import Place
from holdover.core.sources import Sources
from holdover.store.board import Board
from holdover.text.handoff import superseded
from holdover.text.markdown import standalone
from holdover.text.markdown.document import Document, Entry
from holdover.text.ranking.passages import Passage


def holds_today(handoff: Document, item: Entry) -> bool:
    return not superseded.mark(item) and not handoff.in_conflict(item)


def of_handoff(place: Place, handoff: Document, only_what_holds: bool) -> list[Passage]:
    """One passage an item, worded to stand alone, and labelled with its section."""
    sources = Sources(place)
    wordings = standalone.texts(handoff)
    lead_ins = {opener.start for opener in standalone.lead_ins(handoff).values()}
    passages = []
    for position, item in enumerate(handoff.entries):
        if item.start in lead_ins or (only_what_holds and not holds_today(handoff, item)):
            continue
        source = sources.of(item)
        text = item.lead + wordings[item.start]
        passages.append(Passage(text, source.at if source else 0, handoff.title_above(item), position))
    return passages


def of_kept_entries(board: Board) -> list[Passage]:
    """One passage an entry, worded to stand alone, and labelled with its kind."""
    wordings = standalone.texts(board.document)
    return [
        Passage(wordings[entry.start], board.active, str(entry.kind))
        for entry in board.kept
        if not board.document.in_conflict(entry)
    ]
