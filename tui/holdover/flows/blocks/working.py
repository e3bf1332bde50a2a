"""Takes, releases and signs off blocks: one block to a session."""

from holdover.core import claims
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.blocks import stamping
from holdover.flows.blocks.plan import Planned, content_name, held_by, named, plan, require_order
from holdover.problems import NeedsChoice, Problem
from holdover.store import git
from holdover.store.block_state import BlockStatus
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text import times
from holdover.text.blocks.gates import Point
from holdover.text.display import id_prefix
from holdover.text.matching import digest

STOP = "Stop here. Tell the person, and wait for a fresh chat. Do not start another block in this session."


def _choose(place: Place, session: Session, name: str, over: bool) -> Planned:
    everything = plan(place)
    if not everything:
        raise Problem(f"{place.plan_path}: there are no blocks; `holdover block add` starts the plan")
    for planned in everything:
        if planned.record.header.worked_by == session.id:
            raise NeedsChoice(f"this session has worked its one block, “{planned.block.title}”. {STOP}")
    wanted = [named(place, name)] if name else everything
    require_order(place, wanted)
    for planned in wanted:
        if planned.is_ready or (over and planned.state == BlockStatus.HELD):
            return planned
    standings = (f"“{planned.block.title}” is {planned.standing()}" for planned in wanted)
    raise NeedsChoice(f"no block is open: {'; '.join(standings)}")


def take(place: Place, session: Session, name: str = "", over: bool = False) -> Planned:
    _, commit = git.position(place.worktree)

    def build(draft: Draft) -> str:
        if own := held_by(place, session):
            return own.block.title
        chosen = _choose(place, session, name, over)
        title = chosen.block.title
        state = chosen.record.changed(
            block=title, block_state=BlockStatus.OPEN, commit=commit, plan=content_name(chosen.block)
        )
        draft.write(state.path, state.document)
        claims.take(draft, state.path, session.id, over=over)
        board = sessions.own_board(place, session, draft)
        draft.write(board.path, BoardHeader.changed(board.document, block=title))
        draft.summary = f"“{title}” by {id_prefix(session.id)}"
        return title

    return named(place, place.change(Verb.BLOCK, build))


def release(place: Place, session: Session, shown: Planned) -> None:
    """Opens a block again, in the store and in the plan."""

    def build(draft: Draft) -> None:
        planned = named(place, shown.block.title)
        is_own = planned.state == BlockStatus.HELD and planned.owner == session.id
        if not session.is_manual and not is_own:
            raise NeedsChoice(
                f"“{planned.block.title}” is {planned.standing()}; only a person can release it now"
            )
        if planned.record.document.text:
            draft.write(planned.record.path, planned.record.reopened().document)
        stamping.write(place, draft, planned.block.title, None)
        draft.summary = f"“{planned.block.title}”"

    place.change(Verb.RELEASE, build)


def _where_checked(place: Place, planned: Planned) -> Place:
    """A person in the main work tree may sign off a worktree's block, whose own plan must then say so."""
    worker = sessions.board_of(place, planned.record.header.worked_by)
    if not worker or not planned.is_on_another_branch:
        return place
    there = place.of_board(worker)
    has_it = any(other.block.title == planned.block.title and other.block.stamp for other in plan(there))
    return there if has_it else place


def tick(place: Place, session: Session, shown: Planned, sign_offs: list[Point]) -> None:
    """Records a person's sign-offs. The last one finishes a block whose checks have passed."""
    if not session.is_manual:
        raise NeedsChoice("only a person signs off: in the workspace, or from a terminal of their own")
    if not sign_offs:
        raise Problem(f"“{shown.block.title}” has nothing left to sign off")
    home = _where_checked(place, shown)

    def build(draft: Draft) -> None:
        planned = named(home, shown.block.title)
        title, checked = planned.block.title, planned.block.stamp
        ticked = [*planned.record.header.ticked, *(digest(point.text) for point in sign_offs)]
        state = planned.record.changed(block=title, ticked=" ".join(ticked))
        if checked and not planned._replace(record=state).unticked():
            finished = checked._replace(is_finished=True, day=times.day(times.now()))
            stamping.record(home, draft, state, finished)
        else:
            draft.write(state.path, state.document)
        draft.summary = f"“{title}”"

    place.change(Verb.TICK, build)
