"""Turns a draft into entries on the session's board, and offers that board for pick-up."""

import os
from contextlib import suppress
from typing import NamedTuple

from holdover.core import chats, claims, rules, tasks
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.triage import applying
from holdover.flows.triage.verdicts import Adviser
from holdover.flows.upkeep import tidy
from holdover.problems import Problem
from holdover.store import files, git, paths
from holdover.store.board import MANUAL, Board, claim_key
from holdover.store.draft import Draft
from holdover.store.index import parse_file
from holdover.text import drafts, matching, times
from holdover.text.display import clip, count
from holdover.text.handoff import check, fold, reading
from holdover.text.markdown import edits, header
from holdover.text.markdown.document import Document
from holdover.text.matching import digest

Note = tuple[str, str]


class Saved(NamedTuple):
    path: str
    added: int
    notices: list[str]
    faults: list[check.Finding]

    def describe(self) -> str:
        rows = [f"Saved {count(self.added, 'new entry', 'new entries')} to {self.path}.", *self.notices]
        rows += [f"draft:{line}: {code} {message}" for line, code, message in self.faults]
        return "\n".join(
            rows + ["Mend the draft and save again; nothing will be doubled."] * bool(self.faults)
        )


def drafts_folder(place: Place) -> str:
    return os.path.join(place.store.root, "drafts")


def read_draft(place: Place, name: str) -> str:
    """Clients let `save` run unasked, so it must not be a way to read any file."""
    folder = drafts_folder(place)
    path = os.path.realpath(name if os.path.exists(name) else os.path.join(folder, os.path.expanduser(name)))
    if not paths.is_inside(path, folder):
        raise Problem(f"{name}: a draft must be in {folder}, or come on standard input")
    if (text := files.read(path)) is None:
        raise Problem(f"{path}: no such file")
    return text


def _news(notes: list[Note], held: set[Note], document: Document, style: str) -> list[Note]:
    """Leaves out what the handoff says already. A section that is replaced whole is left out whole or not
    at all.
    """
    said = [note for note in notes if note in held]
    new_task = any(note[0] == "next" and note not in said for note in notes)
    for kind in ("state", "file") if new_task else ("state",):
        group = [note for note in notes if note[0] == kind]
        same = all(note in said for note in group) and len(group) == len(reading.items(document, kind))
        if style == "work" and not same:
            said = [note for note in said if note[0] != kind]
    return [note for note in notes if note not in said]


def _carry_rules(
    place: Place, board: Board, save: Board | None, document: Document, style: str
) -> tuple[Board, list[str]]:
    lifted = rules.lifted(rules.on(save) + rules.on(board), board)
    names = {digest(rule.text) for rule in lifted}
    notices = [f"Rule dropped, as a resolved entry names it: {rule.text}" for rule in lifted]
    present = {digest(found.text) for found in rules.on(board)}
    holds = fold.holder(document, style)
    carried = [
        ("rule", rule.text)
        for rule in rules.inherited(save, board)
        if digest(rule.text) not in present and not holds("rule", rule.text)
    ]
    changed = edits.without(board.document, [rule for rule in rules.on(board) if digest(rule.text) in names])
    changed = edits.appended(changed, carried) if carried else changed
    settled = " ".join(dict.fromkeys([*board.header.settled, *sorted(names)]))
    notices += [f"Carried forward: {count(len(carried), 'rule')}."] if carried else []
    if save:
        notices += [
            f"Rule dropped, as the person discarded it: {text}" for text in rules.discarded(place, save)
        ]
    return board.holding(header.with_fields(changed, settled=settled or None)), notices


def _fold_at_once(place: Place, draft: Draft, board: Board) -> list[str]:
    path = place.handoff_path
    if draft.read(path):
        with suppress(Problem):  # A file that cannot be conformed still takes the fold.
            tidy.stage_conform(place, draft, path, {})
    adviser = Adviser(place, board, place.handoff_to_edit(draft))
    outcome = applying.stage(place, draft, board.path, adviser.suggestions())
    notices = [f"Folded at once: {outcome.describe()}. `holdover undo` takes it back."]
    if outcome.too_long:
        notices += [f"Pruned {line}" for line in tidy.stage_prune(place, draft, path).removed]
    return notices


