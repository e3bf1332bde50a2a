"""Takes a change back, or makes it again. One from an earlier sitting is asked about first."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from holdover.app import keys
from holdover.app.base import BaseApp
from holdover.app.dialogs.menu import Choice, offer
from holdover.app.state.workspace_state import PaneName
from holdover.problems import Problem
from holdover.store.journal import Verb
from holdover.text import times
from holdover.text.display import ago, clip

if TYPE_CHECKING:
    from holdover.store.journal import Change

_QUOTED = 40


def undo(app: BaseApp, then: Callable[[], object] = lambda: None) -> None:
    """`then` is called once the change is taken back, for a screen to read the disk again."""
    from holdover.flows import history

    state = app.state
    if state.just_noted:
        state.just_noted = False
        discard, again = state.key_for(keys.DISCARD), state.key_for(keys.UNDO)
        raise Problem(
            f"A note is not undone; {discard} discards it. {again} again undoes the change before it."
        )
    step = history.to_undo(state.home)

    def take_back() -> None:
        change = history.undo(state.home, step.change.id)
        state.staging.taken_back.clear()  # Redo now means this change.
        app.changed(f"Undid {_named(app, change)}. {state.key_for(keys.REDO)} makes it again.")
        _open_triaged_board(app, change)
        then()

    if not step.is_from_an_earlier_sitting(state.began):
        take_back()
        return
    when = f"{times.written_day(step.made_at)} · {ago(times.now() - step.made_at)}"
    choices = [Choice("n", "Leave it", lambda: None), Choice("y", "Undo it", take_back)]
    offer(app, "Undo an earlier change?", f"{when}\n{_named(app, step.change)}", choices)


def redo(app: BaseApp, then: Callable[[], object] = lambda: None) -> None:
    from holdover.flows import history

    change = history.redo(app.state.home)
    app.changed_undoably(f"Redid {_named(app, change)}.")
    then()


def _written(app: BaseApp, change: "Change") -> list[str]:
    return [write.path for write in app.state.home.store.journal.writes(change)]


def _named(app: BaseApp, change: "Change") -> str:
    """The log names a triage by its session's id, which a person would not recognise."""
    home = app.state.home
    boards = filter(home.board_folder.holds, _written(app, change)) if change.verb == Verb.TRIAGE else ()
    for path in boards:
        if past := app.state.pasts.of(home, path):
            return f"triage of “{clip(past.title, _QUOTED)}”: {change.summary.rpartition(': ')[2]}"
    return f"{change.verb}: {change.summary}"


def _open_triaged_board(app: BaseApp, change: "Change") -> None:
    written = _written(app, change)
    boards = [row for row in app.state.listing.rows if row.key in written]
    if change.verb == Verb.TRIAGE and boards:
        app.sync.open(boards[0], PaneName.BOARD)
