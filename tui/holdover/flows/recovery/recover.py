"""Takes over a chat from its record: what it said, checked against the disk."""

import os
from typing import NamedTuple

from holdover.agents import process
from holdover.agents.clients import CLIENTS
from holdover.agents.expected import FileState
from holdover.agents.record import Depth, Record
from holdover.core import chats, session_lookup
from holdover.core import session as sessions
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.flows.recovery import changed_files, inheritance
from holdover.problems import NeedsChoice, Problem
from holdover.store import git, paths, presence, projects
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text import times
from holdover.text.display import ago, clip, id_prefix
from holdover.text.sections import Style

_RECENT_SECONDS = 15 * 60
_CHOICES = 10
_TITLE_IN_CHOICE = 50


class Recovery(NamedTuple):
    chat: Chat
    record: Record
    live: bool | None
    files: dict[str, FileState]  # by path
    shell_files: list[str]  # uncommitted, and changed by none of its edits
    worktree: str
    uncommitted: int | None
    killed: bool  # its process is gone, and never said goodbye
    inherited: inheritance.Inheritance
    is_casual: bool  # it belongs to a chat project, where nobody speaks of commits

    @property
    def ended(self) -> str:
        record = self.record
        if self.live:
            return "it has not: the chat is still open"
        if record.unknown_shape or (record.damaged and not self.chat.ending):
            return "unknown: the record could not be read"
        ending = self.chat.ending or "nothing was asked"
        if self.chat.cut_short or self.killed:
            return f"it died; {ending}"
        if record.is_mid_turn:
            return f"it was closed; {ending}"
        return ending


class Kept(NamedTuple):
    board: str
    briefing: str
    rescued: str


def _is_live(place: Place, liveness: Liveness, chat: Chat, record: Record) -> bool | None:
    is_open = liveness.is_open(chat.session, chat.agent, chat.last_active)
    if is_open is not False or chat.session in liveness.marked:
        return is_open
    keeps_a_list = CLIENTS[chat.agent].lists_open_sessions()
    if keeps_a_list or record.closed or times.now() - chat.last_active > _RECENT_SECONDS:
        return False
    for present in presence.everyone(place.store):
        if present.session == chat.session:
            return process.alive(present.process)
    return None


def examine(place: Place, chat: Chat) -> Recovery:
    record = CLIENTS[chat.agent].reader()(chat.agent, chat.path, Depth.WORK).read()
    listed_title = chat.title  # The client may keep it outside the record.
    chat = chats.summary(record, chat.modified, chat.project)
    if not chat.renamed:
        chat = chat._replace(title=listed_title)
    home = session_lookup.place_of_chat(place, chat)
    is_casual = home.style(home.readable_handoff()) == Style.CHAT
    worktree = projects.root_of(chat.cwd).worktree if home.project.root and os.path.isdir(chat.cwd) else ""
    uncommitted, liveness = git.uncommitted(worktree), Liveness()
    board = sessions.board_of(place, chat.session)
    board_died = board is not None and liveness.of(board) == SessionState.DIED
    return Recovery(
        chat=chat,
        record=record,
        live=_is_live(place, liveness, chat, record),
        files=changed_files.by_edits(record),
        shell_files=changed_files.by_the_shell(record, worktree, uncommitted or []),
        worktree=worktree,
        uncommitted=None if uncommitted is None else len(uncommitted),
        killed=board_died or liveness.was_killed(chat.session),
        inherited=inheritance.of_board(place, board),
        is_casual=is_casual,
    )


def _is_dealt_with(place: Place, chat: Chat) -> bool:
    board = sessions.board_of(place, chat.session)
    if board is None:
        return False
    return max(times.read(board.header.recovered), times.read(board.header.dismissed)) >= chat.last_active


def newest(place: Place, caller: str) -> Chat:
    """This worktree's newest chat that is neither live nor recovered."""
    from holdover.core.listing import Lister, chats_here

    catalogue = Catalogue(place.store)
    catalogue.update()
    everything = [chat for chat in catalogue.listed() if chat.session != caller]
    here, lister = chats_here(place, everything), Lister()
    for chat in here:
        if _is_dealt_with(place, chat) or lister.chat_state(chat) == SessionState.LIVE:
            continue
        if chat.project or projects.root_of(chat.cwd).worktree == place.worktree:
            return chat
    if not everything:
        raise Problem("no chat records were found; `holdover doctor` shows where it looks")
    choices = [
        f"  {chat.session}  {lister.chat_state(chat)}, {ago(times.now() - chat.last_active)}"
        f"  {clip(chat.title, _TITLE_IN_CHOICE)}  ({paths.short(chat.cwd)})"
        for chat in (here or everything)[:_CHOICES]
    ]
    raise NeedsChoice(
        "\n".join(["no chat of this folder is waiting to be recovered; name one of these:", *choices])
    )


def briefing_path(place: Place, session: str) -> str:
    return os.path.join(place.project.folder, "briefings", paths.file_name(session) + ".md")


def keep(place: Place, recovery: Recovery, briefing: str) -> Kept:
    """Keeps the briefing, makes a small board and rescues uncommitted work."""
    from holdover.core.rescue import rescue
    from holdover.flows.boards import board_for
    from holdover.flows.recovery import board_entries
    from holdover.store.files import MAX_SIZE
    from holdover.text import matching
    from holdover.text.markdown import edits
    from holdover.text.markdown.document import parse

    chat = recovery.chat
    rescued = ""
    if recovery.worktree and git.main_tree(recovery.worktree):
        try:
            rescued = rescue(place.store, recovery.worktree, chat.session).describe()
        except Problem as problem:
            rescued = f"The uncommitted work could not be rescued: {problem}"
    if len(briefing.encode()) > MAX_SIZE:
        raise Problem(f"{chat.path}: its briefing is past the limit of {MAX_SIZE // 1_000_000} MB")
    path = briefing_path(place, chat.session)
    entries = board_entries.doubtful_files(recovery.files, chat.cwd)
    entries += board_entries.where_left(chat, place.style(place.readable_handoff()))

    def build(draft: Draft) -> str:
        draft.write(path, parse(briefing + "\n"))
        board = board_for(place, chat)
        known = {*board.header.settled, *(matching.digest(entry.text) for entry in board.entries)}
        new = [(kind, text) for kind, text in entries if matching.digest(edits.cleaned(text)) not in known]
        document = edits.appended(board.document, new) if new else board.document
        recovered = times.iso(max(times.now(), chat.last_active + 1))
        draft.write(
            board.path,
            BoardHeader.changed(
                document, recovered=recovered, dismissed=None, title=board.header.title or chat.title
            ),
        )
        draft.summary = id_prefix(chat.session)
        return board.path

    return Kept(place.change(Verb.RECOVER, build), path, rescued)
