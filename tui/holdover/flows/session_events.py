"""What happens when a session starts and ends."""

from contextlib import suppress

from holdover.agents import process
from holdover.agents.clients import CLIENTS
from holdover.core import claims
from holdover.core import session as sessions
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows import boards
from holdover.problems import Problem
from holdover.store import presence
from holdover.text import times
from holdover.text.display import count


def end(place: Place, session: str) -> None:
    presence.leave(place.store, session)
    if board := sessions.board_of(place, session):
        boards.mark_ended(place, board)


def start(place: Place, session: Session, cleared: bool) -> list[str]:
    """Notes that the session is here. Returns what the person should know."""
    store, notices = place.store, []
    others = [
        p for p in presence.everyone(store) if p.project == place.project.key and p.session != session.id
    ]
    presence.arrive(store, presence.Present(*session, place.project.key, times.now()))
    with suppress(Problem):  # A busy store must not cost the session its brief.
        if cleared and (
            left := next((p for p in others if p.process and p.process == session.process), None)
        ):
            end(place, left.session)
        board = sessions.board_of(place, session.id)
        if board and (board.header.ended or board.header.process != session.process):
            boards.mark_resumed(place, board, session)

    for other in others:
        if process.alive(other.process) is False:
            presence.leave(store, other.session)
            if other is others[0] and CLIENTS[other.agent].reports_end and _said_anything(place, other):
                notices.append(
                    "The last chat died. /handoff:recover or `holdover recover "
                    f"{other.session[:8]}` takes it over."
                )
    liveness = Liveness()
    recent = list(place.board_folder.having("waiting", 10))
    waiting = place.board_folder.total("waiting") - sum(
        b.session == session.id or liveness.of(b) == SessionState.LIVE for b in recent
    )
    if waiting:
        notices.append(f"{count(waiting, 'board awaits', 'boards await')} triage: run `holdover`.")
    for orphan in claims.orphans(place, session.id, liveness)[:3]:
        notices.append(orphan.notice)
        if not orphan.owner.header.ended and orphan.owner.header.died != orphan.owner.header.process:
            with suppress(Problem):
                boards.mark_died(place, orphan.owner)
    return notices


def _said_anything(place: Place, other: presence.Present) -> bool:
    from holdover.agents.files import records

    return bool(sessions.board_of(place, other.session) or records(place.worktree, other.session[:8]))
