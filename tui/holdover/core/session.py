"""Which session is calling, and its board."""

import os
from typing import NamedTuple

from holdover.agents import process, running
from holdover.agents.clients import CLAUDE, CLIENTS, CODEX
from holdover.core.place import Place
from holdover.problems import Misuse, Problem
from holdover.store import paths, presence
from holdover.store.board import FORMAT, MANUAL, Board, kept_field
from holdover.store.draft import Draft
from holdover.store.store import Store
from holdover.text import times
from holdover.text.markdown import header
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


def _nearest(present: list[presence.Present], ids: dict[str, str]) -> tuple[str, str] | None:
    """The innermost client above this process. Outer ones' variables are inherited, and may be stale."""
    by_pid = {p.process: (p.agent, p.session) for p in reversed(present) if p.agent != CODEX.name}
    by_pid |= {seen: (CLAUDE.name, session) for seen, session in running.claude_registry().items()}
    by_pid = {seen.split("/")[2]: found for seen, found in by_pid.items() if process.alive(seen)}
    for pid, name in process.ancestors():
        if str(pid) in by_pid:
            return by_pid[str(pid)]
        for agent, session in ids.items():
            if name == agent or (agent == CLAUDE.name and str(pid) == os.environ.get("CLAUDE_PID")):
                return agent, session
    return None


def identify(store: Store, named: str = "", long_lived: bool = False) -> Session:
    """`long_lived` is for a server, whose environment dates from the session that started it."""
    clients = CLIENTS.values()
    ids = {c.name: os.environ[c.session_variable] for c in clients if os.environ.get(c.session_variable)}
    inside = [c for c in clients if c.name in ids or os.environ.get(c.inside_variable)]
    present = presence.everyone(store) if named or inside or long_lived else []
    found = None
    if named:
        found = next(((agent, named) for agent in ids if ids[agent] == named), None)
    elif long_lived or len(inside) > 1 or len(inside) > len(ids):
        found = _nearest(present, ids)
    if ids and not named and not found:
        # A sandbox hides the processes above. The inner client is the one that started later.
        started = {p.session: p.at for p in present}
        found = max(ids.items(), key=lambda item: started.get(item[1], 0))
    if not found and not named:
        return manual()
    agent, name = found or (MANUAL, named)
    hooked = next((p for p in present if p.session == name), None)
    if hooked and process.alive(hooked.process) is not False:
        return Session(hooked.session, hooked.agent, hooked.process, hooked.model)
    return Session(checked_id(name), agent, running.client_process(CLIENTS[agent]) if found else "")


def board_of(place: Place, session: str) -> Board | None:
    return place.board_folder.first(f"session {session}")


def _file_ending(session: Session) -> str:
    return f"-{MANUAL if session.is_manual else paths.file_name(session.id)}.md"


def new_board(place: Place, session: Session, started: float) -> Board:
    path = os.path.join(place.project.folder, times.day(started) + _file_ending(session))
    document = header.with_fields(
        Document(),
        holdover=FORMAT,
        session=session.id,
        agent=session.agent,
        project=place.project.root or place.project.name,
        started=times.iso(started),
        previous_session="",
        next_session="",
        updated=times.iso(started, precise=True),
        worktree=place.linked_worktree or None,
        model=session.model or None,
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
    board = board.holding(draft.read(board.path) or board.document)
    changes: dict[str, str | None] = {"ended": None, "ended_on": None, "dismissed": None}
    if board.header.updated or board.header.started[:10] != times.day(now):
        changes["updated"] = times.iso(now, precise=True)
    if session.process:
        changes["process"] = session.process
    if board.header.triaged and "kept" not in board.document.fields:
        changes["kept"] = kept_field(board.kept)
    return board.holding(header.with_fields(board.document, **changes))
