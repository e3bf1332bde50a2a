"""The three panes: lays them out, and paints the desk into them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content
from textual.screen import Screen

from holdover.app import keys
from holdover.app.desk import Desk
from holdover.app.painting import Bar, Hint, Line, hint_width
from holdover.app.rows import Key, RowList
from holdover.app.views import board, handoff, hints, sessions
from holdover.core.listing import Row

if TYPE_CHECKING:
    from textual.widgets import Input

PANES = ("sessions", "board", "handoff")
_THREE_PANES, _TWO_PANES = 110, 70
_WHILE_TYPING = ("apply", "escape", "up", "down", "pageup", "pagedown", "next_pane")


class Workspace(Screen[None]):
    AUTO_FOCUS = ""
    # Priority bindings run in the app's own loop, one key after another, however fast they come.
    BINDINGS = [
        *(
            Binding(key.key, f"do('{key.id}')", key.help, id=key.id, priority=True)
            for key in keys.KEYS.values()
        ),
        *(Binding(name, f"do('{name}')", priority=True) for name in (*keys.MOVES, "left", "right", "escape")),
    ]

    def __init__(self, desk: Desk, do: Callable[[str], None], keymap: dict[str, str]) -> None:
        super().__init__()
        self.desk, self.do, self.keymap = desk, do, keymap
        self.panes = {name: RowList(name) for name in PANES}
        self.top_bar, self.message_bar, self.hint_bar = Bar(), Bar(), Bar()
        self.pane = "sessions"
        self.search_box: Input | None = None
        self.listed: dict[Key, Row] = {}
        self.progress = ""

    def compose(self) -> ComposeResult:
        yield self.top_bar
        yield Container(*self.panes.values(), id="panes")
        yield self.message_bar
        yield self.hint_bar

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "do" or not self.focused or parameters[0] in _WHILE_TYPING

    def action_do(self, name: str) -> None:
        self.do(name)

    def on_resize(self) -> None:
        self.go_to(self.pane)
        self.show_board()

    def key_for(self, name: str) -> str:
        return keys.shown(self.keymap.get(name) or keys.KEYS[name].key)

    def say(self, text: str, role: str = "muted") -> None:
        self.message_bar.show(Line(((text, role),)))

    def go_to(self, pane: str) -> None:
        self.pane, width = pane, self.app.size.width
        beside = "handoff" if self.desk.handoff.text and not self.desk.row else "board"
        pair = ("sessions", beside) if pane == "sessions" else ("board", "handoff")
        visible = PANES if width >= _THREE_PANES else pair if width >= _TWO_PANES else (pane,)
        for name, rows in self.panes.items():
            rows.active = name == pane
            rows.set_class(rows.active, "-active")
            rows.display = name in visible
        self.show_bars()

    def _title(self, pane: str, title: Content, subtitle: str) -> None:
        rows, title = self.panes[pane], Content(f"{self.key_for(f'{pane}_pane')} ") + title
        if rows.border_title != title.markup:
            rows.border_title = title
        if (rows.border_subtitle or "") != subtitle:
            rows.border_subtitle = Content(subtitle)

    def show_sessions(self, afresh: bool = False) -> None:
        names, line_at, self.listed = sessions.lines(self.desk)
        self.panes["sessions"].show(names, line_at, afresh)
        self.show_bars()

    def show_board(self, afresh: bool = False) -> None:
        width, height = self.app.size
        share = 0.43 if width >= _THREE_PANES else 0.57 if width >= _TWO_PANES else 1
        self.panes["board"].show(*board.lines(self.desk, height - 5, int(width * share)), afresh)
        self.show_bars()

    def show_handoff(self, afresh: bool = False) -> None:
        pane, desk = self.panes["handoff"], self.desk
        rows = handoff.brief(desk) if desk.brief_tab else handoff.rows(desk)
        known = set(pane.keys)
        pane.show_rows(rows, afresh)
        arrived = [key for key, _ in rows if handoff.is_staged(key) and key not in known]
        if arrived and not pane.active:
            pane.select(arrived[0])
        self.show_bars()

    def show_bars(self) -> None:
        desk, width = self.desk, self.app.size.width
        project = desk.place.project
        name = (
            ("holdover  ", "heading"),
            (project.name, "strong"),
            (f" · {desk.style}" * (project.name != desk.style), "muted"),
        )
        self.top_bar.show(Line(name, tail=handoff.cost(desk), clipped=True))
        scope = "Matches" if desk.found else "Sessions"
        self._title("sessions", Content(scope + " · all projects" * desk.everywhere), self.progress)
        more = len([row for row in desk.waiting() if not desk.row or row.key != desk.row.key])
        self._title("board", Content(board.title(desk)), f"{more} more to triage" if more else "")
        tabs = (
            ("Handoff", "dim not bold" if desk.brief_tab else ""),
            (" · Next session", "" if desk.brief_tab else "dim not bold"),
        )
        self._title("handoff", Content.assemble(*tabs), handoff.subtitle(desk))

        if self.focused:
            self.hint_bar.offer(
                [Hint("↑↓", "choose"), Hint("⏎", "keep these"), Hint("esc", "end the search")]
            )
            return
        wanted = hints.wanted(desk, self.pane, width)
        for most in range(5, -1, -1):
            shown = [self._hint(name, label) for name, label, rank in wanted if rank <= most]
            if sum(map(hint_width, shown)) <= width:
                break
        self.hint_bar.offer(shown)

    def _hint(self, name: str, label: str) -> Hint:
        return Hint(self.key_for(name), label, lambda: self.do(name))
