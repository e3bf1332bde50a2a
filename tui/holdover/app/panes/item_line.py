"""How a handoff item is drawn: with its date, and with what is staged for it."""

from collections.abc import Mapping
from datetime import date, timedelta

from holdover.app.lines import Ink, Line, Span, Spans
from holdover.app.panes.entry_line import destination
from holdover.app.state.workspace_state import WorkspaceState
from holdover.app.widgets.row_view import RowView
from holdover.core import approvals
from holdover.store.board_folder import Sighting
from holdover.text import times
from holdover.text.handoff.rearranging import Action
from holdover.text.markdown.document import Entry, EntryKey

_COLUMNS_FOR_A_DATE_COLUMN = 60
_DATE_WIDTH = len("Sep ’26")
_YEAR_GOES_WITHOUT_SAYING = timedelta(days=330)


def short_date(day: date) -> str:
    if date.fromtimestamp(times.now()) - day < _YEAR_GOES_WITHOUT_SAYING:
        return f"{day.day} {day:%b}"
    return f"{day:%b ’%y}"


class ItemLines:
    """Each line is made as it is laid out, so staging a change redraws only the rows in view."""

    def __init__(self, state: WorkspaceState, view: RowView, sources: Mapping[EntryKey, Sighting]) -> None:
        self.state, self.view, self.sources = state, view, sources
        self.garden = state.garden

    def date_of(self, key: EntryKey) -> str:
        source = self.sources.get(key)
        return short_date(date.fromtimestamp(source.at)) if source else ""

    def signed(self, sign: Span, words: Span, when: str = "", remark: Spans = ()) -> Line:
        """A wide pane has a column of dates. In a narrow one, a date follows the words."""
        if self.sources and self.view.size.width >= _COLUMNS_FOR_A_DATE_COLUMN:
            return Line((words,), gutter=((f"{when:>{_DATE_WIDTH}}  ", Ink.FAINT), sign), tail=remark)
        if when and not remark:
            remark = ((when, Ink.FAINT),)
        return Line((words,), gutter=(sign,), tail=remark)

    def line(self, key: EntryKey, item: Entry, *, below: tuple[Spans, ...] = (), gap: bool = False) -> Line:
        sign, words, remark = self._staged(key, item)
        if key in self.garden.selected:
            sign, words = ("◉ ", Ink.KEY), (words[0], Ink.KEEP)
        return self.signed(sign, words, self.date_of(key), remark)._replace(below=below, gap=gap)

    def _staged(self, key: EntryKey, item: Entry) -> tuple[Span, Span, Spans]:
        words, change = approvals.with_counts(item.words, self.state.counts), self.garden.changes.get(key)
        if not change:
            return ("• " if item.bullet else "  ", Ink.FAINT), (words, Ink.PLAIN), ()
        if change.action == Action.REMOVE:
            return ("✗ ", Ink.DISCARD), (words, Ink.GONE), ()
        if change.action == Action.SEND_BACK:
            return ("← ", Ink.KEEP), (words, Ink.MUTED), (("← its board", Ink.KEEP),)
        if change.action == Action.MOVE:
            section = change.to.heading or destination(self.state.opened, change.to.kind)
            return ("→ ", Ink.FOLD), (words, Ink.MUTED), ((f"→ {section}", Ink.FOLD),)
        if change.into == key:
            return ("+ ", Ink.FOLD), (change.text, Ink.FOLD), (("merged", Ink.FOLD),)
        return ("− ", Ink.FOLD), (words, Ink.GONE), ()
