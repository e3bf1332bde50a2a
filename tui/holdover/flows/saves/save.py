"""Turns a draft into entries on the session's board, and offers that board for pick-up."""

import os
from contextlib import suppress
from typing import NamedTuple

from holdover.core import chains, chats, claims, rules, tasks
from holdover.core import session as sessions
from holdover.core.place import Place
from holdover.core.session import Session
from holdover.flows.saves.drafted import Drafted, with_notes
from holdover.flows.triage import applying
from holdover.flows.triage.verdicts import Adviser
from holdover.flows.upkeep import tidy
from holdover.problems import Problem
from holdover.store import files, git, paths
from holdover.store.board import MANUAL, Board, claim_key
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.index import parse_file
from holdover.store.journal import Verb
from holdover.text import save_draft, secrets, times
from holdover.text.display import clip, count, id_prefix
from holdover.text.handoff import check, reading
from holdover.text.handoff.destinations import Holdings
from holdover.text.handoff.notes import Note
from holdover.text.markdown import edits
from holdover.text.markdown.document import Document
from holdover.text.matching import digest, plain
from holdover.text.sections import Kind

_QUOTED = 80


class Saved(NamedTuple):
    path: str
    added: int
    notices: list[str]
    faults: list[check.Finding]

    def describe(self) -> str:
        rows = [f"Saved {count(self.added, 'new entry', 'new entries')} to {self.path}.", *self.notices]
        rows += [f"draft:{line}: {code} {message}" for line, code, message in self.faults]
        if self.faults:
            rows.append("Mend the draft and save again; nothing will be doubled.")
        return "\n".join(rows)


def read_draft(name: str) -> str:
    """Clients let `save` run unasked, so it must not be a way to read any file."""
    folder = paths.drafts()
    path = os.path.realpath(name if os.path.exists(name) else os.path.join(folder, os.path.expanduser(name)))
    if not paths.is_inside(path, folder):
        raise Problem(f"{name}: a draft must be in {folder}, or come on standard input")
    if (text := files.read(path)) is None:
        raise Problem(f"{path}: no such file")
    if secrets.holds_secret(text):  # The draft stays on disk, where a synced folder would spread it.
        files.write(path, secrets.mask(text).encode())
    return text


def _carry_rules(place: Place, board: Board, holdings: Holdings) -> tuple[Board, list[str]]:
    """The board with the rules of the save that it started from, and what to tell of them."""
    earlier = claims.save_behind(place, board)
    lifted = rules.lifted(rules.on(earlier) + rules.on(board), board)
    names = {digest(rule.text) for rule in lifted}
    notices = [f"Rule dropped, as a resolved entry names it: {rule.text}" for rule in lifted]
    present = {plain(rule.text) for rule in rules.on(board)}
    carried = [
        rule.text
        for rule in rules.inherited(earlier, board)
        if plain(rule.text) not in present and not holdings.item_saying(Kind.RULE, rule.text)
    ]
    ended = {plain(rule.text) for rule in lifted}
    document = edits.without(board.document, [rule for rule in rules.on(board) if plain(rule.text) in ended])
    if carried:
        document = edits.appended(document, [(Kind.RULE, text) for text in carried])
        notices.append(f"Carried forward: {count(len(carried), 'rule')}.")
    if earlier:
        discarded = rules.discarded(place, earlier)
        notices += [f"Rule dropped, as the person discarded it: {text}" for text in discarded]
    settled = " ".join(dict.fromkeys([*board.header.settled, *sorted(names)]))
    return board.holding(BoardHeader.changed(document, settled=settled or None)), notices


