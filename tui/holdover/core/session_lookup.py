"""Turns what a person typed for SESSION into a board, a record, or both."""

import os
from typing import NamedTuple

from holdover.agents.clients import CLAUDE, CODEX, GEMINI
from holdover.agents.files import RecordFile, records
from holdover.core import chats
from holdover.core.catalogue import Catalogue
from holdover.core.chats import Chat
from holdover.core.place import Place
from holdover.problems import NeedsChoice, Problem
from holdover.store import files, projects
from holdover.store.board import Board


class Found(NamedTuple):
    place: Place
    board: Board | None
    chat: Chat | None


def all_places(place: Place) -> list[Place]:
    others = [project for project in projects.known(place.store) if project.folder != place.project.folder]
    return [place, *map(place.elsewhere, others)]


def place_of_chat(place: Place, chat: Chat) -> Place:
    """A chat's board belongs with its own project, where that is still on this machine."""
    if not os.path.isdir(chat.cwd):
        strays = not place.project.root and os.path.isabs(chat.cwd)  # It must not leak into a casual chat.
        return place.elsewhere(projects.at(place.store, chat.cwd)) if strays else place
    root, worktree = projects.root_of(chat.cwd, place.settings["handoff"])
    project = projects.at(place.store, root) if root else projects.named(place.store, projects.DEFAULT_CHAT)
    return Place(place.store, project, worktree, place.origin)


def record_in(path: str) -> Chat:
    from holdover.agents import jsonl

    start = next(jsonl.lines(path), b"")[:400]
    client = CODEX if b'"payload"' in start else GEMINI if b'"projectHash"' in start else CLAUDE
    return chats.digest(RecordFile(path, client.name, 0, os.path.getmtime(path)))[0]


def _in_file(place: Place, path: str) -> Found:
    if path.lower().endswith((".jsonl", ".jsonl.zst")):
        return Found(place, None, record_in(path))
    files.resolve(path)
    folder = os.path.realpath(os.path.dirname(path))
    if os.path.dirname(folder) == place.store.root:
        place = place.elsewhere(projects.in_folder(place.store, folder))
    return Found(place, place.open(os.path.join(folder, os.path.basename(path))), None)


def _one(reference: str, sessions: list[str]) -> str:
    if reference not in sessions and len(different := sorted(set(sessions))) > 1:
        raise NeedsChoice(f"{reference} begins several sessions: {', '.join(different[:8])}")
    return reference if reference in sessions else sessions[0]


def by_id(place: Place, reference: str, want_record: bool) -> Found:
    boards = [
        (place, board) for board_folder in place.board_folders() for board in board_folder.starting(reference)
    ]
    if not boards:
        boards = [
            (other, board)
            for other in all_places(place)[1:]
            for board in other.board_folder.starting(reference)
        ]
    found: list[Chat] = []
    if want_record or not boards:
        named = records(named=reference[:8])
        if len(named) <= 20:
            found = [row for file in named if (row := chats.digest(file)[0]).session.startswith(reference)]
        if not found:
            (catalogue := Catalogue(place.store)).update()
            found = catalogue.starting(reference)
    if not boards and not found:
        raise Problem(f"no session or file is called {reference}; `holdover list --all` shows them")
    session = _one(reference, [board.session for _, board in boards] + [chat.session for chat in found])
    chat = max((chat for chat in found if chat.session == session), key=lambda c: c.last_active, default=None)
    return next(
        (Found(at, board, chat) for at, board in boards if board.session == session), Found(place, None, chat)
    )


def find(place: Place, reference: str, want_record: bool = False) -> Found:
    if os.path.isfile(reference):
        return _in_file(place, os.path.abspath(reference))
    return by_id(place, reference, want_record)


def board(place: Place, reference: str) -> tuple[Place, Board]:
    found = find(place, reference)
    if not found.board:
        raise Problem(f"{reference} has no board; `holdover recover {reference} --save` makes one")
    return found.place, found.board
