"""The rows that pruning a chat shows in the handoff pane: items that may have had their day."""

from functools import partial
from itertools import groupby

from holdover.app.lines import Ink, Line, Spans, plain
from holdover.app.panes.item_line import ItemLines
from holdover.app.widgets.row_view import ListRow
from holdover.flows.upkeep.noticing import TITLES, Noticed
from holdover.text.handoff.rearranging import Action


def _why(lines: ItemLines, noticed: Noticed) -> tuple[Spans, ...]:
    if not noticed.other:
        return ()
    when = lines.date_of(noticed.other.key)
    lead = f"↳ {when}: " if when else "↳ "
    words, change = (noticed.other.entry.words, Ink.MUTED), lines.garden.changes.get(noticed.other.key)
    if change and change.into:
        words = (change.text, Ink.FOLD)
    elif change and change.action == Action.REMOVE:
        words = (noticed.other.entry.words, Ink.GONE)
    return (((lead, Ink.KIND), words),)


def _line(lines: ItemLines, noticed: Noticed, *, gap: bool) -> Line:
    line = lines.line(noticed.item.key, noticed.item.entry, below=_why(lines, noticed), gap=gap)
    if noticed.day and not line.tail:
        return line._replace(tail=((f"was for {noticed.day.day} {noticed.day:%b %Y}", Ink.FAINT),))
    return line


def rows(lines: ItemLines, noticed: list[Noticed] | None) -> list[ListRow]:
    """`noticed` is None while it is being worked out."""
    if noticed is None:
        return [ListRow(plain("Reading it through…", Ink.MUTED))]
    if not noticed:
        return [ListRow(plain("Nothing looks repeated, answered or past its date.", Ink.MUTED))]
    list_rows = []
    for reason, members in groupby(noticed, key=lambda each: each.reason):
        group = list(members)
        list_rows.append(ListRow(Line(((TITLES[reason], Ink.HEADING), (f"  {len(group)}", Ink.FAINT)))))
        list_rows += [
            ListRow(partial(_line, lines, each, gap=bool(each.other) or each is group[-1]), each.item.key)
            for each in group
        ]
    return list_rows
