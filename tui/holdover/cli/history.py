"""The `undo`, `redo`, `log` and `forget` commands."""

import os
import sys

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import locate
from holdover.flows import history
from holdover.store.journal import Change, State
from holdover.text import times
from holdover.text.display import ago, count, item
from holdover.text.secrets import mask


def _report(action: str, change: Change, as_json: bool) -> None:
    if as_json:
        console.data({"id": change.id, "verb": change.verb, "summary": change.summary})
    else:
        console.say(f"{action} {change.verb} {change.summary}")


def undo(options: Options) -> int:
    place = locate(options.project)
    step = history.to_undo(place, options.change)
    # A number names the change on purpose, and a script has nobody to ask.
    if step.is_from_an_earlier_sitting() and not options.change and sys.stdin.isatty():
        question = f"Undo {step.change.verb} {step.change.summary}, from {ago(times.now() - step.made_at)}?"
        if not console.confirm(question, options.yes):
            return 1
    _report("Undid", history.undo(place, step.change.id), as_json=options.json)
    return 0


def redo(options: Options) -> None:
    _report("Redid", history.redo(locate(options.project)), as_json=options.json)


def _as_data(logged: history.Logged) -> dict[str, object]:
    change = logged.change
    return {
        "id": change.id,
        "at": times.iso(change.at),
        "project": change.project,
        "verb": change.verb,
        "summary": change.summary,
        "undone": change.state == State.UNDONE,
        "removed": [entry._replace(text=mask(entry.text))._asdict() for entry in logged.removed],
        "folded": [entry._replace(text=mask(entry.text))._asdict() for entry in logged.folded],
    }


def log(options: Options) -> None:
    changes = history.log(locate(options.project), options.limit, everywhere=options.all)
    if options.json:
        console.data([_as_data(logged) for logged in changes])
        return
    if not changes:
        console.say("No changes yet.")
    for change, removed, folded in changes:
        where = f"{change.project}: " if options.all else ""
        undone = " (undone)" if change.state == State.UNDONE else ""
        console.say(
            f"{change.id:>4}  {times.local(change.at)}  {where}{change.verb} {change.summary}{undone}"
        )
        console.say(*(item(mask(entry.text), "        → ") for entry in folded))
        console.say(*(item(mask(entry.text), "        - ") for entry in removed))


def forget(options: Options) -> int:
    from holdover.flows import forgetting

    place, board = locate(options.project), None
    if options.board:
        place, board = forgetting.board_to_forget(place, options.board)
        question = f"Delete the board and history of {board.session}"
    elif options.all:
        question = "Erase the removed text and undo history of every project"
    else:
        question = f"Erase the removed text and undo history of {place.project.name}"
    has_file = board is not None and os.path.exists(board.path)
    held_chats = forgetting.browser_chats(place, board, everywhere=options.all)
    browser_chats = held_chats if board or options.chats else []
    copies = count(len(held_chats), "imported or pasted chat")
    if browser_chats:
        question += f", and {copies}"
    if not console.confirm(f"{question}, for good?", options.yes):
        return 1
    forgotten = forgetting.forget(place, board, browser_chats, everywhere=options.all)
    if board and has_file:
        console.say(f"Deleted {board.path}.")
    if browser_chats:
        console.say(f"Erased {copies}.")
    console.say(
        f"Erased {count(forgotten.changes, 'change')} from the journal, and holdover's other copies. "
        "They can no longer be undone."
    )
    if forgotten.no_longer_undoable:
        console.say(
            f"Nor can {count(forgotten.no_longer_undoable, 'other change')}, which held the same text."
        )
    elsewhere = [
        "the clients' own records of the chats, which search will index again",
        "an export that you imported",
        "the handoff and its git history",
        "other boards that say the same",
        "backups and synced copies of the store",
        *forgotten.rescued,
        *forgotten.unreadable,
    ]
    if held_chats and not browser_chats:
        elsewhere.insert(0, f"{copies}, which `--chats` erases")
    console.say(f"The text may remain in: {'; '.join(elsewhere)}.")
    return 0
