"""Turns what a person typed for SESSION into a board, a record, or both."""

import os
from typing import NamedTuple

from holdover.agents import clients
from holdover.agents.files import JSON_LINES, RecordFile
from holdover.core import chats
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.core.removed_worktrees import Worktrees
from holdover.problems import NeedsChoice, Problem
from holdover.store import files, projects
from holdover.store.board import Board
from holdover.system import spelling

_MOST_READ_DIRECTLY = 20  # Past this many records that may fit, the catalogue is quicker.
_MOST_NAMED = 8


class Found(NamedTuple):
    place: Place
    board: Board | None
    chat: Chat | None


def all_places(place: Place) -> list[Place]:
    others = [project for project in projects.known(place.store) if project.folder != place.project.folder]
    return [place, *map(place.elsewhere, others)]


def _place_of_missing_folder(place: Place, folder: str) -> Place:
    """The project that the folder was part of, or else one of its own, which `link` can give a new home."""
    root = Worktrees(place.store).former_root(folder)
    if not root and os.path.isabs(folder):
        root = projects.root_of(folder).root
    project = projects.at(place.store, root or folder)
    if os.path.exists(project.record):
        return place.elsewhere(projects.in_folder(place.store, project.folder))
    if project.root == place.project.root:
        return place
    # Two projects that the store has not met can ask for one name, so an equal name proves nothing.
    return Place(place.store, project, origin=place.origin)


def place_of_chat(place: Place, chat: Chat) -> Place:
    """A chat's board belongs with its own project. Only a record that names no folder is taken to be here."""
    if chat.project:
        return place.elsewhere(projects.named(place.store, chat.project))
    if not os.path.isdir(chat.cwd):
        names_a_folder = os.path.isabs(chat.cwd) or spelling.has_drive(chat.cwd)
        return _place_of_missing_folder(place, chat.cwd) if names_a_folder else place
    root, worktree = projects.root_of(chat.cwd, place.settings.handoff)
    project = projects.at(place.store, root) if root else projects.named(place.store, projects.DEFAULT_CHAT)
    return Place(place.store, project, worktree, place.origin)


def record_in(path: str) -> Chat:
    for client in clients.CLIENTS.values():
        if client.reader().recognises(path):
            chat = chats.skimmed(RecordFile(path, client.name, 0, os.path.getmtime(path)))
            return chats.with_assigned_projects([chat])[0]
    raise Problem(f"{path} is not a chat record in a shape that holdover knows")


def _in_file(place: Place, path: str) -> Found:
    if path.lower().endswith((*JSON_LINES, ".json")):
        return Found(place, None, record_in(path))
    files.resolve(path)
    folder = os.path.realpath(os.path.dirname(path))
    if os.path.dirname(folder) == place.store.root:
        place = place.elsewhere(projects.in_folder(place.store, folder))
    return Found(place, place.open(os.path.join(folder, os.path.basename(path))), None)


def _one(reference: str, sessions: set[str]) -> str:
    if reference in sessions:
        return reference
    if len(sessions) > 1:
        raise NeedsChoice(f"{reference} begins several sessions: {', '.join(sorted(sessions)[:_MOST_NAMED])}")
    return next(iter(sessions))


def _boards_starting(place: Place, reference: str) -> list[tuple[Place, Board]]:
    """This project's boards or, if none fits, the other projects'."""
    here = [(place, board) for folder in place.board_folders() for board in folder.starting(reference)]
    return here or [
        (other, board) for other in all_places(place)[1:] for board in other.board_folder.starting(reference)
    ]


def _chats_starting(place: Place, reference: str) -> list[Chat]:
    candidates = chats.record_files(session=reference)
    if len(candidates) <= _MOST_READ_DIRECTLY:
        read = [chats.skimmed(file) for file in candidates]
        fitting = [chat for chat in read if chat.session.startswith(reference)]
        if fitting:
            return chats.with_assigned_projects(fitting)
    catalogue = Catalogue(place.store)
    catalogue.update()
    return catalogue.starting(reference)


def by_id(place: Place, reference: str, want_record: bool) -> Found:
    boards = _boards_starting(place, reference)
    records = _chats_starting(place, reference) if want_record or not boards else []
    if not boards and not records:
        raise Problem(f"no session or file is called {reference}; `holdover list --all` shows them")
    session = _one(reference, {board.session for _, board in boards} | {chat.session for chat in records})
    own_records = [chat for chat in records if chat.session == session]
    chat = max(own_records, key=lambda chat: chat.last_active, default=None)
    for its_place, board in boards:
        if board.session == session:
            return Found(its_place, board, chat)
    return Found(place_of_chat(place, chat) if chat and chat.project else place, None, chat)


def find(place: Place, reference: str, want_record: bool = False) -> Found:
    if os.path.isfile(reference):
        return _in_file(place, os.path.abspath(reference))
    return by_id(place, reference, want_record)


def board(place: Place, reference: str) -> tuple[Place, Board]:
    session = find(place, reference)
    if not session.board:
        raise Problem(f"{reference} has no board; `holdover recover {reference} --save` makes one")
    return session.place, session.board
