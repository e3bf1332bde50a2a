"""What a dead chat was working under, and how that passes to the session that recovers it."""

from typing import NamedTuple

from holdover.core import chains, claims, rules
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.problems import Problem, explain
from holdover.store.board import Board
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text.handoff import reading
from holdover.text.markdown.document import Document, Entry
from holdover.text.secrets import mask
from holdover.text.sections import Kind, Section


class Inheritance(NamedTuple):
    rules: list[str]
    task: str  # the one that it loaded
    still_open: list[Entry]  # newest first


def _task_of(save: Board, handoff: Document) -> str:
    """With its steps, which are on the save until they are folded."""
    tasks = [entry for entry in save.entries if entry.kind == Kind.NEXT] + reading.items(
        handoff, Section.NEXT
    )
    if not save.goal:
        return ""
    return next((task.text for task in tasks if task.text.startswith(save.goal)), mask(save.goal))


def of_board(place: Place, board: Board | None) -> Inheritance:
    if not board:
        return Inheritance(rules=[], task="", still_open=[])
    place = place.of_board(board)
    handoff = place.readable_handoff()
    links = list(chains.back_from(place, board))
    # A chat that recovered another took over the task which that one had loaded.
    loaded = next(filter(None, (claims.save_behind(place, link) for link in links)), None)
    return Inheritance(
        rules=[rule.text for rule in rules.in_force(place, handoff, board, save=None)],
        task=_task_of(loaded, handoff) if loaded else "",
        still_open=[each.entry for each in chains.still_open(links)],
    )


def pass_on(place: Place, dead_session: str, heir: Session) -> list[str]:
    """Joins the heir to the chain of a chat of its own project. Returns what to tell it.

    A person who reads a briefing at a shell takes nothing over.
    """
    earlier = sessions.board_of(place, dead_session)
    if not earlier or heir.is_manual or heir.id == dead_session:
        return []

    def build(draft: Draft) -> None:
        board = chains.continuing(place, sessions.own_board(place, heir, draft), earlier)
        draft.write(board.path, board.document)

    try:
        place.change(Verb.NONE, build)
    except (Problem, OSError) as error:
        return [f"Its rules will be missing from this session's save: {explain(error)}"]
    return []
