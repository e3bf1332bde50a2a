"""Makes a board from a chat's record, dismisses the chat, or resumes it."""

import os

from holdover.app import keys
from holdover.app.base import BaseApp
from holdover.app.state.disk_sync import DiskSync
from holdover.app.state.opened import Opened
from holdover.core import session_lookup
from holdover.core.liveness import SessionState
from holdover.core.place import Place
from holdover.flows import boards
from holdover.problems import Problem


def make_board(app: BaseApp) -> None:
    from holdover.flows.recovery import recover, report

    chat = app.state.require_chat()

    def make(home: Place) -> DiskSync.BoardMade:
        place = session_lookup.place_of_chat(home, chat)
        recovery = recover.examine(place, chat)
        kept = recover.keep(place, recovery, report.written(recovery, full=True))
        return DiskSync.BoardMade(kept.board, f"Made a board, and kept the briefing. {kept.rescued}")

    app.state.say("Reading its record…")
    app.sync.jobs.start("recover", app.state.home, make)


def dismiss(app: BaseApp) -> None:
    state = app.state
    if state.opened.entries:
        raise Problem(f"This session has entries; {state.key_for(keys.DISCARD_REST)} discards them all.")
    chat = state.require_chat()
    if state.staging.verdicts:
        raise Problem(f"Verdicts are staged here; {state.key_for(keys.APPLY)} applies them.")
    boards.dismiss(session_lookup.place_of_chat(state.home, chat), chat)
    state.queue = [key for key in state.queue if key != state.opened.key]
    app.sync.open_neighbour()
    app.changed_undoably("Dismissed.")


def why_not_resume(opened: Opened) -> str:
    """Empty if its chat can be resumed."""
    from holdover.agents.clients import CLIENTS

    chat = opened.chat
    if not chat:
        return "No client has a record of this session."
    if opened.row and opened.row.state == SessionState.LIVE:
        return "That chat is still open, and a second copy would edit the same files."
    if not os.path.isdir(chat.cwd) or chat.session.startswith("-"):
        return f"{chat.cwd or 'Its folder'} is not on this machine."
    client = CLIENTS[chat.agent]
    return (
        ""
        if client.resume_command(chat.session) or []
        else f"A chat from {client.label} cannot be resumed from here."
    )


def resume(app: BaseApp) -> None:
    from holdover.agents.clients import CLIENTS
    from holdover.flows.launch import launch

    state = app.state
    if why_not := why_not_resume(state.opened):
        raise Problem(why_not)
    chat = state.require_chat()
    command = CLIENTS[chat.agent].resume_command(chat.session) or []
    place = session_lookup.place_of_chat(state.home, chat)
    _, left = app.lend_terminal(lambda: launch(place, command, {}, chat.cwd))
    if left and left[0].chat:
        app.sync.open_chat(left[0].chat)
    elif left:
        app.sync.open_path(left[0].path)
    app.changed()
