"""A list that lays out only the rows in view, so a key costs the same with ten rows or ten thousand."""

from collections.abc import Callable, Hashable, Sequence

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip

from holdover.app.painting import GAP, Line, Painted

Key = Hashable | None  # None for a row that the cursor passes over
Rows = list[tuple[Key, Line]]
_MARGIN = 2  # the cursor's bar on the left, the scroll mark on the right
_WHEEL = 3


class RowList(Painted):
    class Clicked(Message):
        def __init__(self, rows: "RowList", twice: bool) -> None:
            super().__init__()
            self.rows, self.twice = rows, twice

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.keys: Sequence[Key] = []
        self.line_at: Callable[[int], Line] = lambda _: Line()
        self.cursor = -1
        self.top = (0, 0)  # the first row in view, and the line within it
        self.active = False
        self.following = True  # whether the view keeps to the cursor, as it does until it is scrolled
        self.view: list[tuple[int, int]] | None = None
        self.strips: list[Strip] = []  # the view's lines, as they were when it was laid out

    @property
    def current(self) -> Key:
        return self.keys[self.cursor] if self.cursor >= 0 else None

    def show(self, keys: Sequence[Key], line_at: Callable[[int], Line], afresh: bool = False) -> None:
        """The cursor stays on its row, wherever that has gone, or else on its nearest neighbour."""
        was, old_cursor = self.current, self.cursor
        self.keys, self.line_at = keys, line_at
        if afresh:
            self.top, self.following, was, old_cursor = (0, 0), True, None, 0
        if was is not None and was in keys:
            self.cursor = keys.index(was)
            self.top = max(self.top[0] + self.cursor - old_cursor, 0) if self.top[0] else 0, self.top[1]
        else:
            start = min(max(old_cursor, 0), len(keys) - 1)
            self.cursor = self._next(start, 1) if self._next(start, 1) >= 0 else self._next(start, -1)
        self.redraw()

    def show_rows(self, rows: Rows, afresh: bool = False) -> None:
        self.show([key for key, _ in rows], lambda number: rows[number][1], afresh)

    def redraw(self) -> None:
        self.view = None
        self.refresh()

    def _next(self, start: int, step: int) -> int:
        numbers = range(start, len(self.keys) if step > 0 else -1, step) if start >= 0 else ()
        return next((number for number in numbers if self.keys[number] is not None), -1)

    def go_to(self, number: int) -> None:
        self.cursor, self.following = number, True
        self.redraw()

    def select(self, key: Key) -> bool:
        if found := key is not None and key in self.keys:
            self.go_to(self.keys.index(key))
        return found

    def step(self, direction: int) -> None:
        if (number := self._next(self.cursor + direction, direction)) >= 0:
            self.go_to(number)

    def move(self, name: str) -> None:
        """up, down, pageup, pagedown, home or end."""
        direction = -1 if name in ("up", "pageup", "home") else 1
        view = self._view()
        if name in ("home", "end"):
            edge = 0 if direction < 0 else len(self.keys) - 1
            self.cursor, self.top = self._next(edge, -direction), (max(edge, 0), 0)
            self.following = self.cursor >= 0
            self.redraw()
        elif name.startswith("page"):
            self.scroll_lines(direction * max(len(view) - 2, 1))
            shown = [row for row, _ in self._view() if self.keys[row] is not None]
            self.cursor = shown[0 if direction < 0 else -1] if shown else self.cursor
        else:
            # A row that is taller than the view is read to its end before the cursor leaves it.
            row, line = view[0 if direction < 0 else -1] if view else (-1, 0)
            unread = row == self.cursor >= 0 and (
                line > 0 if direction < 0 else line + 1 < len(self._strips(row))
            )
            if unread or self._next(self.cursor + direction, direction) < 0:
                self.scroll_lines(direction * (_WHEEL if unread else 1))
            else:
                self.step(direction)

    def scroll_lines(self, lines: int) -> None:
        self._view()
        self.top, self.following = self._shifted(self.top, lines), False
        self.redraw()

    def _strips(self, row: int) -> list[Strip]:
        return self.paint(self.line_at(row), max(self.size.width - _MARGIN - 1, 8))

    def _height(self, row: int) -> int:
        return len(self._strips(row))

    def _shifted(self, place: tuple[int, int], lines: int) -> tuple[int, int]:
        row, line = place[0], place[1] + lines
        while line < 0 < row:
            row -= 1
            line += self._height(row)
        while row < len(self.keys) - 1 and line >= self._height(row):
            line -= self._height(row)
            row += 1
        return row, max(line, 0)

    def _view(self) -> list[tuple[int, int]]:
        if self.view is not None:
            return self.view
        height, last = self.size.height, len(self.keys) - 1
        if last < 0 or not height:
            return []
        top = min(self.top, (last, 0)) if self.top[0] > last else self.top
        if self.following and self.cursor >= 0:
            # Two lines of what comes before and after stay in view, and a heading with its first row.
            start = self._shifted((self.cursor, 0), -2) if self._next(self.cursor - 1, -1) >= 0 else (0, 0)
            end = self._shifted((self.cursor, self._height(self.cursor) + 2), -height)
            top = min(max(min(top, start), end), (self.cursor, 0))
        if last - top[0] < height:
            top = min(top, self._shifted((last, len(self._strips(last))), -height))
        self.top, self.view = top, []
        for row in range(top[0], last + 1):
            self.view += [(row, line) for line in range(top[1] if row == top[0] else 0, self._height(row))]
            if len(self.view) >= height:
                break
        del self.view[height:]
        self.strips = [self._strips(row)[line] for row, line in self.view]
        return self.view

    def _scroll_mark(self, y: int, view: list[tuple[int, int]]) -> str:
        (first, first_line), (last, last_line), total = view[0], view[-1], len(self.keys)
        if not (first or first_line) and last == total - 1 and last_line + 1 >= len(self._strips(last)):
            return " "
        start = first * len(view) // total
        return "▐" if start <= y <= max(start, (last + 1) * len(view) // total - 1) else " "

    def render_line(self, y: int) -> Strip:
        view, base = self._view(), self.rich_style
        if y >= len(view):
            return Strip.blank(self.size.width, base)
        row, strip, bar = view[y][0], self.strips[y], Segment(" ")
        if strip is GAP:
            strip = Strip.blank(self.size.width - _MARGIN - 1, Style())
        elif row == self.cursor:
            cursor = self.get_component_rich_style("painted--cursor" if self.active else "painted--resting")
            bar, base = Segment("▌" if self.active else "▏", cursor), base + Style(bgcolor=cursor.bgcolor)
        mark = Segment(self._scroll_mark(y, view), self.rich_style + self.style_of("faint"))
        return Strip([bar, *strip, Segment(" "), mark]).apply_style(base)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        lines = map(self.line_at, range(min(len(self.keys), viewport.height)))
        return sum(len(self.paint(line, max(width - _MARGIN - 1, 8))) for line in lines)

    def on_resize(self) -> None:
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.scroll_lines(_WHEEL)

    def on_mouse_scroll_up(self) -> None:
        self.scroll_lines(-_WHEEL)

    def on_click(self, event: events.Click) -> None:
        offset, view = event.get_content_offset(self), self._view()
        if offset and offset.y < len(view) and self.keys[row := view[offset.y][0]] is not None:
            self.cursor, self.following = row, False
            self.redraw()
        self.post_message(self.Clicked(self, event.chain == 2))
