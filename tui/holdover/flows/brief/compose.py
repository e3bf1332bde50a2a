"""Puts a brief together. Room goes to its parts in the order in which they stand."""

from typing import NamedTuple

from holdover.core import claims
from holdover.core.place import Place
from holdover.flows.brief import left_off, remembered, rules_part, standing, typed_rules
from holdover.flows.brief.audience import Audience, Channel
from holdover.flows.brief.context import Context
from holdover.flows.brief.layout import UNLIMITED, Line, Part, Room, listed, widest_that_fits
from holdover.problems import Problem, explain
from holdover.store import paths
from holdover.store.traits import Trait
from holdover.text.display import clip, count
from holdover.text.markdown.document import Document
from holdover.text.markdown.marker import MARKER
from holdover.text.secrets import mask
from holdover.text.sections import Kind, Style

CEILING = 9000  # Clients turn a longer answer from a hook into a file, which the model does not read.
_LEAST_FOR_RULES = 3000  # however high `brief_characters` is set
_NARROWEST = 40
_WIDEST_OPENING = 300
_WIDEST_REMEMBERED = 220
_WIDEST_OWN = 2000
_SHARE_FOR_WHAT_IS_REMEMBERED = 0.25  # of the budget, before the opening lines get their full width
_LONGEST_PATH = 160
_LONGEST_FAULT = 200


class Brief(NamedTuple):
    parts: list[Part]
    told: set[str]  # the entries and items that it gives whole
    handoff: str = ""  # all of it, in a full brief

    @property
    def text(self) -> str:
        sections = [part.text for part in self.parts]
        if self.handoff:
            sections += ["---", self.handoff]
        return mask("\n\n".join(sections))


def _claim_warnings(context: Context) -> list[str]:
    lost = claims.lost(context.place, context.own_board) if context.own_board else []
    orphans = claims.orphans(context.place, context.session, context.liveness)
    if context.hints.channel is Channel.PASTE:
        return lost
    return lost + [orphan.notice for orphan in orphans[:1]]


def _closing(context: Context, left_out: int) -> Part:
    remarks = []
    if left_out:
        pointer = context.hints.pointer(": {} finds them", "recall", "WORDS")
        remarks.append(f"{count(left_out, 'more thing is', 'more things are')} remembered{pointer}.")
    if context.handoff.text and context.hints.channel is not Channel.PASTE:
        path = paths.short(context.place.handoff_path)
        if len(path) > _LONGEST_PATH:
            path = "…" + path[-_LONGEST_PATH:]
        remarks.append(context.voice.handoff.format(path))
    return Part(remarks=(" ".join(remarks),) if remarks else ())


def _left_out(context: Context, shown: list[Line]) -> int:
    """How many handoff items and kept entries are not among the lines."""
    beginnings = {line.words[:_NARROWEST] for line in shown}
    items = [item for item in context.handoff.entries if item.kind != Kind.RULE]
    in_handoff = sum(item.text[:_NARROWEST] not in beginnings for item in items)
    board_folder = context.place.board_folder
    kept_shown = 0
    for board in board_folder.having(Trait.KEPT, limit=len(shown)):
        kept_shown += sum(
            entry.kind != Kind.RULE and entry.text[:_NARROWEST] in beginnings for entry in board.kept
        )
    return in_handoff + board_folder.total(Trait.KEPT) - kept_shown


def _own_board(context: Context, room: Room, width: int) -> tuple[Part, list[Line]]:
    """For a session that is resumed or compacted: its own notes, the newest as far as they fit."""
    board = context.own_board
    if not board:
        return Part(), []
    newest_first = [
        Line(entry.text, entry.lead, f" {MARKER}" if entry.current else "")
        for entry in reversed(board.entries)
        if entry.kind != Kind.RULE
    ]
    pointer = context.hints.pointer(": {}", "show", board.session)
    room.take(len(f"{len(newest_first)} earlier notes are left out{pointer}."))
    lines = room.fill(context.voice.own_board, newest_first, width)[::-1]
    left_out = len(newest_first) - len(lines)
    remark = (
        f"{count(left_out, 'earlier note is', 'earlier notes are')} left out{pointer}." if left_out else ""
    )
    return listed(context.voice.own_board, lines, width, remark), lines


