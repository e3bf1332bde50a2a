"""The keys as they are mapped: first those of the screen at hand, and then all of them."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len, set_cell_size

from holdover.app import keys
from holdover.app.dialogs.dialog import ListDialog
from holdover.app.help_pages import Page
from holdover.app.lines import Ink, Line, Spans, plain
from holdover.app.widgets.bars import Hint
from holdover.app.widgets.row_view import ListRow

_KEY_COLUMN = 9
_COLUMNS_FOR_TWO_LISTS = 76
_LIST_WIDTH = 33
_NOTES = (
    "ctrl+p opens the command palette, which also has the themes.\n"
    "Drag over text to select it, and ctrl+c copies it."
)


class HelpScreen(ListDialog[None]):
    def __init__(self, pages: Sequence[Page]) -> None:
        self.pages, self.shows_all = pages, False
        super().__init__("Keys", self._rows())

    def _rows(self) -> list[ListRow]:
        return [ListRow(line) for line in (self._all_keys() if self.shows_all else self._keys_here())]

    def _keys_here(self) -> list[Line]:
        state, lines = self.app.state, []
        key_width = max(cell_len(state.key_for(key)) for page in self.pages for key in page.keys)
        for page in self.pages:
            cells: list[Spans] = [
                (
                    (f"{state.key_for(key):>{key_width}}  ", Ink.KEY),
                    (set_cell_size(page.keys[key], _LIST_WIDTH - key_width - 1), Ink.PLAIN),
                )
                for key in keys.named_in(state.opened.style, page.keys)
                if state.keymap.is_bound(key)
            ]
            if self.app.size.width >= _COLUMNS_FOR_TWO_LISTS:
                half = (len(cells) + 1) // 2
                cells = [
                    left + right for left, right in zip_longest(cells[:half], cells[half:], fillvalue=())
                ]
            lines += [plain(page.title, Ink.HEADING), *map(Line, cells), Line()]
        return lines[:-1]

    def _all_keys(self) -> list[Line]:
        state, lines = self.app.state, []
        for title, whole_group in keys.GROUPS.items():
            group = keys.named_in(state.opened.style, whole_group)
            lines.append(plain(title, Ink.HEADING))
            for key in group:
                names = " ".join(state.keymap.all_shown(key))
                gutter = ((f"{names:>{_KEY_COLUMN}}  ", Ink.KEY),)
                lines.append(Line(((key.help, Ink.PLAIN),), gutter, gap=key is group[-1]))
        return [*lines, plain(_NOTES, Ink.MUTED)]

    def show_hints(self) -> None:
        other = "keys for here" if self.shows_all else "all keys"
        self.hint_bar.hints = [Hint(keys.HELP, other), *self.hints()]

    def on_resize(self) -> None:
        self.show(self._rows())

    def action_help(self) -> None:
        self.shows_all = not self.shows_all
        self.list.show([], from_top=True)
        self.show(self._rows())
