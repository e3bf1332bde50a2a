"""The session that a kept entry came from, beside the list, since an old note may not explain itself."""

from holdover.app.lines import Ink, Line, plain
from holdover.app.panes.past_line import past_line
from holdover.app.widgets.row_list import RowList
from holdover.app.widgets.row_view import ListRow
from holdover.core.place import Place
from holdover.flows.looking_back.review import Kept
from holdover.text import times
from holdover.text.display import days_ago


class Origin(RowList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(id="origin")
        self.border_title = "Its session"
        self.set_reactive(RowList.active, value=False)

    def fill(self, place: Place, kept: Kept | None) -> None:
        session = self.app.state.pasts.of(place, kept.board.path) if kept else None
        if not kept or not session:
            self.show([], from_top=True)
            return
        when = f"{times.written_day(session.at)} · {days_ago(times.days_between(session.at, times.now()))}"
        rows = [
            ListRow(Line(((session.title, Ink.STRONG),), clipped=True)),
            ListRow(plain(when, Ink.FAINT, gap=True)),
        ]
        for entry in session.entries:
            is_the_one = (entry.time, entry.text) == (kept.entry.time, kept.entry.text)
            rows.append(ListRow(past_line(entry, is_narrow=True), entry.position if is_the_one else None))
        self.show(rows, from_top=True)
