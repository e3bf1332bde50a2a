"""Single lines of text: a plain bar, the notice, and the keys that matter now."""

from typing import NamedTuple

from rich.cells import cell_len
from textual import events, getters
from textual.geometry import Size
from textual.reactive import reactive, var
from textual.strip import Strip
from textual.widget import Widget

from holdover.app.base import BaseApp
from holdover.app.keys import Key
from holdover.app.lines import Ink, Line, Span, plain
from holdover.app.state.workspace_state import Notice
from holdover.app.widgets.painter import INK_CLASSES, Painter

_HINT_SPACING = "  "


class Bar(Widget):
    COMPONENT_CLASSES = INK_CLASSES
    ALLOW_SELECT = False

    app = getters.app(BaseApp)
    line = reactive(Line(), init=False)

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id=id)
        self.painter = Painter(self)

    def watch_line(self, line: Line) -> None:
        """Laying the screen out is slow, so it is asked for only when the height changes."""
        if self.size.width and len(self.painter.paint(line, self.size.width)) != self.size.height:
            self.refresh(layout=True)

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self.painter.forget_styles()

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


class Hint(NamedTuple):
    key: Key
    label: str
    rank: int = 0  # Where there is no room for all, the highest ranks go first. Rank 0 always stays.


class HintBar(Bar):
    """Names each key as it is mapped. A click on a hint presses its key."""

    hints: var[list[Hint]] = var(list, init=False)

    def watch_hints(self) -> None:
        spans: list[Span] = []
        for hint in self._fitting():
            if spans:
                spans.append((_HINT_SPACING, Ink.MUTED))
            spans += [(self.app.state.key_for(hint.key), Ink.KEY), (f" {hint.label}", Ink.MUTED)]
        self.line = Line(tuple(spans))

    def on_resize(self) -> None:
        self.watch_hints()

    def _width_of(self, hint: Hint) -> int:
        return cell_len(f"{self.app.state.key_for(hint.key)} {hint.label}{_HINT_SPACING}")

    def _fitting(self) -> list[Hint]:
        room = (self.size.width or self.app.size.width - self.styles.gutter.width) + len(_HINT_SPACING)
        hints = self.hints
        while sum(map(self._width_of, hints)) > room and any(hint.rank for hint in hints):
            highest = max(hint.rank for hint in hints)
            hints = [hint for hint in hints if hint.rank < highest]
        return hints

    def on_click(self, event: events.Click) -> None:
        offset = event.get_content_offset(self)
        if offset is None or offset.y:
            return
        edge = 0
        for hint in self._fitting():
            edge += self._width_of(hint)
            if offset.x < edge:
                self.app.press_key(hint.key)
                return
