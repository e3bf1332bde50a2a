"""Reads the open session's proposals behind the board, and again whenever they may have changed."""

from dataclasses import dataclass

from textual.message import Message
from textual.widget import Widget

from holdover.app.lines import Ink
from holdover.app.state import offered as offering
from holdover.app.state.jobs import Jobs
from holdover.app.state.offered import Offered
from holdover.app.state.workspace_state import WorkspaceState
from holdover.text.display import count
from holdover.text.proposals.proposal import Proposal

_MOST_REMEMBERED = 50


@dataclass
class OfferRead(Message, bubble=False):
    session: str
    offered: Offered


class OfferSync(Widget):
    """Never shown."""

    def __init__(self, state: WorkspaceState) -> None:
        super().__init__()
        self.state = state
        self.jobs = Jobs(self, state)
        self.under_way: object = None  # names what is being read, so that it is not asked for twice

    def look(self) -> None:
        opened = self.state.opened
        if not opened.row or not offering.is_wanted(opened):
            return
        session, known = opened.row.session, self.state.offers.get(opened.row.session)
        asked = session, offering.texts_of(opened)
        if asked == self.under_way or (known and known.is_current(opened)):
            return
        self.under_way = asked
        self.jobs.start("offer", opened.place, lambda place: OfferRead(session, offering.read(place, opened)))

    def on_offer_read(self, message: OfferRead) -> None:
        state, offered = self.state, message.offered
        if self.under_way == (message.session, offered.texts):
            self.under_way = None
        if state.opened.row and state.opened.row.session == message.session:
            offered = self._with_what_is_staged(offered)
        recent = list(state.offers.items())[-_MOST_REMEMBERED:]
        state.offers = dict(recent) | {message.session: offered}

    def _with_what_is_staged(self, offered: Offered) -> Offered:
        """A proposal that is offered no longer loses its verdict, unless words were typed for it."""
        staging = self.state.staging
        by_text = {key.text: key for step in staging.steps for key in step if isinstance(key, Proposal)}
        proposals = [by_text.pop(proposal.text, proposal) for proposal in offered.proposals]
        proposals += [proposal for proposal in by_text.values() if staging.of(proposal).text]
        if gone := [proposal for proposal in by_text.values() if proposal not in proposals]:
            staging.forget(gone)
            self.state.say(
                f"{count(len(gone), 'staged proposal is', 'staged proposals are')} offered no longer.",
                Ink.NOTICE,
            )
        exchanges = self.state.offered.exchanges | offered.exchanges
        return offered._replace(
            board=offered.board or self.state.offered.board,
            proposals=proposals,
            exchanges={proposal: exchanges.get(proposal, []) for proposal in proposals},
        )
