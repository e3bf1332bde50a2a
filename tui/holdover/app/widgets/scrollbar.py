"""Draws Textual's scrollbar half a cell wide, so that it does not compete with a pane's border."""

from typing import Any

from rich.segment import Segment, Segments
from rich.style import Style
from textual.scrollbar import ScrollBarRender


class ThinScrollBar(ScrollBarRender):
    @classmethod
    def render_bar(cls, *arguments: Any, **options: Any) -> Segments:
        bar = super().render_bar(*arguments, **options)
        thumb = Style(color=options["bar_color"], bgcolor=options["back_color"], meta={"@mouse.down": "grab"})
        segments = [
            Segment("▐", thumb) if segment.style and segment.style.meta == thumb.meta else segment
            for segment in bar.segments
        ]
        return Segments(segments, new_lines=True)
