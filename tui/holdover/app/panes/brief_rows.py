"""The rows of the tab that shows what the next session is told."""

from collections.abc import Sequence

from holdover.app.lines import Ink, Line, plain
from holdover.app.widgets.row_view import ListRow
from holdover.flows.brief.layout import Part
from holdover.text.secrets import mask


def rows(parts: Sequence[Part]) -> list[ListRow]:
    lines = []
    for part in parts:
        if part.label and part.items:
            lines.append(plain(mask(part.label), Ink.MUTED))
        lines += [Line(((mask(item), Ink.PLAIN),), gutter=(("- ", Ink.FAINT),)) for item in part.items]
        lines += [plain(mask(remark)) for remark in part.remarks]
        if lines:
            lines[-1] = lines[-1]._replace(gap=True)
    return [ListRow(line) for line in lines]
