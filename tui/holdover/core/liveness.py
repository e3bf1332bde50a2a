"""Whether a session is live, ended or died, or cannot be judged."""

from enum import StrEnum
from functools import cached_property

from holdover.agents import clients, machine, process, running
from holdover.store import presence
from holdover.store.board import Board
from holdover.store.board_summary import Run
from holdover.store.store import Store
from holdover.text import times

_INDEX_PATIENCE = 0.1  # seconds; hooks judge sessions too, and must not wait


class SessionState(StrEnum):
    LIVE = "live"
    ENDED = "ended"
    DIED = "died"
    UNKNOWN = "unknown"


class Liveness:
    """Asks the clients once, and then judges any number of sessions."""

    def __init__(self) -> None:
        self.marked = running.sessions()

    def is_open(self, session: str, agent: str, last_active: float) -> bool | None:
        """The client's own word. None if it is in doubt."""
        client = clients.named(agent)
        marked = self.marked.get(session, False)
        if client.holds_open(session) or (client.open_while_hooked and session in self._hooked):
            marked = True
        if marked and times.now() - last_active > client.trusted_while_idle:
            return None
        return marked

    @cached_property
    def _hooked(self) -> set[str]:
        """Sessions whose start hook ran, whose end hook has not, and whose process is still there."""
        everyone = presence.everyone(Store(_INDEX_PATIENCE))
        return {present.session for present in everyone if process.alive(present.process)}

    def was_killed(self, session: str) -> bool:
        """Its client still marks it as open, though its process is gone."""
        return self.marked.get(session) is False

    def of(self, board: Board) -> SessionState:
        return self.of_run(board.run)

    def of_run(self, run: Run) -> SessionState:
        if run.is_over:
            return SessionState.ENDED
        is_open = self.is_open(run.session, run.agent, run.active)
        if is_open:
            return SessionState.LIVE
        fingerprint = run.process
        if not fingerprint and self.was_killed(run.session):
            return SessionState.DIED
        if not fingerprint:
            return SessionState.UNKNOWN
        alive = process.alive(fingerprint)
        if alive is None and run.died == fingerprint and machine.is_own(fingerprint.partition("/")[0]):
            return SessionState.DIED  # A hook saw that from outside this sandbox.
        if alive is None or is_open is None:
            return SessionState.UNKNOWN
        if alive:
            return _while_its_process_runs(run)
        if clients.named(run.agent).reports_end:
            return SessionState.DIED
        return SessionState.ENDED


def _while_its_process_runs(run: Run) -> SessionState:
    """For a session that its client has not marked as open."""
    client = clients.named(run.agent)
    if client.shares_process:
        return SessionState.ENDED if client.lists_open_sessions() else SessionState.UNKNOWN
    # The process may have gone on to another session, as it does after /clear.
    moved_on = any(run.process.startswith(other) for other in client.sessions_by_process())
    return SessionState.ENDED if moved_on else SessionState.LIVE
