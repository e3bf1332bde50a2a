"""The project's discarded entries. Its answer is the one to restore."""

from holdover.app import keys
from holdover.app.dialogs.dialog import ListDialog
from holdover.app.lines import Ink, Line, Spans, plain
from holdover.app.widgets.bars import Hint
from holdover.app.widgets.row_view import ListRow
from holdover.core.place import Place
from holdover.flows import history
from holdover.store.journal import Change, Removed
from holdover.text import times
from holdover.text.display import ago


def _line(change: Change, entry: Removed) -> Line:
    kind: Spans = ((f"{entry.kind}: ", Ink.KIND),) if entry.kind else ()
    when = ago(times.now() - change.at)
    if change.verb != "triage":  # Nearly all come from one.
        when = f"{change.verb} · {when}"
    return Line((*kind, (entry.text, Ink.PLAIN)), tail=((when, Ink.FAINT),))


class DiscardedScreen(ListDialog[Removed]):
    def __init__(self, place: Place) -> None:
        discarded = history.discarded(place)
        self.entries = [entry for _, entry in discarded]
        rows = [ListRow(_line(change, entry), number) for number, (change, entry) in enumerate(discarded)]
        nothing = ListRow(plain("Nothing has been discarded in this project.", Ink.MUTED))
        super().__init__("Discarded", rows or [nothing])

    def hints(self) -> list[Hint]:
        return [Hint(keys.ENTER, "restore"), *super().hints()] if self.entries else super().hints()

    def action_restore(self) -> None:
        if self.list.cursor is not None:
            self.answer(self.entries[self.list.cursor])

    BINDINGS = [keys.ENTER.runs(action_restore)]
