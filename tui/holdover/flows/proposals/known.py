"""What need not be proposed: a board or the handoff says it, or the person has turned it down."""

from collections.abc import Iterable

from holdover.core.place import Place
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.text.matching import digest
from holdover.text.proposals import sentences
from holdover.text.proposals.gist import gist

_MOST_BOARDS = 300


class Known:
    def __init__(self, texts: Iterable[str], boards: Iterable[Board]) -> None:
        """`texts` are written down already, and `boards` know what the person has judged."""
        self._gists = {text: gist(text) for text in texts}
        self._judged: set[str] = set()
        for board in boards:
            self._judged.update(board.header.declined, board.header.settled)

    @classmethod
    def in_project(cls, place: Place, own_board: Board | None = None) -> "Known":
        boards = [*place.boards(Trait.SHOWN, _MOST_BOARDS), *place.boards(Trait.EMPTIED, _MOST_BOARDS)]
        if own_board:
            boards.append(own_board)
        documents = [place.readable_handoff(), *(board.document for board in boards)]
        return cls((entry.text for document in documents for entry in document.entries), boards)

    def holds(self, text: str) -> bool:
        if digest(text) in self._judged:
            return True
        said = gist(text)
        for known, meaning in self._gists.items():
            if said.is_within(meaning):
                return True
            # One "not" in a long entry must not turn all its sentences round.
            if said.terms <= meaning.terms and any(map(said.is_within, map(gist, sentences.split(known)))):
                return True
        return False
