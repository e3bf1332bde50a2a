"""Where the work stands: the last session, the next task, the blocker, the state and the next block."""

import os
from typing import NamedTuple

from holdover.agents import clients
from holdover.core import latest_save
from holdover.core.latest_save import NOT_REVIEWED
from holdover.flows.brief.context import Context
from holdover.flows.brief.layout import Line
from holdover.problems import Problem, explain
from holdover.store.board import Board
from holdover.text import times
from holdover.text.display import ago, clip
from holdover.text.handoff import item_wording, reading
from holdover.text.secrets import mask
from holdover.text.sections import Section

_MOST_BLOCKERS = 4
_GOAL_WIDTH = 80


class Standing(NamedTuple):
    lines: list[Line]
    remarks: list[str]
    save: Board | None = None  # the one that a session here would go on from
    chain_end: Board | None = None  # what is open along its chain still counts


def _age(moment: float) -> str:
    seconds = times.now() - moment
    return f" ({ago(seconds)})" if moment and seconds >= times.DAY else ""


def _from_handoff(context: Context, section: Section, label: str, words: str) -> Line:
    item = next((item for item in reading.items(context.handoff, section) if words in item.words), None)
    is_dated = section == Section.DONE  # It opens with its date.
    age = _age(context.said_at(item)) if item and not is_dated else ""
    return Line(words, f"{label}{age}: ")


def _line(context: Context, save: Board | None, section: Section, label: str, in_handoff: str) -> list[Line]:
    """The save's word on a section if it has one that nobody has judged, or else the handoff's."""
    saved = latest_save.unreviewed_line(save, section)
    if saved:
        return [Line(saved, f"{label}{NOT_REVIEWED}: ")]
    return [_from_handoff(context, section, label, in_handoff)] if in_handoff else []


def _blockers(context: Context, chain_end: Board | None) -> list[Line]:
    lines = {}
    for board, entry in latest_save.open_blockers(context.place, chain_end):
        mark = "" if entry in board.kept else NOT_REVIEWED
        words = item_wording.opening(entry.text)
        lines[words] = Line(words, f"Blocker{mark}{_age(board.active)}: ")
    resolved = latest_save.resolved_blockers(context.place, chain_end, context.handoff)
    for item in filter(item_wording.is_prose, reading.items(context.handoff, Section.BLOCKER)):
        words = item_wording.opening(item.words)
        if item in resolved:
            lines[words] = Line(words, "Blocker: ", " (the save says that this is resolved; not reviewed)")
        else:
            lines[words] = Line(words, f"Blocker{_age(context.said_at(item))}: ")
    shown = list(lines.values())[:_MOST_BLOCKERS]
    if len(lines) > len(shown):
        shown.append(Line(f"{len(lines) - len(shown)} more", "Blockers not shown: "))
    return shown


def _next_block(context: Context) -> list[Line]:
    try:
        if not os.path.exists(context.place.plan_path):
            return []
        from holdover.flows.blocks.plan import next_block

        planned = next_block(context.place)
    except (Problem, OSError) as error:
        return [Line(explain(error), "The plan could not be read: ")]
    how_to_take_it = context.hints.pointer(" ({} takes it)", "block next")
    return [Line(planned.block.title, "Next block: ", how_to_take_it)] if planned else []


def _about_the_save(context: Context, save: Board) -> str:
    if save.owner == context.session and save.owner:
        return ""
    is_elsewhere = latest_save.is_on_another_branch(context.place, save)
    where = f" on branch {mask(save.header.branch)}" if is_elsewhere else ""
    told = f"This is from a save made{where} {ago(times.now() - save.active)}."
    if save.owner:
        return f"{told} Another session has taken it."
    short_id = clients.named(save.agent).short_id(save.session)
    return told + context.hints.pointer(" Before you work on it, run {}.", "load", short_id)


def _about_a_save_elsewhere(context: Context, save: Board) -> str:
    where = f"Branch {mask(save.header.branch)}" if save.header.branch else "Another worktree"
    told = f"{where} has a save on offer: “{clip(mask(save.goal) or save.title, _GOAL_WIDTH)}”."
    short_id = clients.named(save.agent).short_id(save.session)
    return told + context.hints.pointer(" To go on with that, first run {}.", "load", short_id)


def gather(context: Context) -> Standing:
    own_board = context.own_board
    chain_end, save, elsewhere = latest_save.find(context.place, context.handoff, context.session, own_board)
    if own_board and own_board.continued:  # Only its own board leads to the chats that it recovered.
        chain_end = own_board

    headlines = reading.headlines(context.handoff)
    state = next(filter(item_wording.is_prose, reading.items(context.handoff, Section.STATE)), None)
    next_task = _line(context, save, Section.NEXT, "Next task", headlines[Section.NEXT])
    if not next_task and context.handoff.entries:
        next_task = [Line(reading.CANNOT_TELL, "Next task: ")]
    lines = [
        *_line(context, save, Section.DONE, "Last session", headlines[Section.DONE]),
        *next_task,
        *_blockers(context, chain_end),
        *_line(context, save, Section.STATE, "State", item_wording.opening(state.words) if state else ""),
        *_next_block(context),
    ]

    remarks = []
    if save and (save.is_offered or save.unjudged):
        remarks.append(_about_the_save(context, save))
    if elsewhere:
        remarks.append(_about_a_save_elsewhere(context, elsewhere))
    return Standing(lines, [remark for remark in remarks if remark], save, chain_end)
