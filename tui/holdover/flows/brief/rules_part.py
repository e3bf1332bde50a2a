"""The rules in force. None leaves the brief in silence."""

import os
import re

from holdover.core import rules
from holdover.flows.brief.context import Context
from holdover.flows.brief.layout import Line, Part, Room, listed, widest_that_fits
from holdover.store import paths
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.text.display import clip, count
from holdover.text.markdown.document import Document
from holdover.text.sections import Kind

_NESTED_RULE = r"(?i)\n\s*[-*+] [*_]*rule[*_]*[:：]"
_NARROWEST = 60
_LONGEST_FAULT = 200
_MOST_HEADINGS = 3
_ROOM_TO_SAY_WHAT_IS_CUT = 160


def lines(context: Context, save: Board | None) -> list[Line]:
    """`save` is the one whose task the brief gives."""
    in_force = rules.in_force(context.place, context.handoff, context.own_board, save)
    rule_lines = []
    for rule in in_force:
        if rule.disputed:
            rule_lines.append(
                Line(rule.text, after=" (a later note says that this is over; not reviewed yet)")
            )
        else:
            rule_lines.append(Line(rule.text, after="" if rule.reviewed else " (not reviewed)"))
    return rule_lines


def _headings_in_doubt(handoff: Document) -> list[str]:
    """Headings such as "Rules from Ida", which do not plainly put their items in force."""
    unsure = [heading for heading in handoff.headings if heading.says_more and heading.kind != Kind.RULE]
    if not unsure:
        return []
    from holdover.text.headings.meaning import (
        may_name_rules,  # Its tables take time that most briefs can save.
    )

    return [f"“{clip(heading.title, _NARROWEST)}”" for heading in unsure if may_name_rules(heading.title)]


def _lines_in_doubt(handoff: Document) -> list[int]:
    """Where an item has a `Rule:` nested in it, which may hold only for that item."""
    decisions = (entry for entry in handoff.entries if entry.kind == Kind.DECISION and "\n" in entry.text)
    nesting = (entry for entry in decisions if re.search(_NESTED_RULE, entry.text))
    return [handoff.line_number(entry.start) for entry in nesting]


def _what_may_hide_rules(context: Context) -> list[str]:
    remarks = []
    if context.handoff.conflicts:
        name = paths.short(context.place.handoff_path)
        remarks.append(
            f"{name} has git's conflict marks, so what lies between them is left out here."
            + context.hints.pointer(" {} shows where.", "check")
        )
    if context.handoff.open_fence:
        remarks.append("The handoff has a fence that is never closed, and may have more rules behind it.")
    if numbers := _lines_in_doubt(context.handoff):
        remarks.append(f"The handoff has a rule inside its item on line {numbers[0]}: read it.")
    with_rules = context.place.board_folder.summaries(Trait.RULES)
    if conflicted := [board.path for board in with_rules if board.warning == "sync conflict"]:
        remarks.append(
            f"Rules between git's conflict marks are left out here: see {paths.short(conflicted[0])}."
        )
    if titles := _headings_in_doubt(context.handoff):
        remarks.append(
            f"The handoff may have more rules under {', '.join(titles[:_MOST_HEADINGS])}: read them."
        )
    faults = context.place.board_folder.faults()
    if faults:
        fault = clip(faults[0].removeprefix(context.place.project.folder + os.sep), _LONGEST_FAULT)
        remarks.append(f"{count(len(faults), 'board')} could not be read, so rules may be missing: {fault}")
    return remarks


def part(context: Context, rule_lines: list[Line], characters: int) -> Part:
    """Long rules are shortened before any is left out."""
    label = context.voice.rules
    remarks = _what_may_hide_rules(context)
    room = Room(characters - sum(map(len, remarks)) - _ROOM_TO_SAY_WHAT_IS_CUT)
    longest = max((len(line.words) for line in rule_lines), default=0)
    width = widest_that_fits(rule_lines, room.left - len(label) - len("\n\n"), _NARROWEST, longest)
    shown = room.fill(label, rule_lines, width)
    whole = context.hints.command("brief", "--full")
    if len(shown) < len(rule_lines):
        remarks.insert(0, f"… and {count(len(rule_lines) - len(shown), 'more rule')}. {_read_all(whole)}")
    elif width < longest:
        remarks.insert(0, f"Some are shortened. {_read_all(whole)}")
    return listed(label, shown, width, *remarks)


def _read_all(command: str) -> str:
    return f"Read them all with {command}." if command else "Ask for the rest."
