"""A session as it was last read from the disk, with its project's handoff."""

import os
from typing import NamedTuple

from holdover.core import session_lookup
from holdover.core.chats import Chat
from holdover.core.listing import Row
from holdover.core.place import Place
from holdover.flows.triage.verdicts import Adviser
from holdover.problems import Problem, explain
from holdover.store import projects
from holdover.store.board import Board
from holdover.text.markdown.document import Document, Entry, EntryKey
from holdover.text.sections import Style


class Opened(NamedTuple):
    place: Place  # the session's own, which is not the workspace's when all projects are listed
    row: Row | None = None
    board: Board | None = None
    entries: dict[EntryKey, Entry] = {}
    adviser: Adviser | None = None
    handoff: Document = Document()
    items: dict[EntryKey, Entry] = {}  # the handoff's
    style: Style = Style.CHAT
    board_fault: str = ""
    handoff_fault: str = ""

    @property
    def key(self) -> str:
        """Names the session's row in the list."""
        return self.row.key if self.row else ""

    @property
    def path(self) -> str:
        return self.board.path if self.board else ""

    @property
    def chat(self) -> Chat | None:
        return self.row.chat if self.row else None

    def has_same_text(self, other: "Opened") -> bool:
        def texts(opened: Opened) -> tuple[str | None, ...]:
            board = opened.board.document.text if opened.board else None
            return board, opened.handoff.text, opened.board_fault, opened.handoff_fault

        return texts(self) == texts(other)

    def read_again(self) -> "Opened":
        self.place.store.look_again()
        return self._with_handoff()._with_board()

    def _with_handoff(self) -> "Opened":
        try:
            handoff, fault = self.place.handoff(), ""
        except (Problem, OSError) as error:
            handoff, fault = Document(), explain(error)
        items, style = (
            dict(zip(handoff.entry_keys(), handoff.entries, strict=True)),
            self.place.style(handoff),
        )
        return self._replace(handoff=handoff, items=items, handoff_fault=fault, style=style)

    def _with_board(self) -> "Opened":
        """Some editors remove or empty a file for a moment as they save. Its entries stay meanwhile."""
        if not self.row or not self.row.board:
            return self
        try:
            board = self.place.open(self.row.board.path)
        except (Problem, OSError) as error:
            return self._replace(board_fault=explain(error))
        return self.showing(board)

    def showing(self, board: Board) -> "Opened":
        entries = self.entries
        if board.document.text:
            entries = dict(zip(board.document.entry_keys(), board.document.entries, strict=True))
        adviser = Adviser(self.place, board, self.handoff)
        return self._replace(board=board, entries=entries, adviser=adviser, board_fault="")


def read(home: Place, row: Row | None) -> Opened:
    return Opened(place_of(home, row), row).read_again()


def place_of(home: Place, row: Row | None) -> Place:
    store = home.store
    if row and row.board:
        folder = os.path.dirname(row.board.path)
        is_in_store = os.path.dirname(folder) == store.root
        place = home.elsewhere(projects.in_folder(store, folder)) if is_in_store else home
        try:
            return place.of_board(place.open(row.board.path))
        except (Problem, OSError):
            return place  # The board's pane says why it cannot be read.
    if row and row.chat:
        return session_lookup.place_of_chat(home, row.chat)
    if row:  # A search found this row in a handoff.
        for project in projects.known(store):
            if row.project in (project.root, project.folder):
                return home.elsewhere(project)
    return home
