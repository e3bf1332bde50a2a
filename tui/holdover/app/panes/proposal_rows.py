"""The rows of proposals, and the entries that they would be if they were taken."""

from collections.abc import Sequence
from functools import partial

from holdover.app.lines import Ink, Line, Spans, plain
from holdover.app.panes.entry_line import entry_line
from holdover.app.panes.verdict_list import Judged
from holdover.app.state.opened import Opened
from holdover.app.state.workspace_state import WorkspaceState
from holdover.app.widgets.row_view import ListRow, RowView
from holdover.flows.triage.verdicts import DISCARD, Adviser, Verdict
from holdover.store.board import Board
from holdover.text.proposals.proposal import Proposal

_UNTAKEN = ("◌ ", Ink.FAINT)


def as_entries(opened: Opened, board: Board | None, proposals: Sequence[Proposal]) -> dict[Proposal, Judged]:
    """So that the keys of triage, with their menus and cautions, work on a proposal as on any entry."""
    if not board or not proposals:
        return {}
    from holdover.flows.proposals.taking import with_taken

    document = with_taken(board, proposals)
    entries = list(zip(document.entry_keys(), document.entries, strict=True))[-len(proposals) :]
    adviser = Adviser(opened.place, board.holding(document), opened.handoff)
    with_them = opened._replace(board=board, entries=dict(entries))
    return {
        proposal: Judged(with_them, adviser, key, entry)
        for proposal, (key, entry) in zip(proposals, entries, strict=True)
    }


def proposal_line(state: WorkspaceState, proposal: Proposal, judged: Judged, verdict: Verdict) -> Line:
    """Until it is taken it is dimmer than an entry, and says why it was proposed."""
    line = entry_line(state, judged.opened, judged.entry, verdict)._replace(gap=True)
    if verdict.action == DISCARD:
        return line._replace(below=(_why(proposal),), tail=(("turn down", Ink.DISCARD),))
    if verdict.action or verdict.text:
        return line._replace(below=line.below or (_why(proposal),))
    body = tuple((words, Ink.MUTED if ink == Ink.PLAIN else ink) for words, ink in line.body)
    return line._replace(body=body, gutter=(_UNTAKEN,), below=(_why(proposal),))


def _why(proposal: Proposal) -> Spans:
    return ((proposal.why, Ink.FAINT),)


def divider(view: RowView, title: str, ink: Ink) -> Line:
    rule = " " + "┄" * (view.line_width - len(title) - 1)
    return Line(((title, ink), (rule, Ink.FAINT)), gap=True)


def rows(state: WorkspaceState, view: RowView, proposed: dict[Proposal, Judged]) -> list[ListRow]:
    notice = state.offered.notice
    list_rows = [ListRow(plain(notice, Ink.FAINT, gap=True))] if notice else []
    if not proposed:
        return list_rows if state.opened.entries else []  # The briefing names the fault.

    def line(proposal: Proposal) -> Line:
        return proposal_line(state, proposal, proposed[proposal], state.staging.of(proposal))

    heading = ListRow(partial(divider, view, "Proposed from the chat", Ink.NOTICE))
    return [heading, *(ListRow(partial(line, each), each) for each in proposed), *list_rows]