def _fold_at_once(place: Place, draft: Draft, board: Board) -> list[str]:
    path = place.handoff_path
    if handoff := draft.read(path):
        if handoff.conflicts:
            return [f"Not folded yet: {path} has git's conflict marks."]
        with suppress(Problem):  # A file that cannot be conformed still takes the fold.
            tidy.stage_conform(place, draft, path, {})
    adviser = Adviser(place, board, place.handoff_to_edit(draft))
    outcome = applying.stage(place, draft, board.path, adviser.suggestions())
    notices = [f"Folded at once: {outcome.describe()}. `holdover undo` takes it back.", *outcome.notices()]
    if outcome.too_long:
        notices += [f"Pruned {line}" for line in tidy.stage_prune(place, draft, path).removed]
    draft.after[board.path] = draft.after.pop(board.path)  # The handoff gains before the board loses.
    return notices


def _goal(drafted: Drafted, notes: list[Note], handoff: Document) -> str:
    """The draft's task, or else the last one noted, or else the one that the board had."""
    board = drafted.board
    given = [note.text for note in notes if note.kind == Kind.NEXT and note not in drafted.judged]
    given += [entry.text for entry in reversed(board.unjudged) if entry.kind == Kind.NEXT]
    if given:
        return given[0].partition("\n")[0]
    was_replaced = board.header.task and not reading.has_task(handoff, board.header.goal)
    if was_replaced:
        return ""
    return board.header.goal


def _offered(board: Board, goal: str, handoff: Document, has_news: bool) -> Board:
    """The board with the header of a save."""
    stamps: dict[str, str | None] = {
        "previous_session": board.header.previous_session,
        claim_key(board.document): board.owner,
        "started_from": board.header.started_from,
        "saved": times.iso(times.now()),
        "goal": goal,
        "task_seen": tasks.name_in(handoff),
        "holds": None,
    }
    if has_news or goal != board.header.goal:
        stamps |= {"retired": None, "task": None}
        if goal and reading.has_task(handoff, goal):
            stamps["task"] = tasks.name(goal)
    return board.with_header(**stamps)


def _model(session: Session) -> str:
    if session.model or session.agent == MANUAL:
        return session.model
    chat = chats.of_session(session.id)
    return chat.model if chat else ""


def save(place: Place, session: Session, text: str, model: str = "") -> Saved:
    source = parse_file("the draft", text)
    branch, commit = git.position(place.worktree)
    model = model or _model(session)

    def build(draft: Draft) -> Saved:
        handoff = draft.read(place.handoff_path) or Document()
        style = place.style(handoff)
        holdings = Holdings(handoff, style, day=times.day(times.now()))
        board = sessions.own_board(place, session, draft)
        notes = [Note(Kind(kind), edits.cleaned(words)) for kind, words in save_draft.notes(source, style)]
        if not notes and not board.entries and not board.header.saved:
            raise Problem("there is nothing to save: the draft and the board are both empty")
        drafted = with_notes(board, notes, holdings, place.store.journal)
        board, notices = _carry_rules(place, drafted.board, holdings)
        notices += [
            f"Left out, as it has had a verdict: {clip(note.text, _QUOTED)}" for note in drafted.judged
        ]
        if drafted.duplicates:
            notices.append(
                f"Left out, as already in the handoff: {count(len(drafted.duplicates), 'duplicate')}."
            )
        notices += secrets.notices(text)
        if board.owner:
            notices.append(f"Session {board.owner} has already taken this save, and will not see the change.")

        goal = _goal(drafted, notes, handoff)
        board = _offered(board, goal, handoff, has_news=bool(drafted.new))
        board = board.with_header(branch=branch, commit=commit, model=model or board.header.model)
        faults = save_draft.faults(source, style, bool(goal) or any(note.kind == Kind.NEXT for note in notes))
        draft.write(board.path, board.document)
        chains.supersede_recovered(place, draft, board)
        if place.settings.fold_on_save and not faults:
            notices += _fold_at_once(place, draft, board)
        subject = clip(goal, _QUOTED) or count(len(drafted.new), "entry", "entries")
        draft.summary = f"{id_prefix(session.id)}: {subject}"
        return Saved(board.path, len(drafted.new), notices, faults)

    return place.change(Verb.SAVE, build)
