"""Whether a board's session is live, ended or died, or cannot be judged."""

import os
from enum import StrEnum

from holdover.agents import process, running
from holdover.agents.clients import CLAUDE, CLIENTS, CODEX
from holdover.store.board import Board
from holdover.text import times

# Codex's daemon keeps its lock on a chat that the person has left.
_CODEX_IDLE = 30 * 60


class SessionState(StrEnum):
    LIVE = "live"
    ENDED = "ended"
    DIED = "died"
    UNKNOWN = "unknown"


class Liveness:
    def __init__(self) -> None:
        self.marked = running.sessions()

    def is_open(self, session: str, agent: str, last_active: float) -> bool | None:
        marked = self.marked.get(session, False)
        return None if marked and agent == CODEX.name and times.now() - last_active > _CODEX_IDLE else marked

    def of(self, board: Board) -> SessionState:
        if board.header.ended or not board.ours:
            return SessionState.ENDED
        is_open = self.is_open(board.session, board.agent, board.active)
        if is_open:
            return SessionState.LIVE
        if not (seen := board.header.process):
            return SessionState.DIED if self.marked.get(board.session) is False else SessionState.UNKNOWN
        alive = process.alive(seen)
        if alive is None and seen.startswith(process.machine()) and board.header.died == seen:
            return SessionState.DIED  # A hook saw it from outside this sandbox.
        if alive is None or is_open is None:
            return SessionState.UNKNOWN
        if not alive:
            return SessionState.DIED if CLIENTS.get(board.agent, CLAUDE).reports_end else SessionState.ENDED
        # The process may have gone on to another session, as it does after /clear.
        if board.agent == CODEX.name:
            return (
                SessionState.ENDED
                if os.path.isdir(os.path.join(CODEX.folder(), CODEX.open_list))
                else SessionState.UNKNOWN
            )
        moved_on = any(seen.startswith(other) for other in running.claude_registry())
        return SessionState.ENDED if moved_on else SessionState.LIVE
