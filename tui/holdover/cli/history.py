from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core import session_lookup
from holdover.core.place import locate
from holdover.flows import history
from holdover.store.journal import State
from holdover.text import times
from holdover.text.display import item


def undo(options: Options) -> None:
    change = history.undo(locate(options.project), options.change)
    if options.json:
        console.data({"id": change.id, "verb": change.verb, "summary": change.summary})
    else:
        console.say(f"Undid {change.verb} {change.summary}")


def log(options: Options) -> None:
    changes = history.log(locate(options.project), options.limit, options.all)
    if options.json:
        return console.data(
            [
                {
                    "id": c.id,
                    "at": times.iso(c.at),
                    "project": c.project,
                    "verb": c.verb,
                    "summary": c.summary,
                    "undone": c.state == State.UNDONE,
                    "removed": [found._asdict() for found in removed],
                }
                for c, removed in changes
            ]
        )
    for change, removed in changes:
        where, undone = f"{change.project}: " * options.all, " (undone)" * (change.state == State.UNDONE)
        console.say(
            f"{change.id:>4}  {times.local(change.at)}  {where}{change.verb} {change.summary}{undone}"
        )
        console.say(*(item(found.text, "        - ") for found in removed))
    return None if changes else console.say("No changes yet.")


def forget(options: Options) -> int:
    place, board = locate(options.project), None
    if options.board:
        place, board = session_lookup.board(place, options.board)
    scope = "every project" if options.all else place.project.name
    question = (
        f"Delete {board.path} and its history"
        if board
        else f"Erase the removed text and undo history of {scope}"
    )
    if not console.confirm(f"{question}, for good?", options.yes):
        return 1
    console.say(*history.forget(place, board, options.all))
    return 0
