"""Notes, names, claims, and chats that have no board."""

import os
from functools import partial

from holdover.app.actions.base import Actions
from holdover.app.dialogs import Act
from holdover.app.painting import Line, plain
from holdover.app.rows import Key, Rows
from holdover.core import session as sessions
from holdover.core import session_lookup
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows import boards
from holdover.problems import Problem
from holdover.store.board import MANUAL
from holdover.text import times
from holdover.text.display import ago, clip, count


class Boards(Actions):
    def _chat(self) -> Chat:
        if not self.desk.row or not self.desk.row.chat:
            raise Problem("No client has a record of this session.")
        return self.desk.row.chat

    def note(self, text: str = "") -> None:
        from holdover.flows import note

        desk, board = self.desk, self.desk.board
        # What is pasted from a browser is a new chat's, and belongs on today's board.
        joins = board and board.agent != MANUAL and (board.waiting or not board.ours or desk.staging.verdicts)
        path = board.path if board and joins else ""

        def add(typed: str) -> None:
            notes = (
                note.pasted(typed)
                if "\n" in typed.strip() or typed.startswith(("- ", "* "))
                else [("", typed)]
            )
            written = note.add(desk.place, sessions.manual(), notes, path)
            if not desk.board or desk.board.path != written:
                self.follower.open_path(written)
            self.changed(f"Added {count(len(notes), 'entry', 'entries')}.")
            desk.just_noted = True

        self.prompt(
            f"Note on “{clip(desk.row.title, 40)}”" if path and desk.row else "Note on today's board",
            text,
            add,
        )

    def clear_markers(self) -> None:
        if not self.board().document.markers:
            raise Problem("This board has no marker.")
        self.changed(f"{count(boards.clear_markers(self.desk.place, self.board().path), 'marker')} cleared.")

    def rename(self) -> None:
        board = self.board()

        def named(title: str) -> None:
            boards.rename(self.desk.place, board, title.strip())
            self.changed("Renamed.")

        self.prompt("Rename the board", board.header.title, named)

    def make_board(self) -> None:
        from holdover.flows.recovery import recover, report

        chat = self._chat()

        def work(place: Place) -> recover.Kept:
            home = session_lookup.place_of_chat(place, chat)
            recovery = recover.examine(home, chat)
            return recover.keep(home, recovery, report.written(recovery, full=True))

        def made(kept: recover.Kept) -> None:
            self.follower.open_path(kept.board)
            self.say(f"Made a board, and kept the briefing. {kept.rescued}", "fold")

        self.say("Reading its record…")
        self.follower.jobs.start("recover", self.desk.home, work, made)

    def close(self) -> None:
        if self.desk.entries:
            raise Problem(
                f"This session has entries; {self.screen.key_for('discard_rest')} discards them all."
            )
        chat = self._chat()
        boards.dismiss(session_lookup.place_of_chat(self.desk.home, chat), chat)
        self.desk.open(None)
        self.follower.list_now()
        self.follower.open_selected()
        self.changed(f"Dismissed. {self.screen.key_for('undo')} takes it back.")

    def resume(self) -> None:
        from holdover.agents.clients import CLIENTS
        from holdover.flows.launch import launch

        chat = self._chat()
        if self.desk.row and self.desk.row.state == "live":
            raise Problem("That chat is still open, and a second copy would edit the same files.")
        if not os.path.isdir(chat.cwd) or chat.session.startswith("-"):
            raise Problem(f"{chat.cwd or 'Its folder'} is not on this machine.")
        client = CLIENTS[chat.agent]
        command = client.resume_command(chat.session)
        if not command:
            raise Problem(f"A chat from {client.label} cannot be resumed from here.")
        place = session_lookup.place_of_chat(self.desk.home, chat)
        _, left = self.suspended(lambda: launch(place, command, {}, chat.cwd))
        if left:
            self.follower.open_path(left[0].path)
        self.changed("")

    def claim(self) -> None:
        from holdover.flows.saves import load

        place, board = self.desk.place, self.board()
        if not board.is_save:
            raise Problem("This board was never saved, so there is no claim on it.")

        def then(act: Act, message: str) -> Act:
            def run() -> None:
                act()
                self.changed(message)

            return run

        choices = (
            {
                "r": (
                    "Release it, for any session to load",
                    then(partial(boards.release, place, board.path, board.session), "Released."),
                )
            }
            if board.owner
            else {}
        )
        choices["t"] = (
            "Take it over yourself",
            then(partial(load.hand_over, place, board, sessions.manual()), "Taken over."),
        )
        live = [
            row
            for row in self.desk.listing.rows
            if row.state == "live" and row.session not in (board.session, board.owner)
        ]
        for number, row in enumerate(live[:5], 1):
            choices[str(number)] = (
                f"Give it to “{clip(row.title, 30)}”",
                then(partial(load.hand_over, place, board, Session(row.session, row.agent)), "Handed over."),
            )
        choices["x"] = "Retire it: it is stale", then(partial(boards.retire, place, board), "Retired.")
        self.menu(
            "Claim", f"Held by session {board.owner}." if board.owner else "Nobody holds this save.", choices
        )

    def discarded(self) -> None:
        from holdover.flows import history

        place = self.desk.place
        found = history.discarded(place)
        rows: Rows = [
            (
                number,
                Line(
                    ((f"{item.kind}: " * bool(item.kind), "kind"), (item.text, "")),
                    tail=((f"{change.verb} · {ago(times.now() - change.at)}", "faint"),),
                ),
            )
            for number, (change, item) in enumerate(found)
        ]

        def restore(number: Key) -> None:
            if isinstance(number, int):
                self.follower.open_path(boards.restore(place, found[number][1]))
                self.changed("Restored.")

        nothing: Rows = [(None, plain("Nothing has been discarded in this project.", "muted"))]
        self.dialog("Discarded", rows or nothing, {"enter": ("restore", restore)} if rows else {})
