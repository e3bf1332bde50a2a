"""Wraps a Line to a width, and colours it from the stylesheet."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rich.cells import cell_len, chop_cells
from rich.style import Style
from rich.text import Text
from textual.cache import LRUCache
from textual.strip import Strip
from textual.widget import Widget

from holdover.app.lines import Ink, Line, Spans
from holdover.text.display import safe

INK_CLASSES = {f"ink--{ink}" for ink in Ink}
# A word and the space after it. Each Chinese or Japanese character is one, with the marks that cling to it.
_WORD = re.compile(r"[\u3040-\u9fff][\u3099\u309a、。，！？」』）ー]*\s*|[^\s\u3040-\u9fff]+\s*|\s+")
_LEAST_ROOM = 4
_TAB_SIZE = 4
_MOST_CACHED = 500


class Painted(NamedTuple):
    """One line of the screen, with what a selection of it copies."""

    strip: Strip
    words: str = ""  # without the gutter and the tail
    words_start: int = 0  # how many characters of the strip come before them
    ending: str = "\n"  # empty where the line is only wrapped


GAP = Painted(Strip([]))


class _Piece(NamedTuple):
    text: Text
    ending: str


class Painter:
    """Paints for one widget, which has INK_CLASSES among its COMPONENT_CLASSES."""

    def __init__(self, widget: Widget) -> None:
        self.widget = widget
        self.styles: dict[Ink, Style] = {}
        self.cache: LRUCache[tuple[Line, int], list[Painted]] = LRUCache(_MOST_CACHED)
        self.may_be_stale = False

    def styles_changed(self) -> None:
        """Mostly it is a border that has changed, and all that was painted still holds."""
        self.may_be_stale = True

    def _drop_if_recoloured(self) -> None:
        before, self.styles, self.may_be_stale = self.styles, {}, False
        if any(self._style(ink) != style for ink, style in before.items()):
            self.cache.clear()

    def paint(self, line: Line, width: int) -> list[Painted]:
        if self.may_be_stale:
            self._drop_if_recoloured()
        painted = self.cache.get((line, width))
        if painted is None:
            painted = self.cache[line, width] = self._paint(line, width)
        return painted

    def _style(self, ink: Ink) -> Style:
        """With no background, so that the cursor's shows through."""
        if ink not in self.styles:
            style = self.widget.get_component_rich_style(f"ink--{ink}")
            self.styles[ink] = Style(
                color=style.color, bold=style.bold, strike=style.strike, underline=style.underline
            )
        return self.styles[ink]

    def _text(self, spans: Spans) -> Text:
        return Text.assemble(*((safe(words).expandtabs(_TAB_SIZE), self._style(ink)) for words, ink in spans))

    def _paint(self, line: Line, width: int) -> list[Painted]:
        gutter, tail = self._text(line.gutter), self._text(line.tail)
        room = max(width - gutter.cell_len, _LEAST_ROOM)
        tail.truncate(room, overflow="ellipsis")
        fit = _clipped if line.clipped else _wrapped
        room_beside_tail = room - tail.cell_len - 1 if tail else room

        pieces = fit(self._text(line.body), room_beside_tail if line.clipped else room)
        last_words = pieces[-1].text.plain.rstrip()
        if tail and last_words and cell_len(last_words) > room_beside_tail:
            if line.tail_gives_way:
                tail = Text()
            else:
                pieces.append(_Piece(Text(), ""))
        tail_at = len(pieces) - 1
        for spans in line.below:
            pieces += fit(self._text(spans), room)

        painted = []
        for number, (text, ending) in enumerate(pieces):
            words = text.plain
            lead = Text(" " * gutter.cell_len) if number else gutter
            if tail and number == tail_at:
                text.rstrip()
                text = text + " " * (room - text.cell_len - tail.cell_len) + tail
            strip = Strip((lead + text).render(self.widget.app.console)).adjust_cell_length(width)
            painted.append(Painted(strip, words, len(lead), ending))
        if line.gap:
            painted.append(GAP)
        return painted


def _clipped(text: Text, room: int) -> list[_Piece]:
    text.plain = text.plain.replace("\n", " ")
    text.truncate(max(room, 1), overflow="ellipsis")
    return [_Piece(text, "\n")]


def _wrapped(text: Text, room: int) -> list[_Piece]:
    pieces = []
    for paragraph in text.split(allow_blank=True):
        *wrapped, last = paragraph.divide(_breaks(paragraph.plain, room))
        pieces += [_Piece(part, "") for part in wrapped]
        pieces.append(_Piece(last, "\n"))
    return pieces


def _breaks(text: str, width: int) -> Iterator[int]:
    """Where to wrap. Rich breaks only at spaces, and Chinese and Japanese have none."""
    used = 0
    for word in _WORD.finditer(text):
        position = word.start()
        is_too_long = cell_len(word[0].rstrip()) > width
        for piece in chop_cells(word[0], width) if is_too_long else [word[0]]:
            if used and used + cell_len(piece.rstrip()) > width and piece.strip():
                yield position
                used = 0
            used += cell_len(piece)
            position += len(piece)
