"""What was said around the proposal under the cursor."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from holdover.app.lines import Ink, Line, Spans
from holdover.app.widgets.row_list import RowList
from holdover.app.widgets.row_view import ListRow
from holdover.text import times
from holdover.text.display import clip
from holdover.text.proposals.proposal import Proposal

if TYPE_CHECKING:
    from holdover.flows.reading.paragraphs import Paragraph

_AROUND = 160  # characters on each side of the proposal, and of each neighbouring turn


def _end_of(text: str) -> str:
    if len(text) <= _AROUND:
        return text
    end = text[-_AROUND:]
    return "…" + (end.partition(" ")[2] or end)


def _words(paragraph: "Paragraph", proposal: Proposal) -> Spans:
    if paragraph.position < proposal.turn:
        return ((_end_of(paragraph.text), Ink.MUTED),)
    before, sentence, after = paragraph.text.partition(proposal.text)
    if paragraph.position > proposal.turn:
        return ((clip(paragraph.text, _AROUND), Ink.MUTED),)
    if not sentence:  # An answer is proposed together with its question.
        return ((clip(paragraph.text, _AROUND), Ink.KEEP),)
    rest = after.lstrip()
    space = after.removesuffix(rest)
    return (_end_of(before), Ink.MUTED), (sentence + space, Ink.KEEP), (clip(rest, _AROUND), Ink.MUTED)


class ExchangePane(RowList, can_focus=False):
    def __init__(self) -> None:
        super().__init__(id="exchange")
        self.display = False
        self.set_reactive(RowList.active, value=False)

    def fill(self, proposal: Proposal, paragraphs: Sequence["Paragraph"]) -> None:
        from holdover.app.panes.chat_line import SPEAKERS

        rows = []
        for paragraph in paragraphs:
            name, _ = SPEAKERS[paragraph.turn.speaker]
            line = Line(((f"{name}: ", Ink.KIND), *_words(paragraph, proposal)), gap=True)
            rows.append(ListRow(line, proposal if paragraph.position == proposal.turn else None))
        self.show(rows, from_top=True)
        self.border_title = f"Said at {times.clock(proposal.at)}" if proposal.at else "What was said"
