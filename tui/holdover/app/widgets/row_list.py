"""A list with a cursor that the keys and the mouse move."""

from collections.abc import Hashable, Sequence

from textual import events
from textual.message import Message

from holdover.app import keys
from holdover.app.widgets.row_view import ListRow, RowView
from holdover.app.widgets.viewport import Position

_READING_LINES = 3  # how far a key scrolls within a row that is taller than the view
_PAGE_OVERLAP = 2


class RowList(RowView, can_focus=True):
    class Chosen(Message):
        """A row was double-clicked."""

    @property
    def current(self) -> Hashable | None:
        """The key of the row under the cursor."""
        return None if self.cursor is None else self.rows[self.cursor].key

    def show(self, rows: Sequence[ListRow], *, from_top: bool = False) -> None:
        """The cursor stays on its row, wherever that has gone, or else on its nearest neighbour."""
        old_key, old_cursor = self.current, self.cursor or 0
        if from_top:
            old_key, old_cursor = None, 0
            self.viewport.top = Position()
            self.follows_cursor = True
            if self.text_selection:
                self.screen.clear_selection()
        self.rows = rows
        cursor = self._number_of(old_key)
        top = self.viewport.top
        if cursor is None:
            cursor = self._nearest(min(old_cursor, len(rows) - 1))
        elif top.row:
            self.viewport.top = top._replace(row=max(top.row + cursor - old_cursor, 0))
        self.viewport.resize(len(rows))
        self.set_reactive(RowView.cursor, cursor)
        self.lay_out()

    def select(self, key: Hashable) -> None:
        """Moves the cursor to the row with this key, if there is one."""
        number = self._number_of(key)
        if number is not None:
            self._go_to(number)

    def step(self, direction: int) -> None:
        """Moves the cursor one row up (-1) or down (1), if it can."""
        number = self._neighbour(direction)
        if number is not None:
            self._go_to(number)

    def cursor_moved(self) -> None:
        """Called when the person has moved the cursor. A subclass may act on it."""

    def _number_of(self, key: Hashable | None) -> int | None:
        if key is None:
            return None
        return next((number for number, row in enumerate(self.rows) if row.key == key), None)

    def _first_stop(self, start: int, direction: int) -> int | None:
        """The first row from `start` on, that way, on which the cursor can rest."""
        number = start
        while 0 <= number < len(self.rows):
            if self.rows[number].key is not None:
                return number
            number += direction
        return None

    def _nearest(self, number: int) -> int | None:
        below = self._first_stop(number, 1)
        return self._first_stop(number, -1) if below is None else below

    def _neighbour(self, direction: int) -> int | None:
        return None if self.cursor is None else self._first_stop(self.cursor + direction, direction)

    def _go_to(self, number: int | None) -> None:
        self.follows_cursor = number is not None
        if number == self.cursor:
            self.lay_out()
        self.cursor = number

    def _scroll_lines(self, lines: int) -> None:
        self.viewport.scroll_by(lines)
        self.follows_cursor = False
        self.lay_out()

    def _has_unread_lines(self, direction: int) -> bool:
        """Whether the cursor's row goes on past that edge of the view."""
        if not self.in_view:
            return False
        if direction < 0:
            return self.in_view[0].row == self.cursor and self.in_view[0].line > 0
        row, line = self.in_view[-1]
        return row == self.cursor and line + 1 < self.viewport.height_of(row)

    def _move(self, direction: int) -> None:
        if self._has_unread_lines(direction):
            self._scroll_lines(direction * _READING_LINES)
        elif self._neighbour(direction) is None:
            self._scroll_lines(direction)
        else:
            self.step(direction)
            self.cursor_moved()

    def _turn_page(self, direction: int) -> None:
        self._scroll_lines(direction * max(self.size.height - _PAGE_OVERLAP, 1))
        stops = [row for row, _ in self.in_view if self.rows[row].key is not None]
        if stops:
            self.cursor = stops[0] if direction < 0 else stops[-1]
            self.cursor_moved()

    def action_cursor_up(self) -> None:
        self._move(-1)

    def action_cursor_down(self) -> None:
        self._move(1)

    def action_page_up(self) -> None:
        self._turn_page(-1)

    def action_page_down(self) -> None:
        self._turn_page(1)

    def action_first(self) -> None:
        self.viewport.top = Position()
        self._go_to(self._first_stop(0, 1))
        self.cursor_moved()

    def action_last(self) -> None:
        self.viewport.jump_to_end()
        self._go_to(self._first_stop(len(self.rows) - 1, -1))
        self.cursor_moved()

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y >= len(self.in_view):
            return
        event.prevent_default()  # Textual would select the whole list on a double click.
        row = self.in_view[offset.y].row
        if self.rows[row].key is None:
            return
        self.follows_cursor = False
        self.cursor = row
        with self.app.state.showing_problems():
            self.cursor_moved()
        if event.chain > 1:
            self.post_message(self.Chosen())

    BINDINGS = [
        keys.UP.runs(action_cursor_up),
        keys.DOWN.runs(action_cursor_down),
        keys.PAGE_UP.runs(action_page_up),
        keys.PAGE_DOWN.runs(action_page_down),
        keys.FIRST.runs(action_first),
        keys.LAST.runs(action_last),
    ]
