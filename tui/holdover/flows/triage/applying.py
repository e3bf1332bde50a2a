"""Applies a board's verdicts as one change."""

import os
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from holdover.core import chats, rules, tasks
from holdover.core import session as sessions
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.flows.triage.verdicts import DISCARD, FOLD, Verdict, Verdicts
from holdover.problems import NeedsChoice, Problem
from holdover.store import files
from holdover.store.board import MANUAL, Board, kept_field
from holdover.store.draft import Draft
from holdover.text import matching, times
from holdover.text.display import count
from holdover.text.handoff import check, fold
from holdover.text.markdown import edits, entry, header, standalone
from holdover.text.markdown.document import Document, Entry, EntryKey, edited, parse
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
    return board.header.model or (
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


def _settle_copies(place: Place, draft: Draft, board: Board, settled: list[Entry]) -> None:
    """The saves of a chain carry copies of a rule, and one verdict serves for them all."""
    names = {matching.digest(rule.text) for rule in settled}
    for other in rules.chain(place, board) if names else ():
        other = other.holding(draft.read(other.path) or other.document)
        if copies := [rule for rule in rules.on(other) if matching.digest(rule.text) in names]:
            draft.write(other.path, edits.without(other.document, copies))


def _stamps(board: Board, gone: list[tuple[Entry, Verdict]], kept: list[Entry]) -> dict[str, str | None]:
    settled = dict.fromkeys([*board.header.settled, *(matching.digest(found.text) for found, _ in gone)])
    now = times.iso(times.now(), precise=True)
    stamps: dict[str, str | None] = {"triaged": now, "kept": kept_field(kept)}
    stamps["settled"] = " ".join(list(settled)[-_MOST_SETTLED:]) or None
    if gone and not board.header.updated:
        stamps["updated"] = times.iso(board.active)  # It was told by entries that are now leaving.
    for found, verdict in sorted(gone, key=lambda pair: pair[1].kind == "next"):
        if verdict.kind == "next":
            task = edits.cleaned(verdict.text or found.text)
            stamps |= {
                "task": tasks.name(task),
                "goal": task.partition("\n")[0],
                "retired": board.header.retired or None,
            }
        elif verdict.kind == "state":
            stamps["state_folded"] = now
        elif found.kind == "next" and board.header.goal and found.text.startswith(board.goal):
            stamps |= {"goal": None, "retired": now if board.header.saved else None}
    return stamps


def _folds(document: Document, gone: list[tuple[Entry, Verdict]]) -> list[tuple[str, str]]:
    folded = [(found, verdict) for found, verdict in gone if verdict.action == FOLD]
    texts, openers = standalone.texts(document), standalone.lead_ins(document)
    taken_along = {openers.get(found.start) for found, verdict in folded if not verdict.text}

    def wording(found: Entry, verdict: Verdict) -> str:
        warning = "UNVERIFIED: " if "UNVERIFIED" in found.lead and verdict.kind != "unverified" else ""
        return verdict.text or warning + texts[found.start]

    return [(v.kind, wording(found, v)) for found, v in folded if v.text or found not in taken_along]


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
    folded = sum(verdict.action == FOLD for _, verdict in gone)
    displaced = _fold(place, draft, board, _folds(document, gone), finished) if folded else ""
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
    late = {key[:2] for key in keys if seen is not None and key not in seen}
    if board.ours:
        kept = [found for found in document.entries if (found.time, found.text) not in late]
        document = header.with_fields(document, **_stamps(board, gone, kept))
    draft.write(path, document)
    _settle_copies(place, draft, board, [found for found, _ in gone if found.kind == "rule"])

    after = draft.after.get(place.handoff_path)
    outcome = Outcome(
        kept=len(judged) - len(gone) - len(late),
        folded=folded,
        discarded=len(gone) - folded,
        markers=len(board.document.markers),
        displaced=displaced,
        dropped_rules=[found.text for found, v in gone if found.kind == "rule" and v.action == DISCARD],
        too_long=bool(after and place.style(after) == "work" and check.length(after) > LINE_LIMIT),
        replaced=replaced,
    )
    draft.summary = f"{board.session[:17]}: {outcome.describe()}"
    return outcome


def only_waiting(place: Place, session: str) -> Board:
    """The board that a triage with no screen means, when none is named."""
    if session and (own := sessions.board_of(place, session)):
        return own
    liveness = Liveness()
    waiting = [
        board
        for board in place.board_folder.having("waiting", 20, True)
        if liveness.of(board) != SessionState.LIVE
    ]
    if len(waiting) > 1:
        raise NeedsChoice("several boards wait; name one: " + ", ".join(board.session for board in waiting))
    if not waiting:
        raise Problem(f"no board waits for triage in {place.project.name}")
    return waiting[0]


def apply(
    place: Place,
    path: str,
    verdicts: Verdicts,
    finished: bool = False,
    seen: Collection[EntryKey] | None = None,
) -> Outcome:
    return place.change("triage", lambda draft: stage(place, draft, path, verdicts, finished, seen))
