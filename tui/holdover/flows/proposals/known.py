"""What need not be proposed: a board or the handoff says it, or the person has turned it down."""

from holdover.core.place import Place
from holdover.flows.proposals.answers import Answers
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.text.matching import digest
from holdover.text.proposals import sentences
from holdover.text.proposals.likeness import gist

_MOST_BOARDS = 300


class Known:
    def __init__(self, place: Place, own_board: Board | None = None) -> None:
        boards = [*place.boards(Trait.SHOWN, _MOST_BOARDS), *place.boards(Trait.EMPTIED, _MOST_BOARDS)]
        if own_board:
            boards.append(own_board)
        self._texts = {entry.text for board in boards for entry in board.entries}
        self._texts.update(entry.text for entry in place.readable_handoff().entries)
        # An entry that was discarded or folded has been judged as well.
        self._judged = {
            name for board in boards for name in (*Answers(board.document).declined, *board.header.settled)
        }

    def holds(self, text: str) -> bool:
        if digest(text) in self._judged:
            return True
        said = gist(text)
        for known in self._texts:
            if text in known or said.is_within(gist(known)):
                return True
            # One "not" in a long entry must not turn all its sentences round.
            if said.terms <= gist(known).terms and any(
                said.is_within(gist(part)) for part in sentences.split(known)
            ):
                return True
        return False
