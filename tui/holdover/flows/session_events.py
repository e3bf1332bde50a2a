"""What happens when a session starts and ends."""

from contextlib import suppress
from typing import NamedTuple

from holdover.agents import clients, process
from holdover.core import claims
from holdover.core import session as sessions
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows import boards, chat_queue
from holdover.problems import Problem
from holdover.store import presence, queue_index
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.display import count

_BOARDS_JUDGED = 10  # Only the newest waiting boards can still be live.
_MOST_ORPHANS = 3


class Arrival(NamedTuple):
    notices: list[str]  # what the person should know
    just_died: str  # the session before this one, if it is gone with no goodbye


def end(place: Place, session: str) -> None:
    presence.leave(place.store, session)
    if board := sessions.board_of(place, session):
        boards.mark_ended(place, board)
    else:
        chat_queue.consider_in_a_hook(place, session)


def start(place: Place, session: Session, cleared: bool) -> Arrival:
    """Notes that the session is here."""
    others = [
        other
        for other in presence.everyone(place.store)
        if other.project == place.project.key and other.session != session.id
    ]
    presence.arrive(place.store, presence.Present(*session, project=place.project.key, at=times.now()))
    queue_index.start_watching(place.store)
    if place.linked_worktree:
        from holdover.core.removed_worktrees import Worktrees  # Most sessions start in the main tree.

        Worktrees(place.store).look_at(place.project.root)
    with suppress(Problem):  # A busy store must not cost the session its brief.
        if cleared:
            _end_replaced(place, session, others)
        board = sessions.board_of(place, session.id)
        if board and (board.header.ended or board.header.process != session.process):
            boards.mark_resumed(place, board, session)

    notices = place.notices()
    gone = [other for other in others if process.alive(other.process) is False]
    for other in gone:
        presence.leave(place.store, other.session)
    if gone and not sessions.board_of(place, gone[0].session):
        chat_queue.consider_in_a_hook(place, gone[0].session)  # It had no end hook to do so.
    just_died = ""
    if gone and gone[0] is others[0] and _died(place, gone[0]):
        just_died = gone[0].session
        notices.append(_death_notice(session, gone[0]))
    liveness = Liveness()
    waiting = _boards_to_triage(place, session, liveness)
    in_use = {session.id, *(other.session for other in others if other not in gone)}
    if chats_waiting := chat_queue.count_waiting(place, besides=in_use):
        subject = count(waiting + chats_waiting, "chat awaits", "chats await")
        notices.append(f"{subject} triage: run `holdover`.")
    elif waiting:
        notices.append(f"{count(waiting, 'board awaits', 'boards await')} triage: run `holdover`.")
    for orphan in claims.orphans(place, session.id, liveness)[:_MOST_ORPHANS]:
        notices.append(orphan.notice)
        owner = orphan.owner
        if not owner.header.ended and owner.header.died != owner.header.process:
            with suppress(Problem):
                boards.mark_died(place, owner)
    return Arrival(notices, just_died)


def _end_replaced(place: Place, session: Session, others: list[presence.Present]) -> None:
    """After /clear, the session that this process was in before is over."""
    for other in others:
        if other.process and other.process == session.process:
            end(place, other.session)
            return


def _died(place: Place, gone: presence.Present) -> bool:
    """A chat in which nothing was said is no loss, and some clients leave without a word."""
    from holdover.core.chats import record_files

    if not clients.named(gone.agent).reports_end:
        return False
    return bool(sessions.board_of(place, gone.session) or record_files(place.worktree, gone.session))


def _death_notice(session: Session, dead: presence.Present) -> str:
    command = f"`holdover recover {clients.named(dead.agent).short_id(dead.session)}`"
    skill = clients.named(session.agent).recover_skill
    ways = f"{skill} or {command}" if skill else command
    return f"The last chat died. {ways} takes it over."


def _boards_to_triage(place: Place, session: Session, liveness: Liveness) -> int:
    newest = place.board_folder.summaries(Trait.WAITING, _BOARDS_JUDGED)
    runs = [board.run for board in newest if board.waiting]
    in_use = [run for run in runs if run.session == session.id or liveness.of_run(run) == SessionState.LIVE]
    return place.board_folder.total(Trait.WAITING) - len(in_use)
