"""Turns handoffs and boards into passages, for recall and search to rank."""

from holdover.core.place import Place
from holdover.core.sources import Sources
from holdover.store.board import Board
from holdover.text.handoff import reading, superseded
from holdover.text.markdown import standalone
from holdover.text.markdown.document import Document, Entry
from holdover.text.ranking.passages import Passage
from holdover.text.sections import Kind, Section, kind_under


def holds_today(handoff: Document, item: Entry) -> bool:
    return not superseded.mark(item) and not handoff.in_conflict(item)


def _kinds_by_start(handoff: Document) -> dict[int, Kind]:
    """For the items under a heading of the file's own, such as "Gotchas", which gives them no kind."""
    if all(item.kind for item in handoff.entries):
        return {}
    sections = [section for section in Section if kind_under(section) not in (Kind.NONE, Kind.RULE)]
    return {
        item.start: kind_under(section) for section in sections for item in reading.items(handoff, section)
    }


def of_handoff(place: Place, handoff: Document, only_what_holds: bool) -> list[Passage]:
    """One passage an item, worded to stand alone, and labelled with its section."""
    sources = Sources(place)
    wordings = standalone.texts(handoff)
    lead_ins = {opener.start for opener in standalone.lead_ins(handoff).values()}
    kinds = _kinds_by_start(handoff)
    passages = []
    for position, item in enumerate(handoff.entries):
        if item.start in lead_ins or (only_what_holds and not holds_today(handoff, item)):
            continue
        source = sources.of(item)
        text = item.lead + wordings[item.start]
        said_at = source.at if source else 0
        kind = item.kind or kinds.get(item.start, Kind.NONE)
        passages.append(Passage(text, said_at, handoff.title_above(item), position, str(kind)))
    return passages


def of_kept_entries(place: Place, board: Board) -> list[Passage]:
    """One passage an entry, worded to stand alone, and labelled with its worktree if that is another."""
    wordings = standalone.texts(board.document)
    return [
        Passage(wordings[entry.start], board.active, place.whence(board), kind=str(entry.kind))
        for entry in board.kept
        if not board.document.in_conflict(entry)
    ]
