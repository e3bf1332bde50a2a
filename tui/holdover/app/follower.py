"""Keeps the desk and the screen in step with the disk. The actions all work through this."""

import os
from typing import TYPE_CHECKING

from holdover.app import loading
from holdover.app.desk import Desk
from holdover.app.inspector import PAUSE, Inspector
from holdover.app.jobs import Jobs
from holdover.app.loading import Listing
from holdover.app.workspace import Workspace
from holdover.core import listing, status_file
from holdover.core.chats import Chat
from holdover.core.listing import Row
from holdover.text.display import clip, count

if TYPE_CHECKING:
    from holdover.app.watcher import Watcher


class Follower:
    def __init__(self, desk: Desk, screen: Workspace, jobs: Jobs) -> None:
        self.desk, self.screen, self.jobs = desk, screen, jobs
        self.watcher: Watcher | None = None
        self.inspector = Inspector(desk, screen, jobs)
        self.epoch = 0  # rises when a listing that is under way would be out of date
        self.searched = ""
        self.touched = False  # whether the person has pressed a key

    def list_now(self, *also: str) -> None:
        """A short listing at once, for the first paint and after our own changes. The full one follows."""
        desk = self.desk
        self.epoch += 1
        desk.home.store.look_again()
        found = loading.sessions(desk.home, desk.chats, desk.everywhere, loading.FIRST_BOARDS)
        for path in [*also, *([desk.board.path] if desk.board else [])]:
            if os.path.exists(path) and all(row.key != path for row in found.rows):
                found.rows.extend(listing.Lister().board_rows(desk.place, [desk.place.open(path)], {}))
        desk.listing = found._replace(rows=sorted(found.rows, key=listing.order))
        self.screen.show_sessions()

    def open(self, row: Row | None, pane: str = "") -> None:
        desk, screen = self.desk, self.screen
        place = desk.place
        desk.open(row)
        if row and not screen.panes["sessions"].select(row.key):
            screen.show_sessions()
            screen.panes["sessions"].select(row.key)
        screen.show_board(afresh=True)
        screen.show_handoff(afresh=desk.place.project != place.project)
        screen.go_to(pane or screen.pane)
        self.look_closer()

    def open_path(self, path: str, pane: str = "board") -> None:
        self.list_now(path)
        self.open(next((row for row in self.desk.listing.rows if row.key == path), None), pane)

    def open_next(self) -> None:
        """The oldest board that waits, or else whatever is first."""
        rows = self.desk.waiting() or [
            row for row in self.desk.listing.rows if row.group != listing.DEALT_WITH
        ]
        self.open(rows[0] if rows else None, "board" if self.desk.waiting() else "sessions")

    def open_selected(self) -> None:
        row = self.screen.listed.get(self.screen.panes["sessions"].current)
        if (row and row.key) != (self.desk.row and self.desk.row.key):
            self.open(row)

    def reload(self) -> None:
        """The open files at once, and the list behind them."""
        desk = self.desk
        before = desk.board and desk.board.document, desk.handoff, desk.board_fault, desk.handoff_fault
        if lost := desk.read():
            self.screen.say(
                f"{count(lost, 'entry', 'entries')} changed on disk, and must be judged again.", "notice"
            )
        if before != (desk.board and desk.board.document, desk.handoff, desk.board_fault, desk.handoff_fault):
            self.screen.show_board()
            self.screen.show_handoff()
        if before[1] != desk.handoff:
            self.jobs.start(
                "overview", desk.place, lambda place: status_file.refresh(place.store), lambda _: None
            )
        self.look_closer()
        self.list_later()

    def list_later(self) -> None:
        desk, epoch = self.desk, self.epoch
        chats, everywhere = desk.chats, desk.everywhere
        self.jobs.start(
            "sessions", desk.home, lambda home: loading.sessions(home, chats, everywhere),
            lambda found: self._listed(found) if epoch == self.epoch else self.list_later(),
        )  # fmt: skip

    def _listed(self, found: Listing) -> None:
        desk, screen = self.desk, self.screen
        was_live = {row.session for row in desk.listing.rows if row.state == "live"}
        for row in found.rows:
            if row.session in was_live and row.group == listing.TRIAGE:
                screen.say(
                    f"“{clip(row.title, 40)}” has {row.state}. {screen.key_for('waiting')} triages it.",
                    "notice",
                )
        current = desk.row and next((row for row in found.rows if row.key == desk.row.key), None)
        if desk.row and desk.board and not current and not desk.board_fault and not desk.found:
            found = found._replace(rows=sorted([*found.rows, desk.row], key=listing.order))
        desk.listing = found
        if current:
            desk.row = current
        screen.show_sessions()
        if not desk.row and not desk.found:
            if any(row.group != listing.DEALT_WITH for row in found.rows) and not screen.focused:
                self.open_selected() if self.touched else self.open_next()
        elif desk.row and (desk.board or current or desk.found):
            if screen.panes["sessions"].current != desk.row.key:
                screen.panes["sessions"].select(desk.row.key)
            screen.show_board()
        else:
            self.open_selected()

    def read_records(self, quick: bool = False) -> None:
        def arrived(chats: list[Chat]) -> None:
            desk = self.desk
            # A first launch in a bare folder still has something to show.
            bare = chats and not (
                quick or self.touched or desk.listing.rows or listing.chats_here(desk.home, chats)
            )
            if bare or chats != desk.chats:
                desk.chats, desk.everywhere = chats, desk.everywhere or bool(bare)
                self.list_later()
            if quick:
                self.screen.set_timer(PAUSE, self.read_records)

        self.jobs.start("records", self.desk.home, lambda home: loading.records(home, quick), arrived)

    def search(self) -> None:
        desk, query = self.desk, self.desk.query
        chats, everywhere = desk.chats, desk.everywhere

        def arrived(found: Listing) -> None:
            if desk.query:
                again = desk.found is not None and self.searched == query
                desk.found, self.searched = found, query
                self.screen.show_sessions(afresh=not again)
                self.open_selected()

        if query:
            self.jobs.start(
                "search", desk.home, lambda home: loading.matches(home, chats, everywhere, query), arrived
            )
        elif desk.found:
            desk.found = None
            self.screen.show_sessions()

    def look_closer(self) -> None:
        self.inspector.look()
        if self.watcher:
            desk = self.desk
            files = [os.path.realpath(desk.place.handoff_path), *([desk.board.path] if desk.board else [])]
            board_folders = {
                board_folder.folder
                for place in (desk.home, desk.place)
                for board_folder in place.board_folders()
            }
            self.watcher.watch(board_folders.union(map(os.path.dirname, files)))
