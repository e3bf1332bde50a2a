"""Runs a client in this terminal, and finds what it left to triage."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from holdover.agents.clients import CLIENTS
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.text import times

_BOARDS_CONSIDERED = 50
_SIGNAL_STATUS = 128  # A shell reports death by a signal as this plus the signal's number.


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


def launch(
    place: Place, command: list[str], environment: dict[str, str], folder: str | None = None
) -> tuple[int, list[Board]]:
    """The client's exit status, and the boards that it left waiting, oldest first."""
    started = times.now()
    with _terminal_lent():
        child = subprocess.Popen(command, env=os.environ | environment, cwd=folder)
        status = child.wait()
    place.store.look_again()
    liveness, client = Liveness(), CLIENTS.get(os.path.basename(command[0]))
    left: list[Board] = []
    for board in place.board_folder.having(Trait.WAITING, _BOARDS_CONSIDERED):
        # The time of an end is stored without its fraction of a second.
        recent = max(board.active, times.read(board.header.ended) + 1) >= started
        ours = board.header.worktree == place.linked_worktree or f"/{child.pid}/" in board.header.process
        # A client that reports no end still looks live for a while after it has been left.
        lingers = client is not None and not client.reports_end and board.agent == client.name
        if recent and ours and (lingers or liveness.of(board) != SessionState.LIVE):
            left.insert(0, board)
    return (status if status >= 0 else _SIGNAL_STATUS - status), left
