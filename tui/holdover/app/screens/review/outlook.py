"""The handoff as it will be once review's verdicts are applied."""

from collections.abc import Mapping
from dataclasses import dataclass

from textual.message import Message

from holdover.app.dialogs.dialog import ListDialog
from holdover.app.lines import Ink, Line, plain
from holdover.app.panes.handoff_changes import Fate, Part, merged
from holdover.app.panes.handoff_rows import SIGN_INK, WORDS_INK
from holdover.app.widgets.row_list import RowList
from holdover.app.widgets.row_view import ListRow
from holdover.core.place import Place
from holdover.flows.looking_back import review
from holdover.flows.looking_back.review import KeptKey
from holdover.flows.triage.verdicts import Verdict
from holdover.problems import Problem, explain
from holdover.text.markdown.document import Heading

TITLE = "The handoff as it will be"


@dataclass
class Outlook(Message):
    parts: list[Part]
    obstacle: str = ""  # why the verdicts cannot be applied

    def changed(self) -> list[Part]:
        return [part for part in self.parts if part.key and part.fate != Fate.STAYS]

    def summary(self) -> str:
        fates = [part.fate for part in self.changed()]
        return f"staged: +{fates.count(Fate.COMES)} −{fates.count(Fate.GOES)}" if fates else ""


def work_out(place: Place, folds: Mapping[KeptKey, Verdict]) -> Outlook:
    """Nothing is written."""
    draft, before = place.draft(), place.readable_handoff()
    try:
        if folds:
            review.stage(place, draft, folds)
    except (Problem, OSError) as error:
        return Outlook(merged(before, None), explain(error))
    return Outlook(merged(before, draft.after.get(place.handoff_path)))


def _line(part: Part, *, gap: bool) -> Line:
    if isinstance(part.piece, Heading):
        return plain(part.piece.title, Ink.HEADING if part.fate == Fate.STAYS else WORDS_INK[part.fate])
    sign = ("• ", Ink.FAINT) if part.fate == Fate.STAYS else (f"{part.fate} ", SIGN_INK[part.fate])
    return Line(((part.piece.words, WORDS_INK[part.fate]),), gutter=(sign,), gap=gap)


def rows(outlook: Outlook) -> list[ListRow]:
    """The cursor goes from change to change."""
    if outlook.obstacle:
        return [ListRow(plain(f"! {outlook.obstacle}", Ink.ERROR))]
    if not outlook.parts:
        return [ListRow(plain("Nothing has been folded yet.", Ink.MUTED))]
    list_rows = []
    for part, following in zip(outlook.parts, [*outlook.parts[1:], None], strict=True):
        line = _line(part, gap=following is not None and following.key is None)
        is_change = part.key and part.fate != Fate.STAYS
        list_rows.append(ListRow(line, (part.fate, part.key) if is_change else None))
    return list_rows


class OutlookPane(RowList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(id="outlook")
        self.border_title, self.leads_in = TITLE, False
        self.set_reactive(RowList.active, value=False)

    def fill(self, outlook: Outlook) -> None:
        """The view goes to the newest change."""
        known = {row.key for row in self.rows}
        self.show(rows(outlook))
        self.border_subtitle = outlook.summary()
        self.select(next((row.key for row in self.rows if row.key and row.key not in known), None))


class OutlookDialog(ListDialog[None]):
    def __init__(self, outlook: Outlook) -> None:
        super().__init__(TITLE, rows(outlook))
        self.frame.border_subtitle = outlook.summary()
        self.list.leads_in = False
