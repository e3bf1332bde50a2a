"""Draws rows in a scrolling view. Only those in view are laid out, so ten thousand cost no more than ten."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual import getters
from textual.cache import LRUCache
from textual.geometry import Size
from textual.reactive import reactive, var
from textual.scroll_view import ScrollView
from textual.selection import Selection
from textual.strip import Strip

from holdover.app.base import BaseApp
from holdover.app.lines import Line
from holdover.app.widgets.painter import GAP, INK_CLASSES, Painted, Painter
from holdover.app.widgets.scrollbar import ThinScrollBar
from holdover.app.widgets.viewport import Position, Viewport

_MARGINS = 3  # the cursor's bar on the left; a space and the scrollbar on the right
_LEAST_WIDTH = 8
_MOST_STRIPS = 300
# A selection names a line as row * this + line, which holds while the rows above are only guessed at.
_LINES_PER_ROW = 1_000_000


class ListRow(NamedTuple):
    line: Line | Callable[[], Line]  # A function is called each time that the row is laid out.
    key: Hashable | None = None  # None for a row that the cursor passes over


class RowView(ScrollView, inherit_bindings=False):
    COMPONENT_CLASSES = INK_CLASSES | {"rows--cursor", "rows--resting"}
    ALLOW_SELECT = True

    app = getters.app(BaseApp)
    cursor: var[int | None] = var(None, init=False)
    active = reactive(default=True, init=False)  # whether the keys are for this list

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.rows: Sequence[ListRow] = []
        self.painter = Painter(self)
        self.viewport = Viewport(measure=lambda row: len(self._painted(row)))
        self.follows_cursor = True  # until the view is scrolled some other way
        self.leads_in = True  # whether the top is shown while the cursor is on its first row
        self.in_view: list[Position] = []
        self._lines: list[Painted] = []
        self._laid_out_width = 0
        self._painted_rows: dict[int, list[Painted]] = {}  # since the last lay-out
        self._style: Style | None = None
        self._strips: LRUCache[tuple[Position, Style, Style | None], tuple[Painted, Strip]] = LRUCache(
            _MOST_STRIPS
        )

    @property
    def line_width(self) -> int:
        """How many cells a line has."""
        return self.size.width - _MARGINS

    def _paint(self, row: ListRow, width: int) -> list[Painted]:
        line = row.line if isinstance(row.line, Line) else row.line()
        return self.painter.paint(line, max(width - _MARGINS, _LEAST_WIDTH))

    def _painted(self, row: int) -> list[Painted]:
        if row not in self._painted_rows:
            self._painted_rows[row] = self._paint(self.rows[row], self._laid_out_width)
        return self._painted_rows[row]

    def lay_out(self) -> None:
        """Works out what is in view, after the rows, the cursor or the size have changed."""
        if self.size.width != self._laid_out_width:
            self._strips.clear()
        self._laid_out_width, height = self.size
        self._painted_rows.clear()
        if not height:
            self.in_view = []
            return
        if self.follows_cursor and self.cursor is not None:
            if self.leads_in and not any(
                self.rows[row].key is not None for row in range(self.cursor - 1, -1, -1)
            ):
                self.viewport.top = Position()  # The cursor is on its first row: show what leads up to it.
            self.viewport.reveal(self.cursor, height)
        self.in_view = self.viewport.visible(height)
        self._lines = [self._painted(row)[line] for row, line in self.in_view]
        self._move_scrollbar()
        self.refresh()

    def _move_scrollbar(self) -> None:
        """Assigning `virtual_size` lays the whole screen out, so it is done only to add or remove a bar."""
        size = Size(0, self.viewport.total_lines())
        if (size.height > self.size.height) != self.show_vertical_scrollbar:
            self.virtual_size = size
        else:
            self.set_reactive(RowView.virtual_size, size)
        lines_above = self.viewport.lines_above()
        self.set_reactive(RowView.scroll_y, lines_above)
        self.set_reactive(RowView.scroll_target_y, lines_above)
        if self.show_vertical_scrollbar or size.height > self.size.height:
            self.vertical_scrollbar.renderer = ThinScrollBar  # type: ignore[misc]  # Textual documents this.
            self.vertical_scrollbar.window_virtual_size = size.height
            self.vertical_scrollbar.position = lines_above

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        """The wheel has turned, or the scrollbar was dragged."""
        lines = round(new_value) - round(old_value)
        if not lines or not self.rows:
            return
        if new_value >= self.max_scroll_y:
            self.viewport.jump_to_end()
        elif new_value and abs(lines) <= self.size.height:
            self.viewport.scroll_by(lines)
        else:
            self.viewport.jump_to(round(new_value))
        self.follows_cursor = False
        self.lay_out()

    def watch_cursor(self) -> None:
        self.lay_out()

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style depends on the focus, so Textual need not work them all out again."""

    def on_resize(self) -> None:
        self.lay_out()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.painter.styles_changed()
        self._style = None
        self._lines = []

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        """For a dialog, which is as tall as its rows. A screenful of them is enough to tell."""
        return sum(len(self._paint(row, width)) for row in self.rows[: viewport.height])

    def render_line(self, y: int) -> Strip:
        if self.rows and (not self._lines or self._laid_out_width != self.size.width):
            self.lay_out()
        if y >= len(self.in_view):
            return Strip.blank(self.size.width, self._base_style())
        position, painted = self.in_view[y], self._lines[y]
        cursor = None
        if position.row == self.cursor and painted is not GAP:
            cursor = self.get_component_rich_style("rows--cursor" if self.active else "rows--resting")
        name = position, self._base_style(), cursor
        framed_from, strip = self._strips.get(name, (None, None))
        if strip is None or framed_from is not painted:
            strip = self._framed(painted, cursor).apply_offsets(0, _address(position))
            self._strips[name] = painted, strip
        return self._with_selection(strip, painted, position)

    def _base_style(self) -> Style:
        """As `rich_style`, which is worked out afresh on each use."""
        if self._style is None:
            self._style = self.rich_style
        return self._style

    def _framed(self, painted: Painted, cursor: Style | None) -> Strip:
        bar, style = Segment(" "), self._base_style()
        if cursor:
            bar = Segment("▌" if self.active else "▏", cursor)
            style += Style(bgcolor=cursor.bgcolor)
        words = painted.strip.adjust_cell_length(self._laid_out_width - _MARGINS)
        row = Segment.apply_style([bar, *words, Segment(" ")], style)
        return Strip([*row, Segment(" ", self._base_style())])  # The scrollbar covers the last cell.

    def _with_selection(self, strip: Strip, painted: Painted, position: Position) -> Strip:
        span = _selected_span(self.text_selection, painted, position)
        if not span or not painted.words[span]:
            return strip
        start = cell_len(strip.text[: 1 + painted.words_start + span.start])
        end = start + cell_len(painted.words[span].rstrip())
        highlight = Style(bgcolor=self.screen.get_component_rich_style("screen--selection").bgcolor)
        selected = Strip(Segment.apply_style(strip.crop(start, end), post_style=highlight))
        whole = Strip.join([strip.crop(0, start), selected, strip.crop(end, strip.cell_length)])
        return whole.apply_offsets(0, _address(position))

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        """The selected words, with no gutter, and with wrapped lines joined again."""
        first = selection.start.y // _LINES_PER_ROW if selection.start else 0
        last = selection.end.y // _LINES_PER_ROW if selection.end else len(self.rows)
        parts = []
        for row in range(len(self.rows))[first : last + 1]:
            for line, painted in enumerate(self._painted(row)):
                if span := _selected_span(selection, painted, Position(row, line)):
                    parts.append(painted.words[span] + painted.ending)
        return "".join(parts).rstrip("\n"), "\n"


def _address(position: Position) -> int:
    return position.row * _LINES_PER_ROW + position.line


def _selected_span(selection: Selection | None, painted: Painted, position: Position) -> slice | None:
    """The part of the line's words that is selected."""
    span = selection.get_span(_address(position)) if selection else None
    if span is None:
        return None
    start, end = span
    words_start = 1 + painted.words_start  # The cursor's bar comes first.
    stop = len(painted.words) if end < 0 else max(end - words_start, 0)
    return slice(max(start - words_start, 0), stop)
