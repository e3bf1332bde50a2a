"""Releases a save, hands it to another session, or retires it."""

from collections.abc import Callable
from functools import partial

from holdover.app.base import BaseApp
from holdover.app.dialogs.menu import Choice, offer
from holdover.core import session as sessions
from holdover.core.liveness import SessionState
from holdover.core.session import Session
from holdover.flows import boards
from holdover.problems import Problem
from holdover.text.display import clip

_MOST_RECEIVERS = 5


def offer_choices(app: BaseApp) -> None:
    from holdover.flows.saves import load

    place, board = app.state.place, app.state.require_board()
    if not board.is_save:
        raise Problem("This board was never saved, so there is no claim on it.")
    choices = []

    def add(letter: str, label: str, change: Callable[[], object], message: str) -> None:
        def run() -> None:
            change()
            app.changed(message)

        choices.append(Choice(letter, label, run))

    hand_over = partial(load.hand_over, place, board)
    if board.owner:
        release = partial(boards.release, place, board.path, board.session)
        add("r", "Release it, for any session to load", release, "Released.")
    add("t", "Take it over yourself", partial(hand_over, sessions.manual()), "Taken over.")
    receivers = [
        row
        for row in app.state.listing.rows
        if row.state == SessionState.LIVE and row.session not in (board.session, board.owner)
    ]
    for number, row in enumerate(receivers[:_MOST_RECEIVERS], 1):
        give = partial(hand_over, Session(row.session, row.agent))
        add(str(number), f"Give it to “{clip(row.title, 30)}”", give, "Handed over.")
    add("x", "Retire it: it is stale", partial(boards.retire, place, board), "Retired.")
    offer(
        app, "Claim", f"Held by session {board.owner}." if board.owner else "Nobody holds this save.", choices
    )
