"""Keeps the list of sessions, the clients' chats and the search's matches up to date."""

import os
from dataclasses import dataclass

from textual.message import Message
from textual.widget import Widget

from holdover.app import keys
from holdover.app.lines import Ink
from holdover.app.state import loading
from holdover.app.state.jobs import Jobs
from holdover.app.state.loading import Listing
from holdover.app.state.workspace_state import WorkspaceState
from holdover.core import listing
from holdover.core.chats import Chat
from holdover.core.listing import Group, Row
from holdover.core.liveness import SessionState
from holdover.core.place import Place
from holdover.store.files import MARKDOWN
from holdover.text.display import clip

RECORDS_POLL_SECONDS = 6
_FULL_READ_DELAY_SECONDS = 0.04  # lets the first screenful of chats be painted


@dataclass
class SessionsRead(Message, bubble=False):
    sessions: Listing
    generation: int


@dataclass
class RecordsRead(Message, bubble=False):
    chats: list[Chat]
    is_first_screenful: bool


@dataclass
class Searched(Message, bubble=False):
    matches: Listing


@dataclass
class Indexed(Message, bubble=False):
    progress: str  # empty when the index is whole


class ListSync(Widget):
    """Never shown."""

    class Listed(Message):
        """The full list has arrived."""

    def __init__(self, state: WorkspaceState) -> None:
        super().__init__()
        self.state = state
        self.jobs = Jobs(self, state)
        self.generation = 0  # rises whenever a listing that is under way would be out of date

    def start(self) -> None:
        self.jobs.start(
            "records",
            self.state.home,
            lambda home: RecordsRead(loading.newest_chats(home), is_first_screenful=True),
        )
        self.set_interval(RECORDS_POLL_SECONDS, self._read_records)

    def list_now(self, also: str = "") -> None:
        """A short list at once, for the first paint and after a change. It includes the board at `also`."""
        state = self.state
        self.generation += 1
        state.home.store.look_again()
        sessions = loading.sessions(
            state.home, state.chats, everywhere=state.everywhere, limit=loading.FIRST_BOARDS
        )
        rows = self._with_chats_still_queued(sessions.rows)
        for path in (also, state.opened.path):
            if (
                path.lower().endswith(MARKDOWN)
                and os.path.exists(path)
                and all(row.key != path for row in rows)
            ):
                rows += listing.Lister().board_rows(state.place, [state.place.open(path).summary], {})
        state.listing = sessions._replace(rows=sorted(rows, key=listing.order))

    def _with_chats_still_queued(self, rows: list[Row]) -> list[Row]:
        """Whether a chat has proposals is slow to tell, so the short list goes by what was last known."""
        queued = {*self.state.queue, *(row.key for row in self.state.waiting())}
        return [
            row._replace(group=Group.TRIAGE) if row.group == Group.NO_BOARD and row.key in queued else row
            for row in rows
        ]

    def list_later(self) -> None:
        chats, everywhere, generation = self.state.chats, self.state.everywhere, self.generation

        def read(home: Place) -> SessionsRead:
            return SessionsRead(loading.sessions(home, chats, everywhere=everywhere), generation)

        self.jobs.start("sessions", self.state.home, read)

    def on_sessions_read(self, message: SessionsRead) -> None:
        if message.generation != self.generation:
            self.list_later()
            return
        state, opened, sessions = self.state, self.state.opened, message.sessions
        self._tell_of_ended_chats(sessions)
        open_row = next((row for row in sessions.rows if row.key == opened.key), None)
        if opened.row and opened.board and not (open_row or opened.board_fault or state.matches):
            # The open board stays in the list even if it is older than all that were read.
            sessions = sessions._replace(rows=sorted([*sessions.rows, opened.row], key=listing.order))
        state.listing = sessions
        if open_row:
            state.opened = opened._replace(row=open_row)
        self.post_message(self.Listed())

    def _tell_of_ended_chats(self, sessions: Listing) -> None:
        were_live = {row.session for row in self.state.listing.rows if row.state == SessionState.LIVE}
        for row in sessions.rows:
            if row.session in were_live and row.group == Group.TRIAGE:
                key = self.state.key_for(keys.WAITING)
                self.state.say(f"“{clip(row.title, 40)}” has {row.state}. {key} triages it.", Ink.NOTICE)

    def _read_records(self) -> None:
        self.jobs.start(
            "records",
            self.state.home,
            lambda home: RecordsRead(loading.all_chats(home), is_first_screenful=False),
        )

    def on_records_read(self, message: RecordsRead) -> None:
        state = self.state
        read = message.chats
        if message.is_first_screenful:  # It may lack the chat that `launch` has just left.
            paths = {chat.path for chat in state.chats}
            read = [*state.chats, *(chat for chat in read if chat.path not in paths)]
        is_new = read != state.chats
        if is_new:  # The rows hold the earlier list, so an equal one would only be a second copy.
            state.chats = read
        if message.is_first_screenful:
            self.set_timer(_FULL_READ_DELAY_SECONDS, self._read_records)
        elif self._has_only_chats_elsewhere():
            state.everywhere = is_new = True
        if is_new:
            self.list_later()

    def _has_only_chats_elsewhere(self) -> bool:
        """If so, a first launch in a bare folder lists every project, to have something to show."""
        state = self.state
        if state.touched or state.listing.rows or not state.chats:
            return False
        return not listing.chats_here(state.home, state.chats)

    def search(self, text: str) -> None:
        """Empty text ends the search."""
        state = self.state
        state.search_text = text
        if not text:
            state.matches = None
            return
        chats, everywhere = state.chats, state.everywhere
        self.jobs.start(
            "search",
            state.home,
            lambda home: Searched(loading.matches(home, chats, text, everywhere=everywhere)),
        )

    def on_searched(self, message: Searched) -> None:
        if self.state.search_text:
            self.state.matches = message.matches

    def build_search_index(self) -> None:
        def report(done: int, total: int) -> None:
            self.post_message(Indexed(f"indexing {done * 100 // total}%"))

        def build(home: Place) -> Indexed:
            loading.index_chats(home, report)
            return Indexed("")

        self.jobs.start("index", self.state.home, build)

    def on_indexed(self, message: Indexed) -> None:
        self.state.indexing = message.progress
        self.search(self.state.search_text)
