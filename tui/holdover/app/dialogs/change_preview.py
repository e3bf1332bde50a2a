"""Shows a change to a file line by line, before it is made."""

from holdover.app import keys
from holdover.app.dialogs.dialog import ListDialog
from holdover.app.lines import Ink, Line, plain
from holdover.app.widgets.bars import Hint
from holdover.app.widgets.row_view import ListRow
from holdover.store.draft import Draft
from holdover.text.markdown.difference import difference

_INKS = {"+": Ink.FOLD, "-": Ink.DISCARD, " ": Ink.MUTED}  # by the sign that starts a unified diff's line


def _diff_line(row: str) -> Line:
    sign, text = row[0], row[1:]
    if sign not in _INKS:
        return plain("⋯", Ink.FAINT)
    return Line(((text, _INKS[sign]),), gutter=((f"{sign} ", _INKS[sign]),))


class ChangePreview(ListDialog[bool]):
    def __init__(self, title: str, notes: list[str], draft: Draft, path: str) -> None:
        lines = [plain("\n".join(notes), gap=True)]
        lines += map(_diff_line, difference(draft.before[path], draft.after[path]))
        super().__init__(title, [ListRow(line) for line in lines])

    def hints(self) -> list[Hint]:
        return [Hint(keys.ENTER, "apply"), *super().hints()]

    def action_apply(self) -> None:
        self.answer(answer=True)

    BINDINGS = [keys.ENTER.runs(action_apply)]
