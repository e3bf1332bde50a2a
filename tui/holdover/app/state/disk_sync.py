"""Opens sessions, and keeps what is open in step with the disk."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.message import Message
from textual.widget import Widget

from holdover.app.lines import Ink
from holdover.app.state import opened as opening
from holdover.app.state.inspector import Inspector
from holdover.app.state.jobs import Jobs
from holdover.app.state.list_sync import ListSync
from holdover.app.state.loading import Preview
from holdover.app.state.opened import Opened
from holdover.app.state.staging import Staging
from holdover.app.state.workspace_state import PaneName, WorkspaceState
from holdover.core import session as sessions
from holdover.core import status_file
from holdover.core.chats import Chat
from holdover.core.listing import Group, Lister, Row
from holdover.core.place import Place
from holdover.flows import note, status
from holdover.flows.triage.verdicts import DISCARD
from holdover.text.display import count
from holdover.text.markdown.document import EntryKey

if TYPE_CHECKING:
    from holdover.app.state.watcher import Watcher

POLL_SECONDS = 2  # Events can be missed, so the disk is also read this often.
_WATCHER_DELAY_SECONDS = 0.03  # lets the first rows reach the terminal before watchdog is imported


class DiskSync(Widget):
    """Never shown. It is a widget so that it has a queue for what workers and the watcher post."""

    class DiskChanged(Message, bubble=False):
        def can_replace(self, message: Message) -> bool:
            return isinstance(message, DiskSync.DiskChanged)

    @dataclass
    class BoardMade(Message, bubble=False):
        """A job has written a board, which is now to be opened."""

        path: str
        remark: str

    def __init__(self, state: WorkspaceState) -> None:
        super().__init__()
        self.state = state
        self.jobs = Jobs(self, state)
        self.lists = ListSync(state)
        self.inspector = Inspector(state)
        self.watcher: Watcher | None = None

    def compose(self) -> ComposeResult:
        yield self.lists
        yield self.inspector

    def start(self) -> None:
        self.lists.start()
        self.set_timer(_WATCHER_DELAY_SECONDS, self._start_watching)

    def _start_watching(self) -> None:
        from holdover.app.state.watcher import Watcher

        self.watcher = Watcher(lambda: self.post_message(self.DiskChanged()))
        self.jobs.start("register", self.state.home, status.notice)
        self.post_message(self.DiskChanged())
        self.set_interval(POLL_SECONDS, self.on_disk_sync_disk_changed)

    def on_unmount(self) -> None:
        if self.watcher:
            self.watcher.stop()

    def on_disk_sync_disk_changed(self) -> None:
        self.state.disk_reads += 1
        with self.state.showing_problems():
            self.reload()

    def on_disk_sync_board_made(self, message: BoardMade) -> None:
        with self.state.showing_problems():
            self.open_path(message.path)
            self.state.say(message.remark, Ink.SUCCESS)

    def on_list_sync_listed(self) -> None:
        """Opens something if nothing is open, or if the open chat has left the list."""
        state = self.state
        is_listed = any(row.key == state.opened.key for row in state.listing.rows)
        if is_listed or state.opened.board or state.matches or state.search_text:
            return
        with state.showing_problems():
            first = self._first_row()
            if first and not state.touched:
                self.open_next()
            elif first or state.opened.row:
                self.open(first)

    def list_now(self) -> None:
        self.lists.list_now()

    def open(self, row: Row | None, pane: PaneName | None = None) -> None:
        """Shows the session, and moves the focus to `pane` if one is given."""
        state, opened = self.state, opening.read(self.state.home, row)
        self._carry_over(opened)
        # The old brief stays until the new one is ready, so that its tab and its cost do not flicker.
        preview = Preview(
            brief=state.preview.brief, brief_parts=state.preview.brief_parts, findings=state.preview.findings
        )
        if opened.place.project != state.place.project:
            preview = Preview()
        state.set_reactive(WorkspaceState.preview, preview)
        self._show(opened)
        if pane:
            state.pane = pane
        self._watch_folders()

    def open_path(self, path: str) -> None:
        self.lists.list_now(also=path)
        self.open(next((row for row in self.state.listing.rows if row.key == path), None), PaneName.BOARD)

    def open_chat(self, chat: Chat) -> None:
        """For one that has only just come to be, and is in no list yet."""
        self.state.chats = [chat, *(other for other in self.state.chats if other.path != chat.path)]
        board = sessions.board_of(self.state.place, chat.session)
        self.open_path(board.path if board else chat.path)

    def _carry_over(self, opened: Opened) -> None:
        """A chat that gains or loses its board has a new key. What is staged and queued goes along."""
        state, before = self.state, self.state.opened
        if not before.chat or not opened.row or before.chat.session != opened.row.session:
            return
        if bool(before.board) != bool(opened.board):
            state.stagings[opened.key] = state.stagings.pop(before.key, Staging())
            state.queue = [opened.key if key == before.key else key for key in state.queue]

    def open_next(self) -> None:
        """The queue's next board, or the oldest that waits, or else whatever is first."""
        if self.state.queue:
            self.open_path(self.state.queue[0])
        elif waiting := self.state.waiting():
            self.open(waiting[0], PaneName.BOARD)
        else:
            self.open(self._first_row(), PaneName.SESSIONS)

    def open_neighbour(self) -> None:
        """For when the open session is dealt with: opens the one below it in the list, or else above."""
        state = self.state
        rows = [row for row in (state.matches or state.listing).rows if row.group != Group.DEALT_WITH]
        number = next((number for number, row in enumerate(rows) if row.key == state.opened.key), 0)
        others = [row for row in rows if row.key != state.opened.key]
        self.open(others[min(number, len(others) - 1)] if others else None)

    def move_home(self, home: Place) -> None:
        """Makes another project the workspace's own."""
        self.state.home, self.state.everywhere, self.state.queue = home, False, []
        self.open(None)
        self.list_now()
        self.open_next()
        self.lists.list_later()

    def _first_row(self) -> Row | None:
        return next((row for row in self.state.listing.rows if row.group != Group.DEALT_WITH), None)

    def reload(self) -> None:
        """Reads the open files at once, and the list behind them."""
        self._follow_its_board()
        before = self.state.opened
        after = before.read_again()
        if after.has_same_text(before):
            self.state.set_reactive(WorkspaceState.opened, after)
            self.inspector.look()
        else:
            self._show(after)
        if after.handoff != before.handoff:
            self.jobs.start("status file", after.place, _refresh_status_file)
        self._watch_folders()
        self.lists.list_later()

    def _follow_its_board(self) -> None:
        """Lifting a sentence gives a chat a board, and undoing that takes the board away."""
        opened, chat = self.state.opened, self.state.opened.chat
        if not chat or os.path.exists(opened.path):
            return
        opened.place.store.look_again()
        board = sessions.board_of(opened.place, chat.session)
        if board and board.entries:
            self.open(Lister().board_rows(opened.place, [board.summary], {chat.session: chat})[0])
        elif opened.board:
            self.open(Lister().chat_row(chat))

    def _show(self, opened: Opened) -> None:
        self.state.opened = self._without_stale_verdicts(opened)

    def _without_stale_verdicts(self, opened: Opened) -> Opened:
        """Drops the verdicts of entries that have changed since. A wording typed for one becomes an entry."""
        staging = self.state.stagings.get(opened.path)
        if not staging or not opened.board or not opened.board.document.text:
            return opened
        earlier = self.state.opened.entries if self.state.opened.path == opened.path else {}
        stale = {
            key: verdict
            for key, verdict in staging.verdicts.items()
            if isinstance(key, EntryKey)
            and (
                key not in opened.entries
                or (key in earlier and earlier[key].kind != opened.entries[key].kind)
            )
        }
        if not stale:
            return opened
        message = f"{count(len(stale), 'entry', 'entries')} changed on disk, and must be judged again."
        rewordings: list[tuple[str, str]] = [
            (earlier[key].kind if key in earlier else verdict.kind, verdict.text)
            for key, verdict in stale.items()
            if verdict.text and verdict.action != DISCARD
        ]
        if rewordings:
            note.add(opened.place, sessions.manual(), rewordings, opened.path)
            opened = opened.read_again()
            message += " Your wording is added as a new entry."
        staging.forget(stale)
        self.state.say(message, Ink.NOTICE)
        return opened

    def _watch_folders(self) -> None:
        if not self.watcher:
            return
        state = self.state
        folders = {folder.folder for place in (state.home, state.place) for folder in place.board_folders()}
        folders.add(os.path.dirname(os.path.realpath(state.place.handoff_path)))
        if state.opened.board:
            folders.add(os.path.dirname(state.opened.path))
        self.watcher.watch(folders)


def _refresh_status_file(place: Place) -> None:
    status_file.refresh(place.store)
