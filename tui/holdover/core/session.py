"""Which session is calling, and its board."""

import os
from typing import NamedTuple

from holdover.agents import clients, machine, process, running
from holdover.agents.clients import CLIENTS
from holdover.core.place import Place
from holdover.problems import Misuse, Problem
from holdover.store import paths, presence
from holdover.store.board import FORMAT, MANUAL, Board, kept_field
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.store import Store
from holdover.store.traits import Trait
from holdover.system import spelling
from holdover.text import times
from holdover.text.markdown import header, old_stamps
from holdover.text.markdown.document import Document

MAX_ID = 200


class Session(NamedTuple):
    id: str
    agent: str = MANUAL
    process: str = ""  # empty when nothing could show that it is gone
    model: str = ""

    @property
    def is_manual(self) -> bool:
        return self.id == manual().id


def manual() -> Session:
    return Session(f"{MANUAL}-{times.day(times.now())}")


def checked_id(text: str) -> str:
    if not (name := header.one_line(text)) or len(name) > MAX_ID:
        raise Misuse(f"a session id has 1 to {MAX_ID} characters")
    return name


def _in_environment() -> list[Session]:
    """One for each client that has left a session's id in our environment."""
    ids = {name: os.environ.get(client.session_variable) for name, client in CLIENTS.items()}
    return [Session(session, agent) for agent, session in ids.items() if session]


def _by_process(present: list[presence.Present]) -> dict[str, Session]:
    """The session that each running client is in, by its process id."""
    sessions = {
        hooked.process: Session(hooked.session, hooked.agent)
        for hooked in reversed(present)
        if not clients.named(hooked.agent).shares_process
    }
    for client in CLIENTS.values():
        for fingerprint, session in client.sessions_by_process().items():
            sessions[fingerprint] = Session(session, client.name)
    return {running.pid_in(seen): session for seen, session in sessions.items() if process.alive(seen)}


def _nearest(present: list[presence.Present], inherited: list[Session]) -> Session | None:
    """The innermost client above this process. Outer ones' variables are inherited, and may be stale."""
    by_pid = _by_process(present)
    for pid, name in process.ancestors():
        if str(pid) in by_pid:
            return by_pid[str(pid)]
        for session in inherited:
            client = CLIENTS[session.agent]
            if name.removesuffix(".exe") == client.command or str(pid) == os.environ.get(client.pid_variable):
                return session
    return None


def _as_hooked(session: Session, present: list[presence.Present]) -> Session:
    """The session with its process and model, from its start hook if that ran."""
    hooked = next((hooked for hooked in present if hooked.session == session.id), None)
    if hooked and process.alive(hooked.process) is not False:
        return Session(hooked.session, hooked.agent, hooked.process, hooked.model)
    fingerprint = running.client_process(clients.named(session.agent))
    return Session(checked_id(session.id), session.agent, fingerprint)


def identify(store: Store, named: str = "", long_lived: bool = False) -> Session:
    """`long_lived` is for a server, whose environment dates from the session that started it."""
    inherited = _in_environment()
    if named:
        session = next((session for session in inherited if session.id == named), Session(named))
        return _as_hooked(session, presence.everyone(store))

    inside = {session.agent for session in inherited}
    inside |= {name for name, client in CLIENTS.items() if os.environ.get(client.inside_variable)}
    if not inside and not long_lived:
        return manual()
    present = presence.everyone(store)
    is_plain = len(inside) == len(inherited) == 1 and not long_lived
    nearest = None if is_plain else _nearest(present, inherited)
    if nearest:
        return _as_hooked(nearest, present)
    if not inherited:
        return manual()
    # A sandbox hides the processes above. The inner client is the one that started later.
    started = {hooked.session: hooked.at for hooked in present}
    return _as_hooked(max(inherited, key=lambda session: started.get(session.id, 0)), present)


def of_mcp_call(store: Store, meta: dict[str, object]) -> Session:
    """The session that made an MCP call with this `_meta`."""
    for client in CLIENTS.values():
        if meta.get(client.mcp_session_key):
            return Session(checked_id(str(meta[client.mcp_session_key])), client.name)
    return identify(store, long_lived=True)


def board_of(place: Place, session: str) -> Board | None:
    return place.board_folder.first(Trait.SESSION.of(session))


def _file_ending(session: Session) -> str:
    if session.is_manual:  # Every machine has one each day, and a synced store must keep them apart.
        return f"-{machine.own_id()}-{MANUAL}.md"
    return f"-{paths.file_name(session.id)}.md"


def new_board(place: Place, session: Session, started: float) -> Board:
    path = os.path.join(place.project.folder, times.day(started) + _file_ending(session))
    if spelling.as_listed(*os.path.split(path)) != path:  # This disk takes `Monday` for `monday`.
        path = path.replace(_file_ending(session), f"-{paths.checksum(session.id)}{_file_ending(session)}")
    document = BoardHeader.changed(
        Document(),
        holdover=FORMAT,
        stamps=old_stamps.BRACKETED,
        session=session.id,
        agent=session.agent,
        project=place.project.root or place.project.name,
        started=times.iso(started),
        previous_session="",
        next_session="",
        updated=times.iso(started, precise=True),
        worktree=place.linked_worktree or None,
        model=session.model or None,
        machine=machine.own_id() if session.is_manual else None,
    )
    return Board(path, document, started)


def own_board(place: Place, session: Session, draft: Draft) -> Board:
    """The session's board as it is about to be written to: begun if need be, and marked as active now."""
    now = times.now()
    if not (board := board_of(place, session.id)):
        for fault in place.board_folder.faults():
            if not session.is_manual and f"{_file_ending(session)}: " in fault:
                raise Problem(fault)  # Its board is there and cannot be read; a second would split its notes.
        board = new_board(place, session, now)
    board = draft.current(board)
    changes: dict[str, str | None] = {"ended": None, "ended_on": None, "dismissed": None}
    if board.header.updated or not board.header.started.startswith(times.day(now)):
        changes["updated"] = times.iso(now, precise=True)
    if session.process:
        changes["process"] = session.process
    if board.header.triaged and "kept" not in board.document.fields:
        changes["kept"] = kept_field(board.kept)
    return board.with_header(**changes)
