"""The months beside the timeline, each with a bar for how many entries it has, or how many match."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial

from textual.message import Message

from holdover.app.lines import Ink, Line
from holdover.app.widgets.row_list import RowList
from holdover.app.widgets.row_view import ListRow
from holdover.flows.looking_back.timeline import PastSession

_BAR_COLUMNS = 8


def _line(month: str, entries: int, most: int) -> Line:
    name, year = month.split()
    label = f"{name[:3]} {year} "
    if not entries:
        return Line(((label, Ink.FAINT),))
    bar = "━" * math.ceil(entries / most * _BAR_COLUMNS)
    return Line(((label, Ink.PLAIN), (bar, Ink.KEEP)), tail=((f"{entries:,}", Ink.FAINT),), clipped=True)


class MonthList(RowList, can_focus=False):
    class Picked(Message):
        """A month was clicked."""

    def __init__(self) -> None:
        super().__init__(id="months")
        self.add_class("side")
        self.border_title = "Months"
        self.set_reactive(RowList.active, value=False)

    def fill(self, sessions: Sequence[PastSession], shown: Sequence[PastSession]) -> None:
        entries = Counter({session.month: 0 for session in sessions})
        for session in shown:
            entries[session.month] += len(session.entries)
        most = max(entries.values(), default=0)
        self.show([ListRow(partial(_line, month, total, most), month) for month, total in entries.items()])

    def cursor_moved(self) -> None:
        self.post_message(self.Picked())
