"""Puts an entry that has left its board back in its old place."""

from holdover.core import fates, other_branches, sources
from holdover.core.fates import Past, PastEntry
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store import departures
from holdover.store.board import Board
from holdover.store.board_header import BoardHeader
from holdover.store.departures import Fate
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.store.traits import Trait
from holdover.text.display import clip, item
from holdover.text.handoff import placing
from holdover.text.markdown import edits, lines
from holdover.text.markdown import entry as entry_syntax
from holdover.text.markdown.document import Document, Entry, edited
from holdover.text.matching import digest
from holdover.text.sections import Kind, kind_under


def unsettled(board: Board, text: str) -> Document:
    """The board, no longer saying that this text has been dealt with."""
    remaining = [name for name in board.header.settled if name != digest(text)]
    return BoardHeader.changed(board.document, settled=" ".join(remaining) or None)


def _above_kinds(document: Document, line: int) -> int:
    """`line`, unless a heading would give an entry there a kind: then the line of that heading."""
    for heading in document.headings:
        if kind_under(heading.meaning) and heading.start < line <= document.extent(heading):
            return _above_kinds(document, heading.start)
    return line


def _inserted(document: Document, number: int, entry: PastEntry) -> Document:
    """With `entry` in front of the one that has that number, counted from 0."""
    end = len(lines.split(document.body))
    line = [*(present.start for present in document.entries), end][number]
    if not entry.kind:
        line = _above_kinds(document, line)
    if line == end:
        return edits.appended(document, [(entry.kind, entry.text)], entry.time)
    rows = entry_syntax.written(edits.cleaned(entry.text), entry_syntax.lead_for(entry.time, entry.kind))
    if not any(present.start == line and present.bullet for present in document.entries):
        rows.append("")  # A paragraph would join the item above it.
    return edited(document, [(line, line, rows)])


def put_back(draft: Draft, past: Past, board: Board, entry: PastEntry) -> None:
    """Writes the board with the entry on it again."""
    gone = past.departures(board)
    positions = departures.positions_of(board.entries, gone).values()
    number = sum(position < entry.position for position in positions)
    document = unsettled(board.holding(_inserted(board.document, number, entry)), entry.text)
    others = [departure for departure in gone if departure.position != entry.position]
    draft.write(board.path, fates.with_departures(board, document, others))


def _without_part(words: str, text: str) -> str:
    """An item of Done without one of the entries that it joins; unchanged if that is not one of them."""
    part = text.removesuffix(".")
    stamp, separator, _ = words.partition(f" · {text}\n- ")
    if separator:  # The entry on the line below moves up behind the date.
        return f"{stamp} · {words[len(stamp + separator) :]}"
    for joined, rest in ((f" · {part}; ", " · "), (f"; {part}; ", "; "), (f"\n{item(text)}\n", "\n")):
        if joined in words:
            return words.replace(joined, rest, 1)
    return words.removesuffix(f"; {text}").removesuffix(f"\n{item(text)}")


def _sharers(place: Place, past: Past, holder: Entry) -> set[str]:
    """The digests of all the entries that one handoff item holds."""
    traits = {Trait.ITEM.of(digest(part)) for part in fates.parts_of(holder)}
    boards = [board for trait in traits for board in place.board_folder.having(trait)]
    return {
        each.digest for board in boards for each in past.departures(board) if past.item_of(each) == holder
    }


def _take_from_handoff(place: Place, draft: Draft, past: Past, entry: PastEntry, holder: Entry) -> str:
    """Returns the words that go back: the item's own, if it has been reworded since the fold."""
    handoff = past.handoff
    if holder.kind == Kind.DONE and (rest := _without_part(holder.words, entry.text)) != holder.words:
        draft.write(place.handoff_path, edited(handoff, [edits.rewording(holder, rest, "")]))
        sources.follow(place, draft)
        return entry.text
    if len(_sharers(place, past, holder)) > 1:
        raise Problem(f"it is now part of the item “{clip(holder.text, 60)}”; edit that item instead")
    draft.write(place.handoff_path, placing.remove(handoff, [holder], place.style(handoff)))
    is_unchanged = digest(entry.text) in map(digest, fates.parts_of(holder))
    return entry.text if is_unchanged else holder.text


def find(past: Past, board: Board, wanted: PastEntry) -> PastEntry:
    """The entry as it is now, under the lock."""
    for entry in past.entries(board):
        if (entry.position, entry.text, entry.fate) == (wanted.position, wanted.text, wanted.fate):
            return entry
    raise Problem(f"{board.path}: that entry has changed on disk; nothing was changed")


def require_nowhere_else(place: Place, text: str) -> None:
    """A folded entry that the handoff lacks may only have moved, and must not be doubled."""
    if other := fates.board_with(place, text):
        raise Problem(f"that entry has gone from the handoff to the board “{other.title}”")
    first_line = text.partition("\n")[0]
    if branch := other_branches.holding(place.handoff_path, [first_line], place.handoff()):
        raise Problem(f"git has that entry in {branch}; check that out to see it")


def restore(place: Place, path: str, wanted: PastEntry) -> None:
    """Takes an entry back to its board, to wait for a verdict. A folded one leaves the handoff."""
    if wanted.fate in (Fate.WAITING, Fate.KEPT):
        raise Problem("that entry is still on its board")
    if wanted.fate == Fate.FOLDED and wanted.kind == Kind.RESOLVED and wanted.item:
        raise Problem("that entry closed an item of the handoff; undo its triage to open the item again")
    if wanted.fate == Fate.FOLDED and not wanted.item:
        require_nowhere_else(place, wanted.text)

    def build(draft: Draft) -> None:
        board = place.open(path)
        draft.write(path, board.document)  # It gains the text, so it is replaced before the handoff is.
        past = Past(place, draft.read(place.handoff_path) or Document())
        entry = find(past, board, wanted)
        if entry.item:
            entry = entry._replace(text=_take_from_handoff(place, draft, past, entry, entry.item))
        put_back(draft, past, board.holding(draft.read(path) or board.document), entry)
        draft.summary = f"“{clip(entry.text, 40)}”"

    place.change(Verb.RESTORE, build)
