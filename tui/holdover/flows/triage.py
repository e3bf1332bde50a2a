"""Applies a board's verdicts as one change."""

import os
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from holdover.core import chats, rules, tasks
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.flows.verdicts import DISCARD, FOLD, Verdict, Verdicts
from holdover.problems import NeedsChoice, Problem
from holdover.store import files
from holdover.store.board import MANUAL, Board
from holdover.store.draft import Draft
from holdover.text import check, edits, entry, fold, header, matching, times
from holdover.text.display import count
from holdover.text.document import Entry, EntryKey, edited, parse
from holdover.text.sections import LINE_LIMIT

_MOST_SETTLED = 2000


class Outcome(NamedTuple):
    kept: int
    folded: int
    discarded: int
    markers: int
    displaced: str
    dropped_rules: list[str]
    too_long: bool
    replaced: list[str]  # items that left the handoff

    def describe(self) -> str:
        parts = [f"{number} {name}" for name, number in zip(self._fields, self[:3], strict=False) if number]
        parts += [f"{count(self.markers, 'marker')} cleared"] if self.markers else []
        return ", ".join(parts) or "nothing to change"


@cache
def _recorded_model(session: str) -> str:
    chat = chats.of_session(session)
    return chat.model if chat else ""


def model_of(board: Board) -> str:
    return board.get("model") or (
        _recorded_model(board.session) if board.ours and board.agent != MANUAL else ""
    )


def _fold(place: Place, draft: Draft, board: Board, folds: list[tuple[str, str]], finished: bool) -> str:
    """Returns the task that gave way."""
    if files.resolve(board.path) == files.resolve(place.handoff_path):
        raise Problem(f"{board.path}: this is the handoff itself, and cannot be folded into itself")
    document = place.handoff_to_edit(draft)
    style = place.style(document)
    if style == "work" and len({text for kind, text in folds if kind == "next"}) > 1:
        raise NeedsChoice(
            "two entries would be the Next task, and there is only one; fold one and keep the other"
        )
    if not document.text:
        document = parse(f"# {edits.cleaned(place.project.name)}\n")
    is_dated = style == "work" and (finished or any(kind in ("done", "resolved") for kind, _ in folds))
    stamp = f"{times.day(board.active)} · {model_of(board) or board.agent}" if is_dated else ""
    document, displaced = fold.fold(document, folds, style, stamp, finished)
    draft.write(place.handoff_path, document)
    return displaced


def _settle_down_the_chain(place: Place, draft: Draft, board: Board, settled: list[Entry]) -> None:
    """Later saves carry copies of a rule, and one verdict serves for them all."""
    names = {matching.digest(rule.text) for rule in settled}
    visited = {board.session}
    while names and board.owner not in visited and (heir := sessions.board_of(place, board.owner)):
        visited.add(heir.session)
        board = heir.holding(draft.read(heir.path) or heir.document)
        if copies := [rule for rule in rules.on(board) if matching.digest(rule.text) in names]:
            kept = board.kept - sum(rule in board.entries[: board.kept] for rule in copies)
            document = edits.without(board.document, copies)
            draft.write(
                board.path, header.with_fields(document, kept=str(kept) if board.get("triaged") else None)
            )


def _stamps(board: Board, gone: list[tuple[Entry, Verdict]], kept: int) -> dict[str, str | None]:
    settled = dict.fromkeys([*board.digests("settled"), *(matching.digest(found.text) for found, _ in gone)])
    now = times.iso(times.now(), "microseconds")
    stamps: dict[str, str | None] = {"triaged": now, "kept": str(kept)}
    stamps["settled"] = " ".join(list(settled)[-_MOST_SETTLED:]) or None
    if gone and not board.get("updated"):
        stamps["updated"] = times.iso(board.active)  # It was told by entries that are now leaving.
    for found, verdict in gone:
        if verdict.kind == "next":
            task = edits.cleaned(verdict.text or found.text)
            stamps |= {"task": tasks.name(task), "goal": task.partition("\n")[0]}
        elif found.kind == "next" and board.get("saved") and found.text.startswith(board.goal):
            stamps["retired"] = now
    if gone and not kept and not board.get("title") and not (stamps.get("goal") or board.get("goal")):
        stamps["title"] = f"Session of {times.day(board.active)}"
    return stamps


def stage(
    place: Place,
    draft: Draft,
    path: str,
    verdicts: Verdicts,
    finished: bool = False,
    seen: Collection[EntryKey] | None = None,
) -> Outcome:
    """Verdicts find their entries by text. Those not `seen` came too late to be judged, and go on waiting."""
    if (document := draft.read(path)) is None:
        raise Problem(f"{path}: no such file")
    board = Board(path, document, os.path.getmtime(path) if os.path.exists(path) else times.now())
    keys = document.entry_keys()
    judged = [
        (found, verdicts.get(key, Verdict())) for key, found in zip(keys, document.entries, strict=True)
    ]
    gone = [(found, verdict) for found, verdict in judged if verdict.action in (FOLD, DISCARD)]
    folds = [
        (
            verdict.kind,
            verdict.text
            or ("UNVERIFIED: " * ("UNVERIFIED" in found.lead and verdict.kind != "unverified") + found.text),
        )
        for found, verdict in gone
        if verdict.action == FOLD
    ]
    displaced = _fold(place, draft, board, folds, finished) if folds else ""
    replaced = [found.text for found in draft.removed()]

    changes = edits.removals(document, [found for found, _ in gone])
    changes += [
        edits.rewording(e, v.text, e.lead) for e, v in judged if v.text and v.action not in (FOLD, DISCARD)
    ]
    if displaced:
        # At the top, where the brief will not take it for the session's last words.
        top, rows = document.entries[0], entry.written(displaced, "next: ")
        changes.append((top.start, top.start, rows if top.bullet and len(top.bullet) <= 2 else [*rows, ""]))
    document = edits.without_markers(edited(document, changes))
    late = sum(seen is not None and key not in seen for key in keys)
    if board.ours:
        document = header.with_fields(document, **_stamps(board, gone, len(document.entries) - late))
    draft.write(path, document)
    _settle_down_the_chain(place, draft, board, [found for found, _ in gone if found.kind == "rule"])

    after = draft.after.get(place.handoff_path)
    outcome = Outcome(
        len(judged) - len(gone) - late, len(folds), len(gone) - len(folds), len(board.document.markers), displaced,
        [found.text for found, verdict in gone if found.kind == "rule" and verdict.action == DISCARD],
        bool(after and place.style(after) == "work" and check.length(after) > LINE_LIMIT), replaced,
    )  # fmt: skip
    draft.summary = f"{board.session[:17]}: {outcome.describe()}"
    return outcome


def apply(
    place: Place,
    path: str,
    verdicts: Verdicts,
    finished: bool = False,
    seen: Collection[EntryKey] | None = None,
) -> Outcome:
    return place.change("triage", lambda draft: stage(place, draft, path, verdicts, finished, seen))
