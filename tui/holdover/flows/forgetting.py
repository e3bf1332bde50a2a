"""Erases every copy that holdover has made of removed text."""

import os
from glob import escape, glob
from typing import NamedTuple

from holdover.agents import clients
from holdover.agents.browser import library
from holdover.core import fates, session_lookup, status_file
from holdover.core.place import Place
from holdover.flows.boards import board_for
from holdover.problems import Problem
from holdover.store import cache, departures, erasing, files, paths, presence
from holdover.store.board import Board
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.erasing import Texts
from holdover.store.index import parse_file
from holdover.store.journal import Change, Folded, Removed, Verb
from holdover.store.store import Store
from holdover.text.letters import caseless
from holdover.text.markdown import edits
from holdover.text.matching import digest

_NOT_INDEXES = ("journal.db", "lock.db")


class Forgotten(NamedTuple):
    changes: int  # erased from the journal
    no_longer_undoable: int  # other changes, whose copies of a file held the text
    rescued: list[str]  # patches of uncommitted work, which stay
    unreadable: list[str]  # files that could not be looked through


def _matching(folder: str, pattern: str) -> list[str]:
    return sorted(glob(os.path.join(escape(folder), pattern), include_hidden=True))


def _logged(store: Store, changes: list[Change]) -> list[Removed | Folded]:
    removed = [row for change in changes for row in store.journal.removed(change)]
    return [*removed, *(row for change in changes for row in store.journal.folded(change))]


def _ever_held(store: Store, changes: list[Change], board: Board) -> set[str]:
    path = os.path.realpath(board.path)
    writes = [write for change in changes for write in store.journal.writes(change) if write.path == path]
    versions = [parse_file(path, text or "") for write in writes for text in (write.before, write.after)]
    texts = {entry.text for version in [board.document, *versions] for entry in version.entries}
    return texts | {row.text for row in _logged(store, changes) if row.path == path}


def _still_in_use(places: list[Place], besides: Board | None) -> set[str]:
    texts: set[str] = set()
    for place in places:
        texts.update(part for item in place.readable_handoff().entries for part in fates.parts_of(item))
        boards = (board for board in fates.every_board(place) if not besides or board.path != besides.path)
        texts.update(entry.text for board in boards for entry in board.entries)
    return texts | {text + "." for text in texts}  # Done drops the full stop of an entry that it joins.


def _clear_headers(place: Place, draft: Draft, forgotten: Texts, in_use: Texts, all_goals: bool) -> None:
    """`goal` repeats a task's first line, and a recovered chat's `title` its first instruction.
    `departed` tells when an entry was noted, and what became of it.

    With `all_goals`, a goal goes whenever its task is gone: the journal may no longer know that task.
    """
    names_in_use = set(map(digest, in_use.texts))
    forgotten_names = set(map(digest, forgotten.texts)) - names_in_use
    for board in fates.every_board(place):
        goal, title = board.header.goal, board.header.title
        fields: dict[str, str | None] = {}
        if goal and (all_goals or forgotten.begin_with(goal)) and not in_use.begin_with(goal):
            fields["goal"] = None
        if board.header.recovered and forgotten.begin_with(title):
            fields["title"] = None
        remaining = departures.without(board.departures, forgotten_names, names_in_use)
        if remaining != board.departures:
            fields["departed"] = departures.written(remaining)
        if fields and board.ours and (document := draft.read(board.path)):
            draft.write(board.path, BoardHeader.changed(document, **fields))


def _scrub_files(places: list[Place], forgotten: Texts) -> list[str]:
    """Briefings and drafts are rewritten past the journal, which would only make another copy.

    A draft may be another session's work in progress, so it loses only whole entries. Returns the files
    that could not be read.
    """
    unreadable = []
    briefings = [path for place in places for path in _matching(place.project.folder, "briefings/*.md")]
    drafts = _matching(places[0].store.root, "drafts/*")
    for path in [*briefings, *drafts]:
        try:
            text = files.read(path) or ""
            if not forgotten.within(text):
                continue
            if path in briefings:
                scrubbed = forgotten.blanked(text)
            else:
                document = parse_file(path, text)
                copies = [entry for entry in document.entries if entry.text in forgotten.texts]
                scrubbed = edits.without(document, copies).text
            files.write(path, scrubbed.encode())
        except (Problem, OSError):
            unreadable.append(path)
    return unreadable


def _erase_leftovers(store: Store, places: list[Place]) -> None:
    """Damaged journals, files that a crash left staged, and the indexes, which are built again."""
    staged = [
        path for place in places for path in _matching(place.project.folder, f".*{files.STAGED_ENDING}")
    ]
    for path in filter(os.path.isfile, [*_matching(store.local(), "journal.db.damaged-*"), *staged]):
        files.delete(path)
    running = presence.everyone(store)
    store.close()
    for path in _matching(store.local(), "*.db"):
        if os.path.basename(path) not in _NOT_INDEXES:
            cache.erase(path)
    for session in running:
        presence.arrive(store, session)


def board_to_forget(place: Place, reference: str) -> tuple[Place, Board]:
    session = session_lookup.find(place, reference)
    if session.chat and not session.board and not clients.named(session.chat.agent).command:
        return session.place, board_for(session.place, session.chat)
    return session_lookup.board(place, reference)


def browser_chats(place: Place, board: Board | None, everywhere: bool = False) -> list[library.Held]:
    """The imported and pasted chats of that board, or else of the project."""
    held = library.contents(library.path_in(place.store.root))
    if board:
        return [chat for chat in held if chat.session == board.session]
    return [chat for chat in held if everywhere or caseless(chat.project) == caseless(place.project.name)]


def forget(
    place: Place, board: Board | None, chats: list[library.Held], everywhere: bool = False
) -> Forgotten:
    """Forgets one board, which is deleted too, or else all that has been removed in the project.

    These browser chats go too. For one that has no board, `board` is the one that it would get.
    """
    store, journal = place.store, place.store.journal
    places = [place]
    scope: str | None = place.project.key
    if everywhere and not board:
        places, scope = session_lookup.all_places(place), None

    def changes() -> list[Change]:
        if board:
            return journal.touching(os.path.realpath(board.path))
        return journal.changes(scope)

    def build(draft: Draft) -> Texts:
        in_use = Texts(_still_in_use(places, besides=board))
        if board:
            texts = _ever_held(store, changes(), board)
        else:
            texts = {row.text for row in _logged(store, changes())}
        forgotten = Texts(texts - in_use.texts)
        for each in places:
            _clear_headers(each, draft, forgotten, in_use, all_goals=not board)
        if board:
            briefing = os.path.join(place.project.folder, "briefings", paths.file_name(board.session) + ".md")
            for path in filter(os.path.exists, (briefing, board.path)):
                draft.write(path, None)
        return forgotten

    forgotten, _ = store.change(place.project.key, place.origin, Verb.NONE, build)
    if os.path.exists(os.path.join(store.root, paths.STATUS_FILE)):
        status_file.refresh(store)

    with store.lock():
        unreadable = _scrub_files(places, forgotten)
        erased = changes()
        journal.drop(change.id for change in erased)
        spoilt = erasing.scrub(journal, journal.changes(scope), forgotten)
        library.erase(library.path_in(store.root), chats)
        _erase_leftovers(store, places)
    return Forgotten(len(erased), spoilt, _matching(store.local(), "rescued/*"), unreadable)
