"""Single lines of text: a plain bar, the notice, and the keys that matter now."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual import events, getters
from textual.geometry import Size
from textual.reactive import reactive, var
from textual.strip import Strip
from textual.widget import Widget

from holdover.app import keys
from holdover.app.base import BaseApp
from holdover.app.keys import Key
from holdover.app.lines import Ink, Line, Span, Spans, plain
from holdover.app.state.workspace_state import Notice
from holdover.app.widgets.painter import INK_CLASSES, Painter

_HINT_SPACING = "  "


def _cells(spans: Spans) -> int:
    return sum(cell_len(words) for words, _ in spans)


class Bar(Widget):
    COMPONENT_CLASSES = INK_CLASSES
    ALLOW_SELECT = False

    app = getters.app(BaseApp)
    line = reactive(Line(), init=False)

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.painter = Painter(self)

    @property
    def room(self) -> int:
        """How many cells its line has; before the first lay-out, a guess."""
        return self.size.width or self.app.size.width - self.styles.gutter.width

    def watch_line(self, line: Line) -> None:
        """Laying the screen out is slow, so it is asked for only when the height changes."""
        if self.size.width and len(self.painter.paint(line, self.size.width)) != self.size.height:
            self.refresh(layout=True)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.painter.styles_changed()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.painter.paint(self.line, width))

    def render_line(self, y: int) -> Strip:
        painted = self.painter.paint(self.line, self.size.width)
        if y >= len(painted):
            return Strip.blank(self.size.width, self.rich_style)
        return painted[y].strip.apply_style(self.rich_style)


class NoticeBar(Bar):
    """Shows what `state.say` was last given."""

    def on_mount(self) -> None:
        self.watch(self.app.state, "notice", self.show_notice)

    def show_notice(self, notice: Notice) -> None:
        self.line = plain(notice.text, notice.ink) if notice.text else Line()


class TitleLine(Bar):
    """Keeps its title whole, and has beside it the fullest of several tails that there is room for."""

    def __init__(self) -> None:
        super().__init__()
        self.title: Spans = ()
        self.tails: Sequence[Spans] = ()

    def show(self, title: Spans, *tails: Spans) -> None:
        self.title, self.tails = title, tails
        self.on_resize()

    def on_resize(self) -> None:
        room = self.room - _cells(self.title) - len(_HINT_SPACING)
        tail = next((tail for tail in self.tails if _cells(tail) <= room), ())
        self.line = Line(self.title, tail=tail, clipped=True)


class Hint(NamedTuple):
    key: Key
    label: str
    rank: int = 0  # Where there is no room for all, the highest ranks go first. Rank 0 always stays.
    short: str = ""  # the label for when even rank 0 would not fit
    opposite: Key | None = None  # for a pair, such as left and right


HELP_HINT = Hint(keys.HELP, "help")


def arrows_hint(label: str) -> Hint:
    """For a box that is typed in, where only the arrows themselves move."""
    return Hint(Key("up"), label, opposite=Key("down"))


class HintBar(Bar):
    """Names each key as it is mapped. A click on a hint presses its key."""

    hints: var[list[Hint]] = var(list, init=False)

    def watch_hints(self) -> None:
        spans: list[Span] = []
        for hint in self.fitting():
            if spans:
                spans.append((_HINT_SPACING, Ink.MUTED))
            spans += self._spans(hint)
        self.line = Line(tuple(spans))

    def on_resize(self) -> None:
        self.watch_hints()

    def _spans(self, hint: Hint) -> Spans:
        names = " ".join(self.app.state.key_for(key) for key in (hint.key, hint.opposite) if key)
        return (names, Ink.KEY), (f" {hint.label}", Ink.MUTED)

    def _width_of(self, hint: Hint) -> int:
        return _cells(self._spans(hint)) + len(_HINT_SPACING)

    def fitting(self) -> list[Hint]:
        room = self.room + len(_HINT_SPACING)
        hints = [hint for hint in self.hints if self.app.state.keymap.is_bound(hint.key)]
        if sum(self._width_of(hint) for hint in hints if not hint.rank) > room:
            hints = [hint._replace(label=hint.short or hint.label) for hint in hints]
        while sum(map(self._width_of, hints)) > room and any(hint.rank for hint in hints):
            hints.remove(max(reversed(hints), key=lambda hint: hint.rank))
        return hints

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y:
            return
        edge = 0
        for hint in self.fitting():
            start, edge = edge, edge + self._width_of(hint)
            if offset.x < edge:
                is_past_first_key = offset.x > start + cell_len(self.app.state.key_for(hint.key))
                self.app.press_key(hint.opposite if hint.opposite and is_past_first_key else hint.key)
                return
