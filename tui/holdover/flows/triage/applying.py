"""Applies a board's verdicts as one change."""

import os
from collections.abc import Collection
from functools import cache
from typing import NamedTuple

from holdover.core import chains, chats, fates, rules, tasks
from holdover.core import session as sessions
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.flows.triage import replacing
from holdover.flows.triage.outcome import Outcome
from holdover.flows.triage.verdicts import DISCARD, FOLD, Verdict, Verdicts, has_proof
from holdover.problems import NeedsChoice, Problem
from holdover.store import files
from holdover.store.board import MANUAL, Board, kept_field
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.store.traits import Trait
from holdover.text import matching, times
from holdover.text.display import clip, id_prefix
from holdover.text.handoff import check, fold
from holdover.text.handoff.notes import Effect, Note
from holdover.text.markdown import edits, entry, lines, standalone
from holdover.text.markdown.document import Document, Entry, EntryKey, Role, edited, parse
from holdover.text.sections import LINE_LIMIT, Kind, Style

_MOST_SETTLED = 2000
_MOST_WAITING = 20
_QUOTED = 60


class _Judged(NamedTuple):
    entry: Entry
    verdict: Verdict

    @property
    def leaves(self) -> bool:
        return self.verdict.action in (FOLD, DISCARD)


class FoldMade(NamedTuple):
    """A board's part in a fold that the draft holds already."""

    folded: fold.Folded
    arrivals: fates.Arrivals


@cache
def _recorded_model(session: str) -> str:
    chat = chats.of_session(session)
    return chat.model if chat else ""


def model_of(board: Board) -> str:
    if board.header.model or not board.ours or board.agent == MANUAL:
        return board.header.model
    return _recorded_model(board.session)


def _notes(board: Board, judged: list[_Judged]) -> dict[Entry, Note]:
    """What each folded entry says away from its board. A lead-in goes along with the items of its list."""
    folded = [each for each in judged if each.verdict.action == FOLD]
    texts, openers = standalone.texts(board.document), standalone.lead_ins(board.document)
    taken_along = {openers.get(each.entry.start) for each in folded if not each.verdict.text}
    notes = {}
    for source, verdict in folded:
        if source in taken_along and not verdict.text:
            continue
        words = texts[source.start]
        if "UNVERIFIED" in source.lead and verdict.kind != Kind.UNVERIFIED:
            words = f"UNVERIFIED: {words}"
        words = verdict.text or words
        if verdict.kind in (Kind.NEXT, Kind.DONE):
            words = words.removeprefix(tasks.EARLIER)
        notes[source] = Note(verdict.kind, words, verdict.closes)
    return notes


def _judged(board: Board, verdicts: Verdicts) -> list[_Judged]:
    keyed = zip(board.document.entry_keys(), board.entries, strict=True)
    return [_Judged(each, verdicts.get(key, Verdict())) for key, each in keyed]


def notes_of(board: Board, verdicts: Verdicts) -> list[Note]:
    return list(_notes(board, _judged(board, verdicts)).values())


def fold_notes(place: Place, draft: Draft, board: Board, notes: list[Note], *, finished: bool) -> fold.Folded:
    if not notes:
        return fold.Folded(Document(), displaced="", placements=[], removed=[], cautions=[])
    if files.resolve(board.path) == files.resolve(place.handoff_path):
        raise Problem(f"{board.path}: this is the handoff itself, and cannot be folded into itself")
    document = place.handoff_to_edit(draft)
    style = place.style(document)
    if style == Style.WORK and len({note.text for note in notes if note.kind == Kind.NEXT}) > 1:
        raise NeedsChoice(
            "two entries would be the Next task, and there is only one; fold one and keep the other"
        )
    if not document.text:
        document = parse(f"# {edits.cleaned(place.project.name)}\n")
    stamp = times.day(board.active)
    # Finding the model may mean reading the chat's record, so only Done asks for it.
    if style == Style.WORK and (finished or any(note.kind in (Kind.DONE, Kind.RESOLVED) for note in notes)):
        stamp += f" · {model_of(board) or board.agent}"
    try:
        folded = fold.fold(document, notes, style, stamp, finished)
    except Problem as problem:
        raise Problem(f"{place.handoff_path}: {problem}") from None
    for placement in folded.placements:
        if placement.effect == Effect.UNMATCHED:
            words = clip(placement.note.text, _QUOTED)
            raise NeedsChoice(f"“{words}” names no single item of the handoff as it is now; pick one")
    draft.write(place.handoff_path, folded.document)
    return folded


def _put_back(document: Document, task: str) -> lines.Edit:
    """At the top, where no heading gives it a kind and the brief will not take it for the last words."""
    top, rows = document.entries[0], entry.written(tasks.EARLIER + task)
    line = min([top.start, *(heading.start for heading in document.headings if heading.role != Role.TITLE)])
    joins_the_list = line == top.start and top.bullet in ("- ", "* ", "+ ")
    if not joins_the_list:
        rows.append("")
    return line, line, rows


def _after_verdicts(document: Document, judged: list[_Judged], displaced: str) -> Document:
    changes = edits.removals(document, [each.entry for each in judged if each.leaves])
    for each in judged:
        if each.verdict.text and not each.leaves:
            changes.append(edits.rewording(each.entry, each.verdict.text, each.entry.lead))
    if displaced:
        changes.append(_put_back(document, displaced))
    return edited(document, changes)


