"""Takes in what was copied from a chat in a browser. Notes go on a board; a conversation becomes a chat."""

import hashlib
import os
from typing import NamedTuple

from holdover.agents.browser import library
from holdover.core import chats
from holdover.core import session as sessions
from holdover.core.chats import Chat
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows import chat_queue, note
from holdover.problems import Problem
from holdover.store.board import MANUAL, Board
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.pastes import conversation, reply
from holdover.text.secrets import mask
from holdover.text.sections import Kind

_ID_BYTES = 4


class Pasted(NamedTuple):
    session: str
    path: str = ""  # of the board that took the notes
    entries: int = 0
    left_out: tuple[str, ...] = ()  # the chatbot's greeting and sign-off
    chat: Chat | None = None  # if it was a conversation, which makes no entry
    proposals: int = 0


def _as_chat(place: Place, turns: list[conversation.Said]) -> Pasted:
    from holdover.agents.browser.conversation import Conversation, Message, in_utc

    messages = [Message(turn.speaker, mask(turn.text)) for turn in turns]
    # Named by its words, so that a conversation that is pasted twice is one chat.
    words = "\n".join([place.project.key, *(message.text for message in messages)])
    session = library.PASTE_PREFIX + hashlib.blake2b(words.encode(), digest_size=_ID_BYTES).hexdigest()
    pasted = Conversation(session, updated=in_utc(times.now()), messages=messages)
    place.register()
    with library.opened(place.store.local(library.FILE_NAME), for_writing=True) as database:
        library.put(database, session, place.project.name, pasted.updated, pasted.stored())
    chat = chats.of_session(session)
    if not chat:
        raise Problem("the pasted conversation was stored, but cannot be read back")
    return Pasted(session, chat=chat, proposals=chat_queue.consider(place, chat))


def paste(
    place: Place, text: str, session: Session | None = None, *, kind: str = "", path: str = ""
) -> Pasted:
    """A paste is a session of its own, unless its notes are for `session` or the board at `path`."""
    if turns := conversation.turns_in(note.as_text(text)):
        return _as_chat(place, turns)
    parts = reply.taken_apart(text)
    # The asides go first, because a board's last entries are given as where we left off.
    notes = [*((Kind.NONE, aside) for aside in parts.asides), *note.pasted(parts.notes)]
    if not session:
        session = Session(f"{sessions.manual().id}-{os.urandom(_ID_BYTES).hex()}")
    written = note.add(place, session, [(kind or own_kind, words) for own_kind, words in notes], path)
    return Pasted(session.id, written, entries=len(notes), left_out=tuple(map(mask, parts.left_out)))


def one_day_by_hand(place: Place) -> list[Board]:
    """The waiting boards, oldest first, if they are all one day's notes and pastes; otherwise none."""
    liveness = Liveness()
    boards = place.board_folder.having(Trait.WAITING, oldest_first=True)
    waiting = [board for board in boards if liveness.of(board) != SessionState.LIVE]
    if not waiting:
        return []
    that_day = f"{MANUAL}-{times.day(waiting[0].active)}"
    return waiting if all(board.session.startswith(that_day) for board in waiting) else []