def _is_repeated(last_entry: Line, work: standing.Standing) -> bool:
    """A save's last entries are often the very lines that say where the work stands."""
    return any(line.words.rpartition(" · ")[2] == last_entry.words for line in work.lines)


def _opening(history: left_off.LeftOff, work: standing.Standing, width: int) -> list[Part]:
    work_lines = [" ".join(line.within(width).split()) for line in work.lines]
    return [
        listed(history.label, history.lines, width, *history.remarks),
        Part(remarks=(*work_lines, *work.remarks)),
    ]


def _opening_width(history: left_off.LeftOff, work: standing.Standing, room: int) -> int:
    lines = history.lines + work.lines
    without_words = sum(part.cost for part in _opening(history, work, _NARROWEST))
    without_words -= sum(line.cost(_NARROWEST) for line in lines)
    return widest_that_fits(lines, room - without_words, _NARROWEST, _WIDEST_OPENING)


def _read_handoff(place: Place) -> tuple[Document, list[str]]:
    try:
        return place.handoff(), []
    except (Problem, OSError) as error:
        cause = clip(explain(error), _LONGEST_FAULT)
        return Document(), [f"The handoff could not be read, so its rules are missing here: {cause}"]


def compose(
    place: Place, audience: Audience | None = None, full: bool = False, handoff: Document | None = None
) -> Brief:
    """`handoff` stands in for the file in a preview. With `full`, nothing is cut and the handoff follows."""
    faults: list[str] = []
    if handoff is None:
        handoff, faults = _read_handoff(place)
    context = Context(place, handoff, audience or Audience())
    is_resumed = bool(context.own_board and context.own_board.entries)
    history = left_off.LeftOff("", [], []) if is_resumed else left_off.gather(context)
    work = standing.gather(context) if context.style == Style.WORK else standing.Standing([], [])
    history = history._replace(lines=[line for line in history.lines if not _is_repeated(line, work)])

    ceiling = UNLIMITED if full else CEILING
    budget = UNLIMITED // 2 if full else place.settings.brief_characters
    warnings = Part(remarks=(*faults, *_claim_warnings(context)))
    rule_lines = rules_part.lines(context, work.save)
    rules = rules_part.part(context, rule_lines, max(ceiling - budget, _LEAST_FOR_RULES))
    room = Room(min(budget, ceiling - rules.cost) - warnings.cost)

    how_to_note = Part(remarks=context.hints.how_to_note(context.style))
    longest_closing = _closing(context, left_out=UNLIMITED).cost
    width = UNLIMITED
    if not full:
        for_the_rest = how_to_note.cost + longest_closing + int(room.left * _SHARE_FOR_WHAT_IS_REMEMBERED)
        width = _opening_width(history, work, room.left - for_the_rest)
    opening = [part for part in (*_opening(history, work, width), how_to_note) if room.take(part.cost)]
    has_closing = room.take(longest_closing)
    shown = history.lines + work.lines
    told = {line.words for line in shown if len(line.words) <= width}
    told |= {line.words for line in rule_lines if line.within(UNLIMITED) in rules.items}

    # A resumed session's own rules and notes are outside the budget, and may fill what the ceiling leaves.
    spare = Room(ceiling - rules.cost - budget)
    width = UNLIMITED if full else _WIDEST_OWN
    typed_lines = spare.fill(context.voice.typed_rules, typed_rules.lines(context, rule_lines), width)
    typed = listed(context.voice.typed_rules, typed_lines[::-1], width)
    own_board, own_lines = _own_board(context, spare, width)
    told |= {line.words for line in own_lines}

    width = UNLIMITED if full else _WIDEST_REMEMBERED
    groups = [] if full else remembered.from_handoff(context, told, room, width)
    groups.append(remembered.kept(context, told, room, width))
    for group in groups:
        shown += group.lines
        told |= {line.words for line in group.lines if len(line.words) <= width}

    parts = [warnings, rules, typed, own_board, *opening, *(listed(*group, width) for group in groups)]
    if has_closing:
        parts.append(_closing(context, 0 if full else _left_out(context, shown + own_lines)))
    return Brief([part for part in parts if part.text], told, handoff.body.strip() if full else "")
