"""The reader's list. Its cursor is on a paragraph, and within that on a sentence."""

from collections.abc import Hashable, Sequence
from functools import partial

from textual.reactive import var

from holdover.app.lines import Ink, Line, Spans, highlighted
from holdover.app.panes import chat_line
from holdover.app.widgets.row_list import RowList
from holdover.app.widgets.row_view import ListRow
from holdover.app.widgets.viewport import Position
from holdover.flows.reading.locating import closest_to
from holdover.flows.reading.paragraphs import Paragraph
from holdover.text.markdown import edits

_SHARE_OF_VIEW_ABOVE = 3  # A place that is jumped to has a third of the view above it.


class _Rows(Sequence[ListRow]):
    """Makes a row only when it is asked for. A row's key is its number."""

    def __init__(self, view: "Conversation") -> None:
        self.view = view

    def __len__(self) -> int:
        return len(self.view.paragraphs)

    def __getitem__(self, number: int) -> ListRow:  # type: ignore[override]  # Only a dialog slices its rows.
        if not 0 <= number < len(self):
            raise IndexError(number)
        return ListRow(partial(self.view.line, number), number)


class Conversation(RowList):
    sentence_number = var(0, init=False)

    def __init__(self) -> None:
        super().__init__(id="conversation")
        self.add_class("main")
        self.paragraphs: Sequence[Paragraph] = []
        self.words: list[str] = []  # to mark
        self.on_the_board: set[str] = set()
        self.unfolded: set[int] = set()

    def fill(self, paragraphs: Sequence[Paragraph]) -> None:
        self.paragraphs = paragraphs
        self.show(_Rows(self), from_top=True)

    @property
    def paragraph(self) -> Paragraph | None:
        return None if self.cursor is None else self.paragraphs[self.cursor]

    @property
    def sentence(self) -> str:
        """The one under the cursor; empty on tool calls."""
        sentences = self.paragraph.sentences() if self.paragraph else []
        return sentences[min(self.sentence_number, len(sentences) - 1)] if sentences else ""

    def _number_of(self, key: Hashable | None) -> int | None:
        return key if isinstance(key, int) and key < len(self.paragraphs) else None

    def go_to(self, number: int, words: str) -> None:
        """Jumps to a paragraph, and to its sentence that is most like the words."""
        if all(position.row != number for position in self.in_view):
            lines_above = self.app.size.height // _SHARE_OF_VIEW_ABOVE
            self.viewport.top = self.viewport.shifted(Position(number), -lines_above)
        self.select(number)
        self.sentence_number = closest_to(words, self.paragraphs[number].sentences())

    def cursor_moved(self) -> None:
        self.sentence_number = 0

    def watch_sentence_number(self) -> None:
        self.lay_out()

    def turn_sentence(self, step: int) -> None:
        """Past a paragraph's last sentence comes the next paragraph's first."""
        if self.paragraph and 0 <= self.sentence_number + step < len(self.paragraph.sentences()):
            self.sentence_number += step
        elif self._neighbour(step) is not None:
            self.step(step)
            sentences = self.paragraph.sentences() if self.paragraph else []
            self.sentence_number = max(len(sentences) - 1, 0) if step < 0 else 0

    def line(self, number: int) -> Line:
        paragraph = self.paragraphs[number]
        if paragraph.is_spoken:
            line = chat_line.spoken_line(paragraph, self._body(paragraph, has_cursor=number == self.cursor))
        else:
            line = chat_line.aside_line(paragraph, is_unfolded=number in self.unfolded)
        following = self.paragraphs[number + 1 : number + 2]
        list_goes_on = any(each.is_list_item and not each.opens_turn for each in following)
        return line._replace(gap=not list_goes_on)

    def _body(self, paragraph: Paragraph, *, has_cursor: bool) -> Spans:
        ink, rest = chat_line.words_ink(paragraph), paragraph.text
        spans: Spans = ()
        for number, sentence in enumerate(paragraph.sentences()):
            between, _, rest = rest.partition(sentence)
            is_lifted = edits.cleaned(sentence) in self.on_the_board
            own_ink = Ink.FOLD if is_lifted else ink
            if has_cursor and number == self.sentence_number:
                own_ink = Ink.KEEP
            spans += ((between, ink), *highlighted(sentence, self.words, own_ink))
            if is_lifted:
                spans += ((" ✓", Ink.FOLD),)
        return (*spans, (rest, ink))
