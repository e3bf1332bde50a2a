"""Where the last session left off, and what has happened around it."""

import os
from typing import NamedTuple

from holdover.agents import clients
from holdover.agents.files import RecordFile
from holdover.core import fates
from holdover.core import session as sessions
from holdover.core.liveness import SessionState
from holdover.flows.brief.context import Context
from holdover.flows.brief.layout import Line
from holdover.store import assignments
from holdover.store.board import Board
from holdover.store.projects import DEFAULT_CHAT
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.display import ago, count
from holdover.text.matching import digest
from holdover.text.sections import Kind, Style

_LAST_ENTRIES = 2
_BOARDS_LOOKED_AT = 30
_RUNNING_LOOKED_AT = 10
_RECORDS_LOOKED_AT = 5
_MOST_NAMED = 2


class LeftOff(NamedTuple):
    label: str
    lines: list[Line]
    remarks: list[str]


class _Silent(NamedTuple):
    """A chat that left no notes."""

    short_id: str
    at: float
    died: bool


def entry_line(kind: str, text: str, style: Style, before: str = "") -> Line:
    """An entry as history. An old task must not read as the next one."""
    if style == Style.WORK and kind == Kind.NEXT:
        return Line(text, before + "earlier plan: ")
    if kind == Kind.RESOLVED or (kind and style == Style.WORK):
        return Line(text, f"{before}{kind}: ")
    return Line(text, before)


def whence(context: Context, board: Board) -> str:
    """For the front of another worktree's entry, which need not be true of this branch."""
    elsewhere = context.place.whence(board)
    return f"({elsewhere}) " if elsewhere else ""


def _live_sessions(context: Context) -> set[str]:
    running = context.place.board_folder.having(Trait.RUNNING, _RUNNING_LOOKED_AT)
    return {board.session for board in running if context.liveness.of(board) == SessionState.LIVE}


def _previous(context: Context, live: set[str]) -> Board | None:
    """The last session that is over, this worktree's first. Adds the live ones that it meets to `live`."""
    elsewhere = None
    for board in context.place.board_folder.having(Trait.BOARD, _BOARDS_LOOKED_AT):
        if board.session in live or context.liveness.of(board) == SessionState.LIVE:
            live.add(board.session)
        elif board.session != context.session:
            if board.header.worktree == context.place.linked_worktree:
                return board
            elsewhere = elsewhere or board
    return elsewhere


def _last_entries(context: Context, board: Board) -> list[Line]:
    entries = fates.not_discarded(context.place, board, context.handoff)
    spoken = [entry for entry in entries if entry.kind != Kind.RULE]  # The rules have a part of their own.
    if lifted := board.header.lifted:  # These stand last on the board, whenever they were said.
        spoken = [entry for entry in spoken if digest(entry.text) not in lifted] or spoken
    before = whence(context, board)
    return [entry_line(entry.kind, entry.text, context.style, before) for entry in spoken[-_LAST_ENTRIES:]]


def _records_here(context: Context) -> list[RecordFile]:
    """Those begun in the project's folder, and the last few that named it. Never an imported chat."""
    from holdover.core.chats import record_files

    place = context.place
    named = [
        session
        for session, project in assignments.every().items()
        if project == place.project.name and session != context.session
    ]
    records = [
        file for session in named[-_MOST_NAMED:] for file in record_files(session=session, imported=False)
    ]
    if place.project.root or place.project.key == DEFAULT_CHAT:
        records += record_files(near=place.worktree, imported=False)
    return list(dict.fromkeys(records))


def _silent_chats(context: Context, since: float) -> list[_Silent]:
    """This project's later chats that have a record and no board, newest first."""
    place = context.place
    later = [
        file
        for file in _records_here(context)
        if file.modified > since and not (context.session and context.session in os.path.basename(file.path))
    ]
    if not later:
        return []  # The usual case, which needs no record opened.
    from holdover.core import listing
    from holdover.core.catalogue import Catalogue

    later.sort(key=lambda file: -file.modified)
    newest = Catalogue(place.store).of_files(later[:_RECORDS_LOOKED_AT])
    lister = listing.Lister()
    silent = []
    for chat in listing.chats_here(place, newest):
        if chat.last_active <= since or chat.session == context.session:
            continue
        state = lister.chat_state(chat)
        if state != SessionState.LIVE and not sessions.board_of(place, chat.session):
            died = state == SessionState.DIED or chat.session == context.just_died
            silent.append(_Silent(clients.named(chat.agent).short_id(chat.session), chat.last_active, died))
    return silent


def _how_it_ended(context: Context, previous: Board | None) -> str:
    """One line on later chats that left no notes, or else on a previous one that died."""
    noun = context.voice.session
    silent = _silent_chats(context, previous.active if previous else 0)
    if silent:
        last = silent[0]
        chats = count(len(silent), f"later {noun}" if previous else f"earlier {noun}")
        ending = "died" if last.died else "was"
        told = f"{context.voice.silent.format(chats)}; the last one {ending} {ago(times.now() - last.at)}."
        return told + context.hints.pointer(" {} shows what was said.", "recover", last.short_id)
    if not previous or previous.header.recovered:
        return ""
    if previous.session != context.just_died and context.liveness.of(previous) != SessionState.DIED:
        return ""
    short_id = clients.named(previous.agent).short_id(previous.session)
    told = f"The last {noun} died, so its notes may stop early."
    return told + context.hints.pointer(" {} shows what was said.", "recover", short_id)


def _waiting(context: Context, not_these: set[str]) -> str:
    board_folder = context.place.board_folder
    newest = list(board_folder.having(Trait.WAITING, len(not_these) + _MOST_NAMED))
    others = [board for board in newest if board.session not in not_these]
    if not others:
        return ""
    total = board_folder.total(Trait.WAITING) - (len(newest) - len(others))
    ages = ", ".join(ago(times.now() - board.active) for board in others[:_MOST_NAMED])
    if total > _MOST_NAMED:
        ages += ", …"
    told = f"{context.voice.waiting.format(count(total, f'other {context.voice.session}'))} ({ages})."
    short_id = clients.named(others[0].agent).short_id(others[0].session)
    return told + context.hints.pointer(" {} shows the latest of those.", "show", short_id)


def gather(context: Context) -> LeftOff:
    live = _live_sessions(context)
    previous = _previous(context, live)
    not_waiting = {context.session, *live}
    label, lines = "", []
    if previous:
        label = context.voice.left_off.format(ago(times.now() - previous.active))
        lines = _last_entries(context, previous)
        not_waiting.add(previous.session)
    remarks = [_how_it_ended(context, previous), _waiting(context, not_waiting)]
    if others := live - {context.session}:
        remarks.append(context.voice.live.format(count(len(others), f"other {context.voice.session}")))
    return LeftOff(label, lines, [remark for remark in remarks if remark])
