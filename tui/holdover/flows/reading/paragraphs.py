"""A chat's turns as masked paragraphs. Each run of tool calls is one paragraph, with a line a call."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from holdover.text import times
from holdover.text.proposals import sentences
from holdover.text.proposals.proposal import Proposal
from holdover.text.ranking.passages import pieces_of
from holdover.text.secrets import mask
from holdover.text.sections import Kind
from holdover.text.turns import Speaker, Turn

_LONGEST_PARAGRAPH = 1200  # characters; a pasted log must not be laid out whole to show its first lines
_BREAK = re.compile(rf"\n[ \t]*\n|\n(?=[^\n])(?={sentences.BULLET})")


class Call(NamedTuple):
    summary: str
    failed: bool


class Paragraph(NamedTuple):
    turn: Turn  # Its own text is not masked.
    position: int  # of the turn in the chat
    text: str
    opens_turn: bool = True
    is_code: bool = False
    calls: tuple[Call, ...] = ()

    @property
    def is_spoken(self) -> bool:
        return self.turn.speaker in (Speaker.PERSON, Speaker.MODEL)

    @property
    def is_list_item(self) -> bool:
        return not self.is_code and bool(re.match(sentences.BULLET, self.text))

    @property
    def at(self) -> float:
        return times.read(self.turn.at)

    def sentences(self) -> list[str]:
        """What can be lifted. Each is a piece of the text, letter for letter."""
        if not self.is_spoken:
            return []
        return [self.text] if self.is_code else sentences.split(self.text)

    def lifted(self, sentence: str) -> Proposal:
        return Proposal(text=sentence, kind=Kind.NONE, at=self.at, why="you picked it", turn=self.position)


def _pieces(text: str) -> Iterator[tuple[bool, str]]:
    """Each with whether it is code."""
    for is_code, lines in sentences.fenced_apart(text):
        run = "\n".join(lines)
        for block in [run] if is_code else _BREAK.split(run):
            if len(block) > _LONGEST_PARAGRAPH:
                yield from ((is_code, piece) for piece in pieces_of(block, _LONGEST_PARAGRAPH))
            elif block.strip():
                yield is_code, block.strip("\n")


def _of_turn(turn: Turn, position: int) -> Iterator[Paragraph]:
    if turn.speaker == Speaker.COMPACTION:
        yield Paragraph(turn, position, "")
        return
    if turn.question:  # A tool asked it, so it is in no turn of the model's.
        asking = Turn(Speaker.MODEL, turn.question, turn.at, abandoned=turn.abandoned)
        yield Paragraph(asking, position, mask(turn.question))
    for number, (is_code, text) in enumerate(_pieces(mask(turn.text))):
        yield Paragraph(turn, position, text, opens_turn=not number, is_code=is_code)


def paragraphs(turns: Sequence[Turn], positions: Sequence[int] | None = None) -> list[Paragraph]:
    """Of the turns at `positions`, or of all."""
    laid_out: list[Paragraph] = []
    wanted = range(len(turns)) if positions is None else positions
    for is_tool, group in groupby(wanted, key=lambda position: turns[position].speaker == Speaker.TOOL):
        run = list(group)
        if is_tool:
            calls = tuple(Call(mask(turns[each].text), bool(turns[each].failed)) for each in run)
            laid_out.append(Paragraph(turns[run[0]], run[0], "", calls=calls))
        else:
            laid_out += [paragraph for each in run for paragraph in _of_turn(turns[each], each)]
    return laid_out


def exchange(turns: Sequence[Turn], proposal: Proposal) -> list[Paragraph]:
    """The paragraph that holds a proposal, the end of what it answers and the start of the reply."""

    def nearest(positions: range) -> list[Paragraph]:
        spoken = (each for each in positions if turns[each].speaker in (Speaker.PERSON, Speaker.MODEL))
        position = next(spoken, None)
        return [] if position is None else paragraphs(turns, [position])

    own = paragraphs(turns, [proposal.turn])
    before = nearest(range(proposal.turn - 1, -1, -1))
    if turns[proposal.turn].question:
        before = [own.pop(0)._replace(position=proposal.turn - 1)]
    holding = [paragraph for paragraph in own if proposal.text in paragraph.text] or own
    after = nearest(range(proposal.turn + 1, len(turns)))
    return [each._replace(opens_turn=True) for each in (*before[-1:], *holding[:1], *after[:1])]
