"""Reads the open session's proposals behind the board, and again whenever they may have changed."""

from dataclasses import dataclass

from textual.message import Message
from textual.widget import Widget

from holdover.app.lines import Ink
from holdover.app.state import offered as offering
from holdover.app.state.jobs import Jobs
from holdover.app.state.offered import Offered
from holdover.app.state.workspace_state import WorkspaceState
from holdover.core.place import Place
from holdover.text.display import count
from holdover.text.proposals.proposal import Proposal

_MOST_REMEMBERED = 50


@dataclass
class OfferRead(Message, bubble=False):
    session: str
    offered: Offered


@dataclass
class FirstOfferRead(Message, bubble=False):
    folder: str  # the project's
    rules: list[Proposal]


def _read_first_offer(place: Place) -> FirstOfferRead:
    from holdover.flows.proposals.repeated import first_offer

    return FirstOfferRead(place.project.folder, first_offer(place))


class OfferSync(Widget):
    """Never shown."""

    def __init__(self, state: WorkspaceState) -> None:
        super().__init__()
        self.state = state
        self.jobs = Jobs(self, state)
        self.under_way: object = None  # names what is being read, so that it is not asked for twice
        self.searched: set[str] = set()  # the projects in which repeated rules were looked for

    def on_mount(self) -> None:
        self.watch(self.state, "listing", self._look_for_repeated_rules, init=False)

    def _look_for_repeated_rules(self) -> None:
        """Once for each project, and not on the way out of a launched chat."""
        state, folder = self.state, self.state.home.project.folder
        if folder in self.searched or state.leave_when_done or state.everywhere or state.opened.handoff.text:
            return
        if sum(bool(row.chat) for row in state.listing.rows) > 1:
            self.searched.add(folder)
            self.jobs.start("first offer", state.home, _read_first_offer)

    def on_first_offer_read(self, message: FirstOfferRead) -> None:
        if message.folder == self.state.home.project.folder:
            self.state.first_offer = message.rules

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
