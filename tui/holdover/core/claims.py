"""Who holds a save or a block. Both keep their owner's id in the same header field."""

import os
from typing import NamedTuple

from holdover.agents import machine
from holdover.core import session as sessions
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.problems import NeedsChoice, Problem
from holdover.store import git, paths
from holdover.store.board import Board, claim_key, owner_of
from holdover.store.board_header import value_of
from holdover.store.draft import Draft
from holdover.text.display import clip
from holdover.text.markdown import header
from holdover.text.markdown.document import Document

_MOST_HOLDERS = 50


class Orphan(NamedTuple):
    """A claim whose owner is gone."""

    path: str
    name: str
    owner: Board

    @property
    def notice(self) -> str:
        command = "load" if self.name.startswith("the save") else "block next"
        return (
            f"The owner of {clip(self.name, 70)} is gone; `holdover {command}` rescues its work and frees it."
        )


def take(draft: Draft, path: str, session: str, over: bool = False) -> None:
    """Writes the id into the field, only if that is still empty. Call it under the lock."""
    document = draft.read(path) or Document()
    if (owner := owner_of(document)) and owner != session and not over:
        raise NeedsChoice(f"session {owner} has taken it")
    draft.write(path, header.with_fields(document, **{claim_key(document): session}))


def release(draft: Draft, path: str) -> None:
    if document := draft.read(path):
        draft.write(path, header.with_fields(document, **{claim_key(document): ""}))


def block_states(place: Place) -> str:
    return os.path.join(place.project.folder, "blocks")


def _in_store(place: Place, name: str) -> Board | None:
    path = os.path.normpath(os.path.join(place.store.root, name))
    try:
        return place.open(path) if name and paths.is_inside(path, place.store.root) else None
    except (Problem, OSError):
        return None


def save_behind(place: Place, board: Board | None) -> Board | None:
    """The save that a session started from."""
    return _in_store(place, board.header.started_from) if board else None


def held_blocks(place: Place) -> list[Board]:
    return list(place.store.board_folder(block_states(place)).having("held"))


def orphans(place: Place, caller: str, liveness: Liveness) -> list[Orphan]:
    """A save comes free when its owner died with no save of its own; a block, when its session is over."""
    found = []
    owners = list(place.board_folder.having("holding", _MOST_HOLDERS))
    for lent in place.board_folder.having("lent", _MOST_HOLDERS):
        folder = os.path.join(place.store.root, os.path.basename(lent.header.claimed_in))
        owners += place.store.board_folder(folder).having(f"session {lent.owner}", 1)
    for owner in {board.path: board for board in owners}.values():
        if owner.session != caller and owner.held_saves and liveness.of(owner) == SessionState.DIED:
            for save in (_in_store(place, name) for name in owner.held_saves):
                if save and save.owner == owner.session:
                    found.append(Orphan(save.path, f"the save “{save.title}”", owner))
    for state in held_blocks(place):
        holder = sessions.board_of(place, state.owner)
        # Another machine's claims are its own to release, since the unsaved work is there.
        local = (
            holder
            and holder.session != caller
            and (machine.is_own(holder.header.process) or machine.is_own(holder.header.ended_on))
        )
        if holder and local and liveness.of(holder) in (SessionState.DIED, SessionState.ENDED):
            found.append(Orphan(state.path, f"the block “{state.header.block}”", holder))
    return found


def free_orphans(place: Place, caller: str) -> list[str]:
    """Rescues each gone owner's work and then releases its claim. Returns what to tell the caller."""
    notices = []
    for path, name, owner in orphans(place, caller, Liveness()):
        from holdover.core.rescue import rescue

        gone = f"Session {owner.session} held {name} and is gone."
        own_project = os.path.dirname(owner.path) == place.project.folder
        worktree = owner.header.worktree or (place.project.root if own_project else owner.header.project)
        try:
            in_git = os.path.isabs(worktree) and bool(git.main_tree(worktree))
            rescued = (
                rescue(place.store, worktree, owner.session).describe()
                if in_git
                else "Any edits of its own are still in the tree."
            )
        except Problem as problem:
            notices.append(f"{gone} Its claim stays, as its work could not be rescued: {problem}")
            continue

        def build(draft: Draft, path: str = path, owner: Board = owner) -> bool:
            board = owner.holding(draft.read(owner.path) or owner.document)
            resumed = Liveness().of(board) not in (SessionState.DIED, SessionState.ENDED)
            if resumed or owner_of(draft.read(path) or Document()) != owner.session:
                return False
            release(draft, path)
            still = [name for name in board.held_saves if os.path.join(place.store.root, name) != path]
            draft.write(owner.path, header.with_fields(board.document, holds=" | ".join(still) or None))
            return True

        if place.change("", build):
            notices.append(f"{gone} {rescued} The claim is released.")
    return notices


def lost(place: Place, board: Board) -> list[str]:
    """What a resumed session must no longer think is its own."""
    gone = []
    if (save := save_behind(place, board)) and save.owner != board.session:
        gone.append((f"the save “{save.title}”", save.owner))
    if board.header.block:
        path = os.path.join(block_states(place), paths.file_name(board.header.block) + ".md")
        state = place.store.index.document(path) or Document()
        if owner_of(state) != board.session and value_of(state, "worked_by") != board.session:
            gone.append((f"the block “{board.header.block}”", owner_of(state)))
    return [
        f"You no longer hold {name}: {f'session {owner} does' if owner else 'it was released'}. "
        "Do not go on with it."
        for name, owner in gone
    ]
