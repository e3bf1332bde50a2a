"""Reads a chat's record, and gives its proposals. Nothing here writes to a board."""

from collections.abc import Sequence
from typing import NamedTuple

from holdover.core import chats
from holdover.core import session as sessions
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.flows.proposals import repeated
from holdover.flows.proposals.known import Known
from holdover.flows.proposals.memories import from_memories
from holdover.problems import Problem, explain
from holdover.text import times
from holdover.text.display import count
from holdover.text.proposals import proposer, sentences
from holdover.text.proposals.likeness import Gist
from holdover.text.proposals.proposal import Proposal
from holdover.text.secrets import mask
from holdover.text.sections import Kind
from holdover.text.turns import Turn

SWEPT = "The chat's record is gone, so nothing can be proposed: its client has swept it, or never wrote one."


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


def offer(place: Place, chat: Chat | None, *, again: bool = False) -> Offer:
    """`place` is the chat's own project. A record that is gone or damaged raises nothing."""
    if chat is None:
        return Offer([], [], SWEPT)
    try:
        record = chats.conversation(chat)
    except FileNotFoundError:
        return Offer([], [], SWEPT)
    except (OSError, Problem) as error:
        return Offer([], [], f"The chat's record could not be read: {explain(error)}")
    if record.memories or record.custom_instructions:
        return Offer(from_memories(place, record), record.turns)
    notices = list(record.gaps)
    if record.damaged:
        notices.append(f"The chat's record is damaged: {count(record.damaged, 'line')} could not be read.")
    earlier = repeated.said_earlier(place, chat)
    proposals = (
        []
        if record.helper_of
        else from_turns(place, chat.session, record.turns, again=again, earlier=earlier)
    )
    return Offer(proposals, record.turns, " ".join(notices))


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


def liftable(turns: Sequence[Turn], position: int) -> list[Proposal]:
    """Every sentence of one turn, the person's or the model's, masked and ready to be taken."""
    turn = turns[position]
    return [
        Proposal(text=sentence, kind=Kind.NONE, at=times.read(turn.at), why="you picked it", turn=position)
        for sentence in sentences.split(mask(turn.text))
    ]
