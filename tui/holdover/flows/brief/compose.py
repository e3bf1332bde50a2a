"""Puts a brief together. Room goes to its parts in the order in which they stand."""

from typing import NamedTuple

from holdover.core import claims
from holdover.core.place import Place
from holdover.flows.brief import last_line, left_off, remembered, rules_part, standing, typed_rules
from holdover.flows.brief.audience import Audience, Channel
from holdover.flows.brief.context import Context
from holdover.flows.brief.layout import UNLIMITED, Line, Part, Room, listed, widest_that_fits
from holdover.problems import Problem, explain
from holdover.store.board import Board
from holdover.text.display import clip, count
from holdover.text.markdown.document import Document
from holdover.text.markdown.marker import MARKER
from holdover.text.secrets import mask
from holdover.text.sections import Kind, Style

CEILING = 9000  # Clients turn a longer answer from a hook into a file, which the model does not read.
_LEAST_FOR_RULES = 3000  # however high `brief_characters` is set
_NARROWEST = 40
_SHARE_FOR_WHAT_IS_REMEMBERED = 0.25  # of the budget, before the opening lines get their full width
_LONGEST_FAULT = 200


class _Limits(NamedTuple):
    """In characters. A width is the most that one entry or item may take."""

    budget: int
    ceiling: int = CEILING
    opening_width: int = 300
    own_width: int = 2000
    remembered_width: int = 220


_NO_LIMITS = _Limits(
    budget=UNLIMITED,
    ceiling=3 * UNLIMITED,
    opening_width=UNLIMITED,
    own_width=UNLIMITED,
    remembered_width=UNLIMITED,
)


class Brief(NamedTuple):
    parts: list[Part]
    told: set[str]  # the entries and items that it gives whole
    handoff: str = ""  # all of it, in a full brief

    @property
    def text(self) -> str:
        # Entries are masked as they are read, and a header's words where a part takes them in.
        sections = [part.text for part in self.parts]
        if self.handoff:
            sections += ["---", mask(self.handoff)]
        return "\n\n".join(sections)


def _claim_warnings(context: Context) -> list[str]:
    lost = claims.lost(context.place, context.own_board) if context.own_board else []
    orphans = claims.orphans(context.place, context.session, context.liveness)
    if context.hints.channel is Channel.PASTE:
        return lost
    return lost + [orphan.notice for orphan in orphans[:1]]


def _is_repeated(last_entry: Line, work: standing.Standing) -> bool:
    """A save's last entries are often the very lines that say where the work stands."""
    return any(line.words.rpartition(" · ")[2] == last_entry.words for line in work.lines)


def _opening(history: left_off.LeftOff, work: standing.Standing, width: int) -> list[Part]:
    work_lines = [" ".join(line.within(width).split()) for line in work.lines]
    return [
        listed(history.label, history.lines, width, *history.remarks),
        Part(remarks=(*work_lines, *work.remarks)),
    ]


def _opening_width(history: left_off.LeftOff, work: standing.Standing, room: int, widest: int) -> int:
    lines = history.lines + work.lines
    without_words = sum(part.cost for part in _opening(history, work, _NARROWEST))
    without_words -= sum(line.cost(_NARROWEST) for line in lines)
    return widest_that_fits(lines, room - without_words, _NARROWEST, widest)


def _read_handoff(place: Place) -> tuple[Document, list[str]]:
    try:
        return place.handoff(), []
    except (Problem, OSError) as error:
        cause = clip(explain(error), _LONGEST_FAULT)
        return Document(), [f"The handoff could not be read, so its rules are missing here: {cause}"]


