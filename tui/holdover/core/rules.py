"""Which of a person's rules are in force, and how they pass along a chain of saves."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from holdover.core import claims
from holdover.core.place import Place
from holdover.store.board import Board
from holdover.store.journal import State, Verb
from holdover.store.traits import Trait
from holdover.text import matching
from holdover.text.handoff import reading
from holdover.text.markdown import standalone
from holdover.text.markdown.document import Document, Entry
from holdover.text.sections import Kind, Style


class Rule(NamedTuple):
    text: str
    reviewed: bool  # a person has kept or folded it
    disputed: bool = False  # it is folded, and a note that nobody has reviewed says that it is over


def on(board: Board | None) -> list[Entry]:
    if not board:
        return []
    every_rule = standalone.entries(board.document, Kind.RULE)
    return [rule for rule in every_rule if not board.document.in_conflict(rule)]


def lifted(rules: list[Entry], board: Board | None) -> list[Entry]:
    """Those of the rules that a `resolved` entry on the board names."""
    distinct = list({matching.plain(rule.text): rule for rule in rules}.values())
    notes = [entry.text for entry in board.entries if entry.kind == Kind.RESOLVED] if board else []
    return [rule for note in notes if (rule := matching.named(note, distinct))]


def inherited(save: Board | None, board: Board | None) -> list[Entry]:
    """The save's rules that still bind the session which loaded it."""
    over = set(board.header.settled if board else ())
    over |= {matching.digest(rule.text) for rule in lifted(on(save), board)}
    return [rule for rule in on(save) if matching.digest(rule.text) not in over]


def _from_board(board: Board, entries: Iterable[Entry]) -> Iterator[Rule]:
    kept = {entry.start for entry in board.kept}
    return (Rule(entry.text, reviewed=entry.start in kept) for entry in entries)


def _binds_work_here(place: Place, board: Board) -> bool:
    """Whether its unreviewed rules count. Those of a save that was taken pass on with that save."""
    is_passed_on = board.is_save and not board.is_offered
    return board.header.worktree == place.linked_worktree and not is_passed_on


def _on_any_board(place: Place, style: Style, resolving: list[Board]) -> Iterator[Rule]:
    """A rule holds from when it is noted, until it is discarded or a later `resolved` entry names it."""
    for board in place.board_folder.having(Trait.RULES, oldest_first=True):
        noted = on(board)
        over = [rule for later in resolving if later.active >= board.active for rule in lifted(noted, later)]
        for rule in _from_board(board, (entry for entry in noted if entry not in over)):
            if rule.reviewed or style == Style.CHAT or _binds_work_here(place, board):
                yield rule


def in_force(place: Place, handoff: Document, own_board: Board | None, save: Board | None) -> list[Rule]:
    """For a session with this board, which would go on from this save. The handoff's rules come first."""
    folded = reading.rules_in_force(handoff)
    resolving = list(place.board_folder.having(Trait.RESOLVES))
    disputed = {rule.text for board in resolving if board.waiting for rule in lifted(folded, board)}
    rules = [Rule(rule.text, reviewed=True, disputed=rule.text in disputed) for rule in folded]
    rules += _on_any_board(place, place.style(handoff), resolving)
    for source in (save, claims.save_behind(place, own_board), own_board):
        if source:
            rules += _from_board(source, inherited(source, own_board))

    by_wording: dict[str, Rule] = {}
    for rule in rules:
        wording = matching.plain(rule.text)
        if wording not in by_wording or (rule.reviewed and not by_wording[wording].reviewed):
            by_wording[wording] = rule
    return list(by_wording.values())


def discarded(place: Place, save: Board) -> list[str]:
    """Rules that a person took off this save. They are said aloud to the session that would have had them."""
    journal = place.store.journal
    changes = journal.touching(save.path)
    triages = [change for change in changes if change.verb == Verb.TRIAGE and change.state == State.DONE]
    removed = [entry for change in triages for entry in journal.removed(change) if entry.path == save.path]
    if not removed:
        return []
    still_held = {rule.text for rule in on(save)} | set(reading.rules(place.handoff()))
    return [entry.text for entry in removed if entry.kind == Kind.RULE and entry.text not in still_held]
