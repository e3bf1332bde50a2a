"""Takes over a chat from its record: what it said, checked against the disk."""

import os
from typing import NamedTuple

from holdover.agents import process
from holdover.agents.clients import CLIENTS
from holdover.agents.record import IN_TOOL, WAITING, Record
from holdover.core import chats
from holdover.core import session as sessions
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.problems import NeedsChoice, Problem
from holdover.store import git, paths, presence, projects
from holdover.store.draft import Draft
from holdover.text import times
from holdover.text.display import ago, clip

_RECENT = 15 * 60
_FILES_ON_BOARD = 5


class Recovery(NamedTuple):
    chat: Chat
    record: Record
    live: bool | None
    files: dict[str, str]  # state by path
    worktree: str
    uncommitted: int | None
    killed: bool  # its process is gone, and never said goodbye

    @property
    def ended(self) -> str:
        if self.live:
            return "it has not: the chat is still open"
        ending = self.chat.ending or "nothing was asked"
        if self.chat.cut_short or self.killed:
            return f"it died; {ending}"
        return f"it was closed; {ending}" if self.record.ending in (WAITING, IN_TOOL) else ending


class Kept(NamedTuple):
    board: str
    briefing: str
    rescued: str


def _is_live(place: Place, liveness: Liveness, chat: Chat, record: Record) -> bool | None:
    if chat.session in liveness.marked:
        return liveness.is_open(chat.session, chat.agent, chat.last_active)
    client = CLIENTS[chat.agent]
    keeps_a_list = client.open_list and os.path.isdir(os.path.join(client.folder(), client.open_list))
    if keeps_a_list or record.closed or times.now() - chat.last_active > _RECENT:
        return False
    return next(
        (process.alive(p.process) for p in presence.everyone(place.store) if p.session == chat.session), None
    )


def examine(place: Place, chat: Chat) -> Recovery:
    record = CLIENTS[chat.agent].reader()(chat.agent, chat.path, True).read()
    read = chats.summary(record, chat.modified)
    chat = read._replace(title=read.title if read.renamed else chat.title)
    files = {path: expected.state(path) for path, expected in record.files.items()}
    worktree = projects.root_of(chat.cwd)[1] if os.path.isdir(chat.cwd) else ""
    changed, liveness = git.uncommitted(worktree), Liveness()
    board = sessions.board_of(place, chat.session)
    killed = liveness.marked.get(chat.session) is False or bool(
        board and liveness.of(board) == SessionState.DIED
    )
    return Recovery(
        chat,
        record,
        _is_live(place, liveness, chat, record),
        files,
        worktree,
        None if changed is None else len(changed),
        killed,
    )


def newest(place: Place, caller: str) -> Chat:
    """This worktree's newest chat that is neither live nor recovered."""
    from holdover.core.listing import Lister, chats_here

    (catalogue := Catalogue(place.store)).update()
    everything = [chat for chat in catalogue.listed() if chat.session != caller]
    here, lister = chats_here(place, everything), Lister()
    for chat in here:
        board = sessions.board_of(place, chat.session)
        dealt_with = (
            board
            and max(times.read(board.header.recovered), times.read(board.header.dismissed))
            >= chat.last_active
        )
        if (
            not dealt_with
            and lister.chat_state(chat) != "live"
            and projects.root_of(chat.cwd)[1] == place.worktree
        ):
            return chat
    if not everything:
        raise Problem("no chat records were found; `holdover doctor` shows where it looks")
    choices = [
        f"  {chat.session}  {lister.chat_state(chat)}, "
        f"{ago(times.now() - chat.last_active)}  {clip(chat.title, 50)}  ({paths.short(chat.cwd)})"
        for chat in (here or everything)[:10]
    ]
    raise NeedsChoice(
        "\n".join(["no chat of this folder is waiting to be recovered; name one of these:", *choices])
    )


def briefing_path(place: Place, session: str) -> str:
    return os.path.join(place.project.folder, "briefings", paths.file_name(session) + ".md")


def _entries(recovery: Recovery) -> list[tuple[str, str]]:
    wrong = [(path, state) for path, state in recovery.files.items() if state != "matches"]
    words = {
        "missing": "is missing",
        "differs": "differs from what the chat wrote",
        "unknown": "could not be checked",
    }
    found = [f"{relative(path, recovery.chat.cwd)} {words[state]}" for path, state in wrong]
    if len(found) > _FILES_ON_BOARD:
        found = [
            f"{len(found)} files do not match what the chat wrote:\n"
            + "\n".join(f"- {text}" for text in found)
        ]
    entries = [("unverified", text) for text in found]
    if last := recovery.record.last_instruction():
        entries.append(
            ("next", last.text if len(last.text) < 4000 else last.text[:4000] + " … (whole in the briefing)")
        )
    return entries


def relative(path: str, folder: str) -> str:
    return path.removeprefix(folder.rstrip("/") + "/") if folder else path


def keep(place: Place, recovery: Recovery, briefing: str) -> Kept:
    """Keeps the briefing, makes a small board and rescues uncommitted work."""
    from holdover.core.rescue import rescue
    from holdover.flows.boards import board_for
    from holdover.store.files import MAX_SIZE
    from holdover.text import matching
    from holdover.text.markdown import edits, header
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

    def build(draft: Draft) -> str:
        draft.write(path, parse(briefing + "\n"))
        board = board_for(place, chat)
        known = {*board.header.settled, *(matching.digest(found.text) for found in board.entries)}
        new = [
            (kind, text)
            for kind, text in _entries(recovery)
            if matching.digest(edits.cleaned(text)) not in known
        ]
        document = edits.appended(board.document, new) if new else board.document
        recovered = times.iso(max(times.now(), chat.last_active + 1))
        draft.write(
            board.path,
            header.with_fields(
                document, recovered=recovered, dismissed=None, title=board.header.title or chat.title
            ),
        )
        draft.summary = chat.session[:17]
        return board.path

    return Kept(place.change("recover", build), path, rescued)