def _stamps(
    board: Board, gone: list[_Judged], notes: Collection[Note], kept: list[Entry]
) -> dict[str, str | None]:
    """The header keys that remember this triage."""
    settled = dict.fromkeys([*board.header.settled, *(matching.digest(each.entry.text) for each in gone)])
    now = times.iso(times.now(), precise=True)
    stamps: dict[str, str | None] = {"triaged": now, "kept": kept_field(kept)}
    stamps["settled"] = " ".join(list(settled)[-_MOST_SETTLED:]) or None
    if gone and not board.header.updated:
        # When the session was last active is read from its last entry, which may now be leaving.
        stamps["updated"] = times.iso(board.active)
    tasks_gone = [each.entry.text for each in gone if each.entry.kind == Kind.NEXT]
    if board.header.goal and any(text.startswith(board.header.goal) for text in tasks_gone):
        stamps |= {"goal": None, "retired": now if board.header.saved else None}
    for note in notes:
        if note.kind == Kind.NEXT:
            task = edits.cleaned(note.text)
            stamps["task"], stamps["goal"] = tasks.name(task), task.partition("\n")[0]
            stamps["retired"] = board.header.retired or None
        elif note.kind == Kind.STATE:
            stamps["state_folded"] = now
    return stamps


def _settle_copies(place: Place, draft: Draft, board: Board, settled: list[Entry]) -> None:
    """The saves of a chain carry copies of a rule, and one verdict serves for them all."""
    if not settled:
        return
    wordings = {matching.plain(rule.text) for rule in settled}
    for link in chains.others_in_chain(place, board):
        other = draft.current(link)
        if copies := [rule for rule in rules.on(other) if matching.plain(rule.text) in wordings]:
            draft.write(other.path, edits.without(other.document, copies))


def _leaving(judged: _Judged, notes: dict[Entry, Note]) -> fates.Leaving:
    wording = ""
    if note := notes.get(judged.entry):
        wording = edits.cleaned(note.text)
    is_folded = judged.verdict.action == FOLD
    return fates.Leaving(judged.entry, folded=is_folded, kind=judged.verdict.kind, wording=wording)


def stage(
    place: Place,
    draft: Draft,
    path: str,
    verdicts: Verdicts,
    finished: bool = False,
    *,
    seen: Collection[EntryKey] | None = None,
    clears_markers: bool = True,
    made: FoldMade | None = None,
) -> Outcome:
    """Verdicts find their entries by text. Those not `seen` came too late to be judged, and go on waiting."""
    if (document := draft.read(path)) is None:
        raise Problem(f"{path}: no such file")
    board = Board(path, document, os.path.getmtime(path) if os.path.exists(path) else times.now())
    place = place.of_board(board)
    verdicts, given_way = replacing.stage(place, draft, board, verdicts)
    keys, judged = document.entry_keys(), _judged(board, verdicts)
    gone = [each for each in judged if each.leaves]
    discarded = [each.entry for each in gone if each.verdict.action == DISCARD]
    notes = _notes(board, judged)
    folded = made.folded if made else fold_notes(place, draft, board, list(notes.values()), finished=finished)

    document = _after_verdicts(document, judged, folded.displaced)
    if clears_markers:
        document = edits.without_markers(document)
    if gone:
        arrivals = made.arrivals if made else fates.Arrivals(place, draft, has_folds=bool(notes))
        document = fates.recorded(arrivals, draft, board, document, [_leaving(each, notes) for each in gone])
    late = {(key.time, key.text) for key in keys if seen is not None and key not in seen}
    if board.ours:
        kept = [each for each in document.entries if (each.time, each.text) not in late]
        document = BoardHeader.changed(document, **_stamps(board, gone, notes.values(), kept))
    draft.write(path, document)
    _settle_copies(place, draft, board, [each.entry for each in gone if each.entry.kind == Kind.RULE])

    handoff = draft.after.get(place.handoff_path) or Document()
    is_work = bool(handoff.text) and place.style(handoff) == Style.WORK
    duplicates = [each.note.text for each in folded.placements if each.effect == Effect.DUPLICATE]
    added = [each.note for each in folded.placements if each.effect == Effect.ADDED]
    needs_proof = is_work and not has_proof(board)
    outcome = Outcome(
        kept=len(judged) - len(gone) - len(late),
        folded=len(gone) - len(discarded) - len(duplicates),
        discarded=len(discarded),
        markers=len(board.document.markers) if clears_markers else 0,
        displaced=folded.displaced,
        dropped_rules=[each.text for each in discarded if each.kind == Kind.RULE],
        too_long=is_work and check.length(handoff) > LINE_LIMIT,
        replaced=[item.text for item in folded.removed],
        given_way=given_way,
        duplicates=duplicates,
        unproven=[note.text for note in added if note.kind == Kind.DONE and needs_proof],
        cautions=folded.cautions,
        placements=folded.placements,
    )
    draft.summary = summary(board, outcome)
    return outcome


def summary(board: Board, outcome: Outcome) -> str:
    return f"{id_prefix(board.session)}: {outcome.describe()}"


def only_waiting(place: Place, session: str) -> Board:
    """The board that a triage with no screen means, when none is named."""
    if session and (own := sessions.board_of(place, session)):
        return own
    liveness = Liveness()
    boards = place.board_folder.having(Trait.WAITING, _MOST_WAITING, oldest_first=True)
    waiting = [board for board in boards if liveness.of(board) != SessionState.LIVE]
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
    return place.change(
        Verb.TRIAGE, lambda draft: stage(place, draft, path, verdicts, finished=finished, seen=seen)
    )
