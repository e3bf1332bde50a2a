"""Reads a chat's record, and gives its proposals. Nothing here writes to a board."""

from collections.abc import Sequence
from typing import NamedTuple

from holdover.agents.record import Record
from holdover.core import chats
from holdover.core import session as sessions
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.flows.proposals import repeated
from holdover.flows.proposals.known import Known
from holdover.flows.proposals.memories import from_memories
from holdover.problems import Problem, explain
from holdover.text.display import count
from holdover.text.proposals import proposer
from holdover.text.proposals.gist import Gist
from holdover.text.proposals.proposal import Proposal
from holdover.text.turns import Turn

SWEPT = "The chat's record is gone: its client has swept it, or never wrote one."


class Offer(NamedTuple):
    proposals: list[Proposal]
    turns: Sequence[Turn]  # the whole chat, unmasked
    notice: str = ""  # one line, if the record is gone or could not all be read


def from_turns(
    place: Place, session: str, turns: Sequence[Turn], *, again: bool = False, earlier: Sequence[Gist] = ()
) -> list[Proposal]:
    """With `again`, those that were passed over are offered too."""
    board = sessions.board_of(place, session)
    passed_over = board.header.passed_over if board and not again else ""
    return proposer.propose(
        turns,
        place.style(place.readable_handoff()),
        since=int(passed_over) if passed_over.isdecimal() else 0,
        earlier=earlier,
        is_known=Known.in_project(place, board).holds,
    )


def record_of(chat: Chat) -> Record:
    """With its turns. Raises a Problem that says in one line why there is none."""
    try:
        return chats.conversation(chat)
    except FileNotFoundError:
        raise Problem(SWEPT) from None
    except (OSError, Problem) as error:
        raise Problem(f"The chat's record could not be read: {explain(error)}") from None


def damage(record: Record) -> str:
    """One line if some of the record could not be read, and otherwise nothing."""
    notices = list(record.gaps)
    if record.damaged:
        notices.append(f"The chat's record is damaged: {count(record.damaged, 'line')} could not be read.")
    return " ".join(notices)


def offer(place: Place, chat: Chat | None, *, again: bool = False) -> Offer:
    """`place` is the chat's own project. A record that is gone or damaged raises nothing."""
    if chat is None:
        return Offer([], [], SWEPT)
    try:
        record = record_of(chat)
    except Problem as problem:
        return Offer([], [], str(problem))
    if record.memories or record.custom_instructions:
        return Offer(from_memories(place, record, again=again), record.turns)
    earlier = repeated.said_earlier(place, chat)
    proposals = (
        []
        if record.subagent_of
        else from_turns(place, chat.session, record.turns, again=again, earlier=earlier)
    )
    return Offer(proposals, record.turns, damage(record))


def newest_chat(place: Place) -> Chat:
    for chat in repeated.chats_of(place):
        return chat
    raise Problem(f"{place.project.name} has no chat record; `holdover list --all` shows the others")


def typed_rules(place: Place, session: str, in_force: list[str]) -> list[proposer.TypedRule]:
    """What the person ruled in one chat, for that chat alone. Passing a rule over does not take it back."""
    chat = chats.of_session(session)
    try:
        turns = chats.conversation(chat).turns if chat else []
    except (OSError, Problem):
        return []  # The rest of the brief matters more, and `propose` names the cause.
    board = sessions.board_of(place, session)
    return proposer.typed_rules(turns, Known(in_force, [board] if board else []).holds)
