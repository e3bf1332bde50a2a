"""Turns spans of plain text into strips. Nothing here parses markup, so a person's text stays text."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rich.cells import cell_len, chop_cells
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.strip import Strip
from textual.widget import Widget

from holdover.text.display import safe

Span = tuple[str, str]  # text, and a role that the stylesheet colours
Spans = tuple[Span, ...]
GAP = Strip([])
_WORD = re.compile(r"[\u3040-\u9fff][\u3099\u309a、。，！？」』）ー]*\s*|[^\s\u3040-\u9fff]+\s*|\s+")
_ROLES = "muted faint strong heading key kind keep fold discard gone notice match cursor resting"


class Line(NamedTuple):
    """One row of a list. It wraps under its gutter, unless it is `clipped`."""

    body: Spans = ()
    gutter: Spans = ()
    tail: Spans = ()  # set to the right of the last line
    below: Spans = ()
    clipped: bool = False
    gap: bool = False  # an empty line follows


def plain(text: str, role: str = "", gap: bool = False) -> Line:
    return Line(((text, role),), gap=gap)


class Painted(Widget):
    COMPONENT_CLASSES = {f"painted--{role}" for role in _ROLES.split()}
    ALLOW_SELECT = False

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.role_styles: dict[str, Style] = {}
        self.painted: dict[tuple[Line, int], list[Strip]] = {}

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.role_styles.clear()
        self.painted.clear()

    def style_of(self, role: str) -> Style:
        if role not in self.role_styles:
            style = self.get_component_rich_style(f"painted--{role}") if role else self.rich_style
            self.role_styles[role] = Style(
                color=style.color, bold=style.bold, strike=style.strike, underline=style.underline
            )
        return self.role_styles[role]

    def text(self, spans: Spans) -> Text:
        return Text.assemble(*((safe(text).expandtabs(4), self.style_of(role)) for text, role in spans))

    def strip(self, *parts: Text) -> Strip:
        return Strip([segment for part in parts for segment in part.render(self.app.console)])

    def paint(self, line: Line, width: int) -> list[Strip]:
        if (strips := self.painted.get((line, width))) is None:
            if len(self.painted) > 500:
                self.painted.clear()
            strips = self.painted[line, width] = self._paint(line, width)
        return strips

    def _paint(self, line: Line, width: int) -> list[Strip]:
        gutter, tail = self.text(line.gutter), self.text(line.tail)
        room = max(width - gutter.cell_len, 4)
        tail.truncate(room, overflow="ellipsis")

        def fitted(spans: Spans, room: int) -> list[Text]:
            text = self.text(spans)
            if not line.clipped:
                return [
                    row
                    for part in text.split(allow_blank=True)
                    for row in part.divide(_breaks(part.plain, room))
                ]
            text.truncate(max(room, 1), overflow="ellipsis")
            return [text]

        rows = fitted(line.body, room - (tail.cell_len + 1) * (line.clipped and bool(tail)))
        if tail:
            rows[-1].rstrip()
            if rows[-1].cell_len + tail.cell_len >= room + line.clipped and rows[-1]:
                rows.append(Text())
            rows[-1] = rows[-1] + " " * (room - rows[-1].cell_len - tail.cell_len) + tail
        if line.below:
            rows += [row for part in _split(line.below) for row in fitted(part, room)]
        indent = Text(" " * gutter.cell_len)
        strips = [
            self.strip(indent if n else gutter, row).adjust_cell_length(width) for n, row in enumerate(rows)
        ]
        return strips + [GAP] * line.gap


def _breaks(text: str, width: int) -> Iterator[int]:
    """Where to wrap. Rich breaks only at spaces, and Chinese and Japanese have none."""
    used = 0
    for word in _WORD.finditer(text):
        at = word.start()
        for piece in chop_cells(word[0], width) if cell_len(word[0].rstrip()) > width else [word[0]]:
            if used and used + cell_len(piece.rstrip()) > width and piece.strip():
                yield at
                used = 0
            used, at = used + cell_len(piece), at + len(piece)


def _split(spans: Spans) -> list[Spans]:
    """The parts between spans that are a line break and nothing else."""
    parts: list[Spans] = [()]
    for span in spans:
        if span[0] == "\n":
            parts.append(())
        else:
            parts[-1] += (span,)
    return parts


class Hint(NamedTuple):
    key: str
    label: str
    act: Callable[[], object] | None = None


class Bar(Painted):
    """A line of text, or of keys that can also be clicked."""

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.line = Line()
        self.hints: list[Hint] = []
        self.lines_shown = 1

    def show(self, line: Line) -> None:
        if line != self.line:
            self.line = line
            self.fit()
            self.refresh()

    def fit(self) -> None:
        if (
            self.size.width
            and (height := min(len(self.paint(self.line, self.size.width)), 4)) != self.lines_shown
        ):
            self.styles.height = self.lines_shown = height

    def on_resize(self) -> None:
        self.fit()

    def offer(self, hints: list[Hint], clipped: bool = True) -> None:
        self.hints = hints
        spans = [span for key, label, _ in hints for span in ((key, "key"), (f" {label}  ", "muted"))]
        if spans:
            spans[-1] = spans[-1][0].rstrip(), "muted"
        self.show(Line(tuple(spans), clipped=clipped))

    def on_click(self, event: events.Click) -> None:
        edge = 1
        for hint in self.hints:
            edge += hint_width(hint)
            if event.x < edge:
                if hint.act and not event.y:
                    hint.act()
                return

    def render_line(self, y: int) -> Strip:
        strips = self.paint(self.line, self.size.width)
        strip = strips[y] if y < len(strips) else Strip([Segment(" " * self.size.width)])
        return strip.apply_style(self.rich_style)


def hint_width(hint: Hint) -> int:
    return cell_len(f"{hint.key} {hint.label}  ")
