"""Puts a chat that ended with no notes in the triage queue, if it has proposals.

A chat is examined when a hook or `launch` sees it end, when it is pasted, or else by the first list after
it. Imported chats, scripted runs and chats from before holdover was connected never queue.
"""

import os
from contextlib import closing
from typing import TYPE_CHECKING

from holdover.agents import clients
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store import paths, queue_index
from holdover.store.board_summary import BoardSummary
from holdover.store.queue_index import Examined, QueueIndex

if TYPE_CHECKING:  # The start hook asks for the count, and must not pay for importing these.
    from holdover.core.chats import Chat
    from holdover.core.listing import Row

_LARGEST_IN_A_HOOK = 20_000_000  # bytes of record; a larger one is left to the next list


def _chat_signature(chat: "Chat", board: BoardSummary | None) -> str:
    return f"{chat.last_active} {board.checksum if board else ''}"


def _examined(place: Place, chat: "Chat") -> Examined:
    from holdover.core import chats
    from holdover.flows.proposals import offering

    proposals = 0
    try:
        record = chats.conversation(chat)
    except (OSError, Problem):
        pass  # The list says that it cannot be read.
    else:
        if not record.scripted and not record.subagent_of:
            proposals = len(offering.from_turns(place, chat.session, record.turns))
    board = sessions.board_of(place, chat.session)
    return Examined(
        session=chat.session,
        project=place.project.key,
        path=chat.path,
        chat_signature=_chat_signature(chat, board.summary if board else None),
        handoff_signature=paths.checksum(place.readable_handoff().text),
        proposals=proposals,
    )


def consider(place: Place, chat: "Chat") -> int:
    """For a chat that has just ended. Returns how many proposals it has."""
    examined = _examined(place, chat)
    with closing(QueueIndex(place.store)) as index:
        index.keep([examined])
    return examined.proposals


def consider_in_a_hook(place: Place, session: str) -> None:
    from holdover.core import chats

    records = chats.record_files(session=session, imported=False)
    if not records or any(record.size > _LARGEST_IN_A_HOOK for record in records):
        return
    if chat := chats.of_session(session):
        consider(place, chat)


def count_waiting(place: Place, besides: set[str]) -> int:
    """From the index alone. Taking a proposal and passing over both give a chat a board."""
    with closing(QueueIndex(place.store)) as index:
        queued = [chat for chat in index.with_proposals(place.project.key) if chat.session not in besides]
    # A path with # names a chat inside a database, which its client does not sweep.
    not_swept = [chat for chat in queued if "#" in chat.path or os.path.exists(chat.path)]
    return sum(not sessions.board_of(place, chat.session) for chat in not_swept)


def _is_current(known: Examined, place: Place, chat: "Chat", board: BoardSummary | None) -> bool:
    if (known.project, known.chat_signature) != (place.project.key, _chat_signature(chat, board)):
        return False
    # A fold can only take proposals away.
    return not known.proposals or known.handoff_signature == paths.checksum(place.readable_handoff().text)


def _may_queue(chat: "Chat", watching_since: float) -> bool:
    if clients.named(chat.agent).command:
        return chat.last_active >= watching_since
    from holdover.agents.browser.library import PASTE_PREFIX

    return chat.session.startswith(PASTE_PREFIX)


def with_queued_chats(home: Place, rows: "list[Row]") -> "list[Row]":
    """The rows in order, with each chat that has proposals and no notes moved to the triage group."""
    from holdover.core import listing, session_lookup
    from holdover.core.liveness import SessionState

    since = queue_index.watching_since(home.store)
    with closing(QueueIndex(home.store)) as index:
        known = index.every()
        queued = set()
        for row in rows:
            chat = row.chat
            if not chat or row.group != listing.Group.NO_BOARD or row.state == SessionState.UNKNOWN:
                continue
            examined = known.get(chat.session)
            if not examined and not _may_queue(chat, since):
                continue
            if (
                examined
                and not examined.proposals
                and examined.chat_signature == _chat_signature(chat, row.board)
            ):
                continue  # The usual case, which needs no project looked up.
            place = session_lookup.place_of_chat(home, chat)
            if not examined or not _is_current(examined, place, chat, row.board):
                examined = _examined(place, chat)
                index.keep([examined])
            if examined.proposals:
                queued.add(row.key)
    if not queued:
        return rows
    moved = [row._replace(group=listing.Group.TRIAGE) if row.key in queued else row for row in rows]
    return sorted(moved, key=listing.order)