def _with_notes(
    board: Board, notes: list[Note], document: Document, style: str
) -> tuple[Board, list[Note], list[Note]]:
    """The board with a draft's notes on it, the notes that were new, and those that had a verdict before."""
    # A mended draft's task and state take the place of the earlier draft's. All else stays.
    kinds = {kind for kind, _ in notes} & ({"next", "state"} if style == "work" else set())
    drafted, settled = board.header.drafted, set(board.header.settled)
    outdated = [
        e
        for e in board.unjudged
        if e.kind in kinds and digest(e.text) in drafted and (e.kind, e.text) not in notes
    ]
    current = edits.without_markers(edits.without(board.document, outdated))
    known = {(kind, matching.plain(found.text)) for found in current.entries for kind in (found.kind, "")}
    holds = fold.holder(document, style)
    held = {note for note in notes if holds(*note)}
    news = _news(notes, held, document, style)
    unseen = {(kind, matching.plain(words)): (kind, words) for kind, words in news}
    candidates = [note for key, note in unseen.items() if key not in known]
    # What is still in the handoff was folded, and must come along if its section is replaced.
    judged = [note for note in candidates if digest(note[1]) in settled and note not in held]
    new = [note for note in candidates if note not in judged]
    if all(note in held and digest(note[1]) in settled for note in new):
        new = []
    current = edits.appended(current, new, times.clock(times.now())) if new else current
    drafted += [digest(words) for kind, words in new if kind in kinds]
    return board.holding(header.with_fields(current, drafted=" ".join(drafted))), new, judged


def save(place: Place, session: Session, text: str, model: str = "") -> Saved:
    source = parse_file("the draft", text)
    branch, commit = git.position(place.worktree)
    if not (model := model or session.model) and session.agent != MANUAL:
        model = chat.model if (chat := chats.of_session(session.id)) else ""

    def build(draft: Draft) -> Saved:
        document = draft.read(place.handoff_path) or Document()
        style = place.style(document)
        board = sessions.own_board(place, session, draft)
        notes = [(kind, edits.cleaned(words)) for kind, words in drafts.notes(source, style)]
        if not notes and not board.entries and not board.header.saved:
            raise Problem("there is nothing to save: the draft and the board are both empty")
        board, new, judged = _with_notes(board, notes, document, style)
        board, notices = _carry_rules(place, board, claims.save_behind(place, board), document, style)
        notices += [f"Left out, as it has had a verdict: {clip(words, 80)}" for _, words in judged]

        drafted = [words for kind, words in notes if kind == "next" and (kind, words) not in judged]
        noted = [found.text for found in board.unjudged if found.kind == "next"]
        goal = (drafted[:1] or noted[-1:] or [board.header.goal])[0].partition("\n")[0]
        stamps: dict[str, str | None] = {
            key: board.get(key) for key in ("previous_session", claim_key(board.document), "started_from")
        }
        stamps |= {
            "saved": times.iso(times.now()),
            "branch": branch,
            "commit": commit,
            "model": model or board.header.model,
        }
        stamps |= {"goal": goal, "holds": None}
        if new or goal != board.header.goal:
            stamps |= {
                "retired": None,
                "task": tasks.name(goal) if goal and reading.has_task(document, goal) else None,
            }
        board = board.holding(header.with_fields(board.document, **stamps))
        if board.owner:
            notices.append(f"Session {board.owner} has already taken this save, and will not see the change.")
        faults = drafts.faults(source, style, bool(goal) or any(kind == "next" for kind, _ in notes))
        draft.write(board.path, board.document)
        if place.settings["fold_on_save"] and not faults:
            notices += _fold_at_once(place, draft, board)
            draft.after[board.path] = draft.after.pop(board.path)  # The handoff gains before the board loses.
        draft.summary = f"{session.id[:17]}: {clip(goal, 60) or count(len(new), 'entry', 'entries')}"
        return Saved(board.path, len(new), notices, faults)

    return place.change("save", build)