class _Composer:
    """Adds the parts one after another, and keeps account of the room and of what has been said."""

    def __init__(self, context: Context, limits: _Limits) -> None:
        self.context = context
        self.limits = limits
        self.parts: list[Part] = []
        self.shown: list[Line] = []
        self.told: set[str] = set()
        self.room = Room(limits.budget)

    def _said(self, lines: list[Line], width: int) -> None:
        self.shown += lines
        self.told.update(line.words for line in lines if len(line.words) <= width)

    def add_warnings(self, faults: list[str]) -> None:
        self.parts.append(Part(remarks=(*faults, *_claim_warnings(self.context))))

    def add_rules(self, rule_lines: list[Line]) -> None:
        """The rules are outside the budget, which shrinks only if both would pass the ceiling."""
        ceiling, budget = self.limits.ceiling, self.limits.budget
        warnings = sum(part.cost for part in self.parts)
        rules = rules_part.part(self.context, rule_lines, max(ceiling - budget, _LEAST_FOR_RULES))
        self.parts.append(rules)
        self.told.update(line.words for line in rule_lines if line.within(UNLIMITED) in rules.items)
        self.room = Room(min(budget, ceiling - rules.cost) - warnings)

    def add_own_past(self, rule_lines: list[Line]) -> None:
        """For a session that is resumed or compacted. This may fill what the ceiling leaves."""
        voice, width = self.context.voice, self.limits.own_width
        spare = Room(self.limits.ceiling - sum(part.cost for part in self.parts) - self.room.left)
        typed = spare.fill(voice.typed_rules, typed_rules.lines(self.context, rule_lines), width)
        self.parts.append(listed(voice.typed_rules, typed[::-1], width))
        if board := self.context.own_board:
            self._add_own_board(board, spare)

    def _add_own_board(self, board: Board, room: Room) -> None:
        label, width = self.context.voice.own_board, self.limits.own_width
        newest_first = [
            Line(entry.text, entry.lead, f" {MARKER}" if entry.current else "")
            for entry in reversed(board.entries)
            if entry.kind != Kind.RULE
        ]
        pointer = self.context.hints.pointer(": {}", "show", board.session)
        room.take(len(f"{len(newest_first):,} earlier notes are left out{pointer}."))
        lines = room.fill(label, newest_first, width)[::-1]
        remarks = []
        if earlier := len(newest_first) - len(lines):
            remarks.append(f"{count(earlier, 'earlier note is', 'earlier notes are')} left out{pointer}.")
        self.parts.append(listed(label, lines, width, *remarks))
        self._said(lines, width)

    def add_opening(self, history: left_off.LeftOff, work: standing.Standing, closing_cost: int) -> None:
        """Where we left off, where the work stands and how to leave notes."""
        how_to_note = Part(remarks=self.context.hints.how_to_note(self.context.style))
        reserved = how_to_note.cost + closing_cost + int(self.room.left * _SHARE_FOR_WHAT_IS_REMEMBERED)
        width = _opening_width(history, work, self.room.left - reserved, self.limits.opening_width)
        parts = (*_opening(history, work, width), how_to_note)
        for part, lines in zip(parts, (history.lines, work.lines, []), strict=True):
            if self.room.take(part.cost):
                self.parts.append(part)
                self._said(lines, width)

    def add_remembered(self, groups: list[remembered.Group]) -> None:
        for label, lines in groups:
            self.parts.append(listed(label, lines, self.limits.remembered_width))
            self._said(lines, self.limits.remembered_width)


def _history_and_work(context: Context) -> tuple[left_off.LeftOff, standing.Standing]:
    work = standing.Standing([], [])
    if context.style == Style.WORK:
        work = standing.gather(context)
    if context.own_board and context.own_board.entries:
        return left_off.LeftOff("", [], []), work  # Its own notes say where it left off.
    history = left_off.gather(context)
    return history._replace(lines=[line for line in history.lines if not _is_repeated(line, work)]), work


def compose(
    place: Place, audience: Audience | None = None, full: bool = False, handoff: Document | None = None
) -> Brief:
    """`handoff` stands in for the file in a preview. With `full`, nothing is cut and the handoff follows."""
    place.board_folder.look_closely()
    faults: list[str] = []
    if handoff is None:
        handoff, faults = _read_handoff(place)
    context = Context(place, handoff, audience or Audience())
    history, work = _history_and_work(context)
    rule_lines = rules_part.lines(context, work.save)
    closing_cost = last_line.part(context, more=UNLIMITED).cost
    limits = _NO_LIMITS if full else _Limits(place.settings.brief_characters)

    composer = _Composer(context, limits)
    composer.add_warnings(faults)
    composer.add_rules(rule_lines)
    composer.add_own_past(rule_lines)
    composer.add_opening(history, work, closing_cost)
    room, told, width = composer.room, composer.told, limits.remembered_width
    closing_fits = room.take(closing_cost)
    composer.add_remembered(
        remembered.by_section(context, work.chain_end, told, room, width, with_handoff=not full)
    )
    composer.add_remembered([remembered.kept(context, told, room, width)])

    parts = composer.parts
    if full:
        parts += [last_line.part(context, more=0)]
        return Brief([part for part in parts if part.text], told, handoff.body.strip())
    if closing_fits:
        parts += [last_line.part(context, last_line.left_out(context, composer.shown))]
    return Brief([part for part in parts if part.text], told)
