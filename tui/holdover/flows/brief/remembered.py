"""What a person chose to remember: a few sections of the handoff, and kept entries."""

import re
from collections.abc import Container, Iterator
from itertools import zip_longest
from typing import NamedTuple

from holdover.core import latest_save
from holdover.flows.brief.context import Context
from holdover.flows.brief.layout import Line, Room, when
from holdover.flows.brief.left_off import entry_line, whence
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.text.handoff import item_wording, reading, superseded
from holdover.text.markdown import standalone
from holdover.text.markdown.document import Entry
from holdover.text.sections import TITLES, Kind, Section, Style

_SECTIONS = {Style.CHAT: (Section.ABOUT, Section.THREAD), Style.WORK: (Section.TRAP,)}
_INTRODUCTION = r"(?i)^\w+(?: \w+)?(?: is| am|['’]m|,) |\bname\b|\bcall me\b|我是|我叫|私は"
_ITEMS_THAT_MAY_INTRODUCE = 2


class Group(NamedTuple):
    label: str
    lines: list[Line]


def _newest_first(context: Context, section: Section) -> list[Entry]:
    """A fold adds at the end. But who the person is was mostly said first, and it never gets old."""
    items = reading.items(context.handoff, section)
    if section != Section.ABOUT:
        return items[::-1]
    first_said = items[:_ITEMS_THAT_MAY_INTRODUCE]
    introductions = [item for item in first_said if re.search(_INTRODUCTION, item.text)]
    return introductions + [item for item in reversed(items) if item not in introductions]


def _section_lines(context: Context, section: Section, told: Container[str], most: int) -> Iterator[Line]:
    items = [item for item in _newest_first(context, section)[:most] if item_wording.is_prose(item)]
    if not items:
        return
    # Only this section is worded, as the rest of a long handoff would cost a hook too much.
    alone = context.handoff._replace(entries=tuple(reading.items(context.handoff, section)))
    wordings = standalone.texts(alone)
    lead_ins = set(standalone.lead_ins(alone).values())
    for item in items:
        if item.text not in told and item not in lead_ins and not item.ticked and not superseded.mark(item):
            goes_stale = section != Section.ABOUT
            yield Line(wordings[item.start], when(context.said_at(item)) if goes_stale else "")


def _saved_traps(context: Context, chain_end: Board | None, told: Container[str]) -> list[Line]:
    """A trap must not wait for triage to be heard of."""
    traps = latest_save.open_traps(context.place, chain_end)
    if not traps:
        return []
    in_handoff = {item.text for item in reading.items(context.handoff, Section.TRAP)}
    return [
        Line(entry.text, when(board.active), "" if entry in board.kept else latest_save.NOT_REVIEWED)
        for board, entry in traps
        if entry.text not in told and entry.text not in in_handoff
    ]


def by_section(
    context: Context,
    chain_end: Board | None,
    told: Container[str],
    room: Room,
    width: int,
    *,
    with_handoff: bool,
) -> list[Group]:
    """The sections take turns, so that a long one cannot crowd the other out."""

    def lines_of(section: Section) -> Iterator[Line]:
        if section == Section.TRAP:
            yield from _saved_traps(context, chain_end, told)
        if with_handoff:
            yield from _section_lines(context, section, told, most=room.left)

    sections = _SECTIONS[context.style]
    groups = [Group(f"{TITLES[context.style][section]}:", []) for section in sections]
    supplies = [lines_of(section) for section in sections]
    full: set[str] = set()
    for turn in zip_longest(*supplies):
        for group, line in zip(groups, turn, strict=True):
            if not line or group.label in full:
                full.add(group.label)
            elif room.take(line.cost(width) + (0 if group.lines else len(group.label) + len("\n\n"))):
                group.lines.append(line)
            else:
                full.add(group.label)
        if len(full) == len(groups):
            break
    return groups


def kept(context: Context, told: Container[str], room: Room, width: int) -> Group:
    def newest_first() -> Iterator[Line]:
        listed: set[str] = set()  # Each branch that replaced a task has kept a copy of it.
        for board in context.place.board_folder.having(Trait.KEPT, limit=max(room.left, 0)):
            before = when(board.active) + whence(context, board)
            for entry in reversed(board.kept):
                is_new = entry.kind != Kind.RULE and entry.text not in told and entry.text not in listed
                if is_new and board.session != context.session and not board.document.in_conflict(entry):
                    listed.add(entry.text)
                    yield entry_line(entry.kind, entry.text, context.style, before)

    return Group(context.voice.kept, room.fill(context.voice.kept, newest_first(), width))
