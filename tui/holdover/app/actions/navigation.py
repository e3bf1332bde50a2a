"""Moving about, searching, help and leaving."""

from holdover.app import keys
from holdover.app.actions.base import Actions
from holdover.app.jobs import Deliver
from holdover.app.painting import Line, plain
from holdover.app.rows import Rows
from holdover.app.workspace import PANES
from holdover.core.catalogue import Catalogue
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.text.display import count


class Navigation(Actions):
    def move(self, name: str) -> None:
        self.screen.panes[self.screen.pane].move(name)
        if self.screen.pane == "sessions":
            self.follower.open_selected()

    def _turn(self, step: int, wrap: bool) -> None:
        self._stop_typing()
        number = PANES.index(self.screen.pane) + step
        self.screen.go_to(PANES[number % len(PANES) if wrap else max(0, min(number, len(PANES) - 1))])

    def next_pane(self) -> None:
        self._turn(1, True)

    def previous_pane(self) -> None:
        self._turn(-1, True)

    def left(self) -> None:
        self._turn(-1, False)

    def right(self) -> None:
        self._turn(1, False)

    def sessions_pane(self) -> None:
        self.screen.go_to("sessions")

    def board_pane(self) -> None:
        self.screen.go_to("board")

    def handoff_pane(self) -> None:
        if self.screen.pane == "handoff":
            self.other_tab()
        self.screen.go_to("handoff")

    def other_tab(self) -> None:
        self.desk.brief_tab = not self.desk.brief_tab
        self.screen.show_handoff(afresh=True)
        if not self.screen.panes["handoff"].display:
            self.screen.go_to("handoff")

    def apply(self) -> None:
        """Enter in the list."""
        if self.screen.focused:
            self._stop_typing()
        elif self.desk.row:
            self.screen.go_to("board" if self.desk.row.board or self.desk.row.chat else "handoff")
        else:
            raise Problem("There is no session to open.")

    def waiting(self) -> None:
        rows = self.desk.waiting()
        if not rows:
            raise Problem("No board waits for triage.")
        here = next((n for n, row in enumerate(rows) if self.desk.row and row.key == self.desk.row.key), -1)
        self.follower.open(rows[(here + 1) % len(rows)], "board")

    def dealt_with(self) -> None:
        self.desk.show_dealt_with = not self.desk.show_dealt_with
        self.screen.show_sessions()
        self.screen.go_to("sessions")
        self.follower.open_selected()

    def everywhere(self) -> None:
        self.desk.everywhere = not self.desk.everywhere
        if not self.desk.everywhere and self.desk.place is not self.desk.home:
            self.follower.open(None)
        self.follower.list_now()
        self.follower.list_later()
        self.follower.search()
        self.screen.go_to("sessions")
        self.follower.open_selected()

    def search(self) -> None:
        from textual.widgets import Input

        screen = self.screen
        if not screen.search_box:
            screen.search_box = Input(
                placeholder="Search boards, handoffs and chats", id="search", select_on_focus=False
            )
            self.host.settling = screen.mount(screen.search_box, before=screen.message_bar)
        screen.search_box.display = True
        screen.set_focus(screen.search_box)
        screen.go_to("sessions")
        self.follower.jobs.start("index", self.desk.home, self._index, lambda _: self._indexed(""))

    def _index(self, home: Place) -> None:
        def progress(done: int, total: int) -> None:
            self.app.post_message(Deliver(lambda: self._indexed(f"indexing {done * 100 // total}%")))

        from holdover.flows.search.results import search

        (catalogue := Catalogue(home.store)).update()
        search([home], catalogue.listed(), "", 0, progress)

    def _indexed(self, progress: str) -> None:
        self.screen.progress = progress
        self.screen.show_bars()
        self.follower.search()

    def _stop_typing(self) -> None:
        self.screen.set_focus(None)
        if self.screen.search_box:
            self.screen.search_box.display = bool(self.screen.search_box.value)
        self.screen.show_bars()

    def escape(self) -> None:
        if box := self.screen.search_box:
            box.value = self.desk.query = ""
        self._stop_typing()
        self.follower.search()
        if self.desk.row:
            self.screen.panes["sessions"].select(self.desk.row.key)
        self.follower.open_selected()

    def help(self) -> None:
        rows: Rows = []
        for title, group in keys.GROUPS.items():
            rows.append((None, plain(title, "heading")))
            for key in group:
                gutter = ((f"{self.screen.key_for(key.id):>9}  ", "key"),)
                rows.append((None, Line(((key.help, ""),), gutter, gap=key is group[-1])))
        rows.append((None, plain("ctrl+p opens the command palette, which also has the themes.", "muted")))
        self.dialog("Keys", rows, {})

    def quit(self) -> None:
        if not (staged := self.desk.staged()):
            return self.app.exit()
        choices = {"n": ("Go back", lambda: None), "y": ("Quit; the boards stay as they were", self.app.exit)}
        return self.menu(
            "Quit?", f"{count(staged, 'verdict is', 'verdicts are')} staged and not applied.", dict(choices)
        )
