"""Where the work stands: the last session, the next task, the blocker, the state and the next block."""

import os
from typing import NamedTuple

from holdover.agents import clients
from holdover.core import chains, claims, tasks
from holdover.flows.brief.context import Context
from holdover.flows.brief.layout import Line
from holdover.problems import Problem, explain
from holdover.store import git_layout
from holdover.store.board import Board
from holdover.store.traits import Trait
from holdover.text import matching, times
from holdover.text.display import ago, clip
from holdover.text.handoff import next_work, reading
from holdover.text.markdown.document import Entry
from holdover.text.sections import Kind, Section

_SAVES_LOOKED_AT = 10
_MOST_BLOCKERS = 4
_GOAL_WIDTH = 80
_A_DAY = 86400
_NOT_REVIEWED = " (saved, not reviewed)"


class Standing(NamedTuple):
    lines: list[Line]
    remarks: list[str]
    save: Board | None = None  # the one that a session here would go on from


def _recent_saves(context: Context) -> list[Board]:
    """Other sessions' saves that have not been set aside, newest first."""
    board_folder = context.place.board_folder
    saves = [
        *board_folder.having(Trait.OFFERED, _SAVES_LOOKED_AT),
        *board_folder.having(Trait.CLAIMED, _SAVES_LOOKED_AT),
    ]
    wanted = [
        save for save in saves if save.ours and save.session != context.session and not save.header.retired
    ]
    return sorted(wanted, key=lambda save: -save.active)


def _is_current(context: Context, save: Board) -> bool:
    if save.header.task:  # Its task was folded, and it is current for as long as that stays.
        return reading.has_task(context.handoff, save.goal)
    return not tasks.is_behind(context.place, save, context.handoff)


def _age(moment: float) -> str:
    seconds = times.now() - moment
    return f" ({ago(seconds)})" if moment and seconds >= _A_DAY else ""


def _from_handoff(context: Context, section: Section, label: str, words: str) -> Line:
    item = next((item for item in reading.items(context.handoff, section) if words in item.words), None)
    is_dated = section == Section.DONE  # It opens with its date.
    age = _age(context.said_at(item)) if item and not is_dated else ""
    return Line(words, f"{label}{age}: ")


def _line(context: Context, save: Board | None, section: Section, label: str, in_handoff: str) -> list[Line]:
    """The save's word on a section if it has one that nobody has judged, or else the handoff's."""
    unjudged = [entry for entry in save.unjudged if not tasks.gave_way(save, entry)] if save else []
    saved = [entry for entry in unjudged if entry.kind == section.value]
    if not save or not saved:
        return [_from_handoff(context, section, label, in_handoff)] if in_handoff else []
    words = next_work.opening(saved[0].text)
    if section == Section.NEXT:
        words = save.goal or words
    elif section == Section.DONE:
        words = f"{times.day(save.active)} · {save.header.model or save.agent} · {words}"
    return [Line(words, f"{label}{_NOT_REVIEWED}: ")]


def _is_resolved_by(save: Board | None, blocker: Entry) -> bool:
    notes = [entry.text for entry in save.entries if entry.kind == Kind.RESOLVED] if save else []
    return any(matching.named(note, [blocker]) for note in notes)


def _blockers(context: Context, chain_end: Board | None) -> list[Line]:
    lines = {}
    oldest = next(context.place.board_folder.having(Trait.BLOCKED, 1, oldest_first=True), None)
    if chain_end and oldest:
        for board, entry in chains.still_open(context.place, chain_end, since=oldest.active):
            if entry.kind == Kind.BLOCKER:
                mark = "" if entry in board.kept else _NOT_REVIEWED
                words = next_work.opening(entry.text)
                lines[words] = Line(words, f"Blocker{mark}{_age(board.active)}: ")
    for item in filter(next_work.is_prose, reading.items(context.handoff, Section.BLOCKER)):
        words = next_work.opening(item.words)
        if _is_resolved_by(chain_end, item):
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
    branch = save.header.branch
    is_elsewhere = branch and branch != git_layout.checked_out_branch(context.place.worktree)
    where = f" on branch {branch}" if is_elsewhere else ""
    told = f"This is from a save made{where} {ago(times.now() - save.active)}."
    if save.owner:
        return f"{told} Another session has taken it."
    short_id = clients.named(save.agent).short_id(save.session)
    return told + context.hints.pointer(" Before you work on it, run {}.", "load", short_id)


def _about_a_save_elsewhere(context: Context, save: Board) -> str:
    where = f"Branch {save.header.branch}" if save.header.branch else "Another worktree"
    told = f"{where} has a save on offer: “{clip(save.goal or save.title, _GOAL_WIDTH)}”."
    short_id = clients.named(save.agent).short_id(save.session)
    return told + context.hints.pointer(" To go on with that, first run {}.", "load", short_id)


def gather(context: Context) -> Standing:
    place = context.place
    saves = _recent_saves(context)
    here = [save for save in saves if save.header.worktree == place.linked_worktree]
    chain_end = claims.save_behind(place, context.own_board) or next(iter(here), None)
    save = chain_end if chain_end and _is_current(context, chain_end) else None

    headlines = reading.headlines(context.handoff)
    state = next(filter(next_work.is_prose, reading.items(context.handoff, Section.STATE)), None)
    next_task = _line(context, save, Section.NEXT, "Next task", headlines[Section.NEXT])
    if not next_task and context.handoff.entries:
        next_task = [Line("holdover could not tell from the handoff.", "Next task: ")]
    lines = [
        *_line(context, save, Section.DONE, "Last session", headlines[Section.DONE]),
        *next_task,
        *_blockers(context, chain_end),
        *_line(context, save, Section.STATE, "State", next_work.opening(state.words) if state else ""),
        *_next_block(context),
    ]

    offered = [each for each in saves if each.is_offered and _is_current(context, each)]
    remarks = []
    if save and (save.is_offered or save.unjudged):
        remarks.append(_about_the_save(context, save))
    elsewhere = [each for each in offered if each not in here]
    if elsewhere:
        remarks.append(_about_a_save_elsewhere(context, elsewhere[0]))
    return Standing(lines, [remark for remark in remarks if remark], save)
