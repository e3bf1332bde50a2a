"""Runs a client in this terminal, and finds what it left to triage."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from holdover.agents.client import Client
from holdover.agents.clients import CLIENTS
from holdover.agents.files import RecordFile
from holdover.core import chats, listing
from holdover.core import session as sessions
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.flows import chat_queue
from holdover.store import assignments, queue_index
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.system import programs, spelling
from holdover.text import times

_BOARDS_CONSIDERED = 50
_SIGNAL_STATUS = 128  # A shell reports death by a signal as this plus the signal's number.


class Left(NamedTuple):
    """A session that has something to triage: notes on its board, or else proposals from its chat."""

    session: str
    path: str  # of its board, or of its record if it has none; this is its row's key in a list
    at: float
    board: Board | None = None
    chat: Chat | None = None


@contextmanager
def _terminal_lent() -> Iterator[None]:
    """Ctrl+C is the client's alone, and a client that crashes leaves the terminal as it found it."""
    # A handler, unlike SIG_IGN, is not inherited.
    before = signal.signal(signal.SIGINT, lambda *_: None)
    modes = None
    if sys.platform != "win32" and sys.stdin.isatty():
        import termios

        modes = termios.tcgetattr(sys.stdin)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
        if modes:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, modes)


def _boards_left(place: Place, client: Client | None, pid: int, started: float) -> list[Left]:
    liveness = Liveness()
    left = []
    for board in place.board_folder.having(Trait.WAITING, _BOARDS_CONSIDERED):
        # The time of an end is stored without its fraction of a second.
        is_recent = max(board.active, times.read(board.header.ended) + 1) >= started
        is_ours = board.header.worktree == place.linked_worktree or f"/{pid}/" in board.header.process
        is_over = _lingers(client, board.agent) or liveness.of(board) != SessionState.LIVE
        if is_recent and is_ours and is_over:
            left.append(Left(board.session, board.path, board.active, board=board))
    return left


def _lingers(client: Client | None, agent: str) -> bool:
    """A client that reports no end still looks live for a while after it has been left."""
    return client is not None and not client.reports_end and agent == client.name


def _ended_chats(place: Place, client: Client | None, records: list[RecordFile]) -> list[Chat]:
    lister = listing.Lister()
    return [
        chat
        for chat in Catalogue(place.store).of_files(records)
        if _lingers(client, chat.agent) or lister.chat_state(chat) != SessionState.LIVE
    ]


def _assign_unseen(place: Place, new_chats: list[Chat], folder: str) -> None:
    """For a client with no hooks. Of several new chats, one may be another terminal's, so none is moved."""
    here = [chat for chat in new_chats if not chat.project and chat.cwd == folder]
    if len(here) == 1:
        assignments.assign(here[0].session, place.project, folder)


def _chats_left(place: Place, ended: list[Chat], with_notes: set[str]) -> list[Left]:
    left = []
    for chat in listing.chats_here(place, chats.with_assigned_projects(ended)):
        if chat.session not in with_notes and chat_queue.consider(place, chat):
            board = sessions.board_of(place, chat.session)
            left.append(Left(chat.session, (board or chat).path, chat.last_active, board=board, chat=chat))
    return left


def launch(
    place: Place, command: list[str], environment: dict[str, str], folder: str | None = None
) -> tuple[int, list[Left]]:
    """The client's exit status, and the sessions that it left with notes or proposals, oldest first."""
    started, environment = times.now(), os.environ | environment
    queue_index.start_watching(place.store)
    records_before, assigned_before = set(chats.record_files(imported=False)), assignments.every()
    working_folder = spelling.real(folder or os.curdir)
    with _terminal_lent():
        child = programs.start(command, env=environment, cwd=folder)
        status = child.wait()
    place.store.look_again()

    client = CLIENTS.get(programs.bare_name(command[0]))
    changed = [record for record in chats.record_files(imported=False) if record not in records_before]
    ended = _ended_chats(place, client, changed)
    if environment.get("HOLDOVER_PROJECT") and assignments.every() == assigned_before:
        paths_before = {record.path for record in records_before}
        _assign_unseen(place, [chat for chat in ended if chat.path not in paths_before], working_folder)
    left = _boards_left(place, client, child.pid, started)
    left += _chats_left(place, ended, with_notes={session.session for session in left})
    return (status if status >= 0 else _SIGNAL_STATUS - status), sorted(left, key=lambda session: session.at)
