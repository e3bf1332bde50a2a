"""Every key, as it is mapped."""

from holdover.app import keys
from holdover.app.dialogs.dialog import ListDialog
from holdover.app.lines import Ink, Line, plain
from holdover.app.widgets.row_view import ListRow
from holdover.text.sections import Style

_KEY_COLUMN = 9
_NOTES = (
    "ctrl+p opens the command palette, which also has the themes.\n"
    "Drag over text to select it, and ctrl+c copies it."
)


class HelpScreen(ListDialog[None]):
    def __init__(self, keymap: keys.Keymap, style: Style) -> None:
        lines = []
        for title, whole_group in keys.GROUPS.items():
            group = keys.named_in(style, whole_group)
            lines.append(plain(title, Ink.HEADING))
            for key in group:
                names = " ".join(keymap.all_shown(key))
                gutter = ((f"{names:>{_KEY_COLUMN}}  ", Ink.KEY),)
                lines.append(Line(((key.help, Ink.PLAIN),), gutter, gap=key is group[-1]))
        lines.append(plain(_NOTES, Ink.MUTED))
        super().__init__("Keys", [ListRow(line) for line in lines])
