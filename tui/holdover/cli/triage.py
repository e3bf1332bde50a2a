from holdover.cli import console, screens
from holdover.cli.commands import Options
from holdover.core import session_lookup
from holdover.core.place import locate
from holdover.flows.triage import applying as flow
from holdover.flows.triage import verdicts as judging
from holdover.text.display import clip


def triage(options: Options) -> None:
    place = locate(options.project)
    given = {
        action: ",".join(getattr(options, action))
        for action in ("keep", "fold", "discard")
        if getattr(options, action)
    }
    board = None
    if options.board:
        place, board = session_lookup.board(place, options.board)
    if not given and not options.accept:
        return screens.open_workspace(place, [board.path] if board else [])

    board = board or flow.only_waiting(place, options.session)
    adviser = judging.Adviser(
        place, board, place.handoff() if options.fold or options.accept else place.readable_handoff()
    )
    verdicts = (adviser.suggestions() if options.accept else {}) | judging.from_numbers(adviser, given)
    seen = set(board.document.entry_keys())
    if options.dry_run:
        flow.stage(place, draft := place.draft(), board.path, verdicts, options.finished, seen)
        return console.preview(draft)
    outcome = flow.apply(place, board.path, verdicts, options.finished, seen)
    if board.document.fault:
        console.remark(f"holdover: {board.path}: {board.document.fault}")
    if options.json:
        return console.data({"session": board.session, **outcome._asdict()})
    console.say(
        f"{board.session}: {outcome.describe()}.",
        *(f"Rule dropped: {rule}" for rule in outcome.dropped_rules),
    )
    console.say(
        *(
            f"Removed from the handoff: {clip(text, 100)}"
            for text in outcome.replaced
            if text not in outcome.displaced
        )
    )
    if outcome.displaced:
        console.say(f"The earlier task is back on the board: {clip(outcome.displaced, 100)}")
    if outcome.too_long:
        console.say("The handoff is past 120 lines; `holdover prune --dry-run` shows what could go.")
    return None
