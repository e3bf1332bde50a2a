"""Which of a person's rules are in force, and how they pass along a chain of saves."""

from holdover.core.place import Place
from holdover.store.board import Board
from holdover.store.journal import DONE
from holdover.text import matching
from holdover.text.handoff import reading
from holdover.text.markdown import standalone
from holdover.text.markdown.document import Document, Entry

_MOST_BOARDS = 200


def on(board: Board | None) -> list[Entry]:
    return standalone.entries(board.document, "rule") if board else []


def lifted(rules: list[Entry], board: Board | None) -> list[Entry]:
    """Those of the rules that a `resolved` entry on the board names."""
    rules = list({matching.plain(rule.text): rule for rule in rules}.values())
    references = [found.text for found in board.entries if found.kind == "resolved"] if board else []
    return [rule for reference in references if (rule := matching.named(reference, rules))]


def inherited(save: Board | None, board: Board | None) -> list[Entry]:
    """The save's rules that still bind the session which loaded it."""
    settled = set(board.header.settled if board else ())
    settled |= {matching.digest(rule.text) for rule in lifted(on(save), board)}
    return [rule for rule in on(save) if matching.digest(rule.text) not in settled]


def on_any_board(place: Place) -> list[str]:
    """In a chat, a rule holds from when it is noted until a later `resolved` entry names it."""
    resolving = list(place.board_folder.having("resolves", _MOST_BOARDS))
    found = []
    for board in reversed(list(place.board_folder.having("rules", _MOST_BOARDS))):
        gone = [
            rule for later in resolving if later.active >= board.active for rule in lifted(on(board), later)
        ]
        found += [rule.text for rule in on(board) if rule not in gone]
    return found


def of_handoff(place: Place, document: Document) -> list[str]:
    """Only a person ends a folded rule, but a note that disputes it is not hidden meanwhile."""
    folded = reading.rules_in_force(document)
    resolving = place.board_folder.having("resolves", 10) if folded else ()
    disputed = {rule.text for board in resolving if board.waiting for rule in lifted(folded, board)}
    doubt = " (a later note says that this is over; not reviewed yet)"
    return [rule.text + doubt * (rule.text in disputed) for rule in folded]


def chain(place: Place, board: Board) -> list[Board]:
    """The other boards that share this one's chain of saves, and so carry copies of its rules."""
    found, unvisited = {board.path: board}, [board]
    while unvisited:
        link = unvisited.pop()
        earlier = (
            place.board_folder.first(f"session {link.header.previous_session}")
            if link.header.previous_session
            else None
        )
        for other in filter(None, [earlier, *place.board_folder.having(f"after {link.session}")]):
            if other.path not in found:
                found[other.path] = other
                unvisited.append(other)
    return list(found.values())[1:]


def discarded(place: Place, save: Board) -> list[str]:
    """Rules that a person took off this save. They are said aloud to the session that would have had them."""
    journal = place.store.journal
    changes = [c for c in journal.touching(save.path) if c.verb == "triage" and c.state == DONE]
    removed = [item for change in changes for item in journal.removed(change) if item.path == save.path]
    in_force = {rule.text for rule in on(save)} | set(reading.rules(place.handoff()) if removed else ())
    return [item.text for item in removed if item.kind == "rule" and item.text not in in_force]
