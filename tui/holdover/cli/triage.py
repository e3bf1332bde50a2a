"""The `triage` command."""

from holdover.cli import console, screens
from holdover.cli.commands import Options
from holdover.core import session_lookup
from holdover.core.place import Place, locate
from holdover.flows.pasting import one_day_by_hand
from holdover.flows.triage import applying, numbered
from holdover.flows.triage.verdicts import Action, Adviser
from holdover.store.board import Board
from holdover.text.handoff.notes import Placement
from holdover.text.sections import LINE_LIMIT


def _placement_data(placement: Placement) -> dict[str, str]:
    return {
        "text": placement.note.text,
        "effect": placement.effect,
        "section": placement.heading,
        "item": placement.item,
    }


def triage(options: Options) -> None:
    place = locate(options.project)
    typed = {Action.KEEP: options.keep, Action.FOLD: options.fold, Action.DISCARD: options.discard}
    lists = {action: ",".join(parts) for action, parts in typed.items() if parts}
    board = None
    if options.board:
        place, board = session_lookup.board(place, options.board)
    if not lists and not options.accept:
        screens.open_workspace(place, [board.path] if board else [])
        return

    if not (board or lists or options.session or options.json) and (by_hand := one_day_by_hand(place)):
        for each in by_hand:
            _triage_board(place, each, lists, options)
        return
    _triage_board(place, board or applying.only_waiting(place, options.session), lists, options)


def _triage_board(place: Place, board: Board, lists: dict[Action, str], options: Options) -> None:
    place = place.of_board(board)
    handoff = place.handoff() if options.fold or options.accept else place.readable_handoff()
    adviser = Adviser(place, board, handoff)
    verdicts = numbered.verdicts_from(adviser, lists)
    if options.accept:
        verdicts = adviser.suggestions() | verdicts
    folds = any(verdict.action == Action.FOLD for verdict in verdicts.values())
    if folds and (redirected := place.redirected_fold(board)):
        console.remark(redirected)
    seen = set(board.document.entry_keys())
    if options.dry_run:
        draft = place.draft()
        outcome = applying.stage(place, draft, board.path, verdicts, finished=options.finished, seen=seen)
        console.preview(draft)
        console.say(*outcome.cautions)
        return
    outcome = applying.apply(place, board.path, verdicts, finished=options.finished, seen=seen)
    if board.document.fault:
        console.remark(f"holdover: {board.path}: {board.document.fault}")
    if options.json:
        placements = [_placement_data(placement) for placement in outcome.placements]
        console.data({"session": board.session, **outcome._asdict(), "placements": placements})
        return
    console.say(f"{board.session}: {outcome.describe()}.", *outcome.notices())
    if outcome.too_long:
        console.say(
            f"The handoff is past {LINE_LIMIT} lines; `holdover prune --dry-run` shows what could go."
        )
