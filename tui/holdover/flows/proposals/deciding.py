"""Applies the verdicts on a board's entries and on its chat's proposals, as one change."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from holdover.core.place import Place
from holdover.flows.proposals import taking
from holdover.flows.triage import applying
from holdover.flows.triage.outcome import Outcome
from holdover.flows.triage.verdicts import DISCARD, KEEP, Verdict
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text.markdown.document import EntryKey
from holdover.text.proposals.proposal import Proposal


class Decision(NamedTuple):
    board: Board  # It need not exist yet, if there are proposals.
    verdicts: Mapping[EntryKey | Proposal, Verdict]
    seen: Collection[EntryKey] = ()  # the entries that the person was shown
    proposals: Collection[Proposal] = ()  # and the proposals
    turns_read: int = 0  # how many turns those came from
    finished: bool = False


def stage(place: Place, draft: Draft, decision: Decision) -> Outcome:
    """A proposal that was only reworded is kept. One with no verdict is passed over."""
    board = decision.board
    verdicts = {key: verdict for key, verdict in decision.verdicts.items() if isinstance(key, EntryKey)}
    answers = {key: verdict for key, verdict in decision.verdicts.items() if isinstance(key, Proposal)}
    refused = [each for each, verdict in answers.items() if verdict.action == DISCARD]
    taken = sorted((each for each in answers if each not in refused), key=lambda each: each.turn)

    worded = [each.reworded(answers[each].text) if answers[each].text else each for each in taken]
    new_keys = taking.stage_take(draft, board, worded)
    for key, proposal in zip(new_keys, taken, strict=True):
        verdicts[key] = answers[proposal]._replace(action=answers[proposal].action or KEEP, text="")
    taking.stage_turn_down(draft, board, refused)
    if decision.proposals or answers:
        taking.stage_pass_over(draft, board, decision.turns_read, decision.proposals)

    seen = {*decision.seen, *new_keys}
    outcome = applying.stage(place, draft, board.path, verdicts, finished=decision.finished, seen=seen)
    passed_over = sum(each not in answers for each in decision.proposals)
    outcome = outcome._replace(turned_down=len(refused), passed_over=passed_over)
    draft.summary = applying.summary(board, outcome)
    return outcome


def apply(place: Place, decision: Decision) -> Outcome:
    return place.change(Verb.TRIAGE, lambda draft: stage(place, draft, decision))
