"""A session's proposals, as the workspace shows them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from holdover.agents import clients
from holdover.app.state.opened import Opened
from holdover.core import chats
from holdover.core.liveness import SessionState
from holdover.core.place import Place
from holdover.problems import Problem, explain
from holdover.store.board import Board
from holdover.text.proposals.proposal import Proposal

if TYPE_CHECKING:
    from holdover.flows.reading.paragraphs import Paragraph


class Offered(NamedTuple):
    board: Board | None = None  # where a taken one goes; it need not exist yet
    proposals: Sequence[Proposal] = ()
    exchanges: "dict[Proposal, list[Paragraph]]" = {}
    turns_read: int = 0
    notice: str = ""  # if the record is gone or damaged
    texts: tuple[str, str] = ("", "")  # of the board and the handoff that they were checked against
    modified: float = 0  # when the record had last changed

    def is_current(self, opened: Opened) -> bool:
        return self.texts == texts_of(opened) and (not opened.chat or opened.chat.modified == self.modified)


def texts_of(opened: Opened) -> tuple[str, str]:
    return opened.board.document.text if opened.board else "", opened.handoff.text


def is_wanted(opened: Opened) -> bool:
    """A chat that is still open would change its proposals under the cursor."""
    row, board = opened.row, opened.board
    if not row or row.state == SessionState.LIVE or opened.board_fault:
        return False
    if board and not board.ours:
        return False
    return bool(opened.chat or (board and board.waiting and clients.named(board.agent).command))


def read(place: Place, opened: Opened) -> Offered:
    """A record that is gone or damaged gives a notice, and raises nothing."""
    from holdover.flows.boards import board_for
    from holdover.flows.proposals import offering
    from holdover.flows.reading.paragraphs import exchange

    chat = opened.chat or chats.of_session(opened.board.session if opened.board else "")
    nothing = Offered(texts=texts_of(opened), modified=chat.modified if chat else 0)
    try:
        offer = offering.offer(place, chat)
    except (Problem, OSError) as error:
        return nothing._replace(notice=explain(error))
    return nothing._replace(
        board=board_for(place, chat) if chat else None,
        proposals=offer.proposals,
        exchanges={proposal: exchange(offer.turns, proposal) for proposal in offer.proposals},
        turns_read=len(offer.turns),
        notice=offer.notice,
    )
