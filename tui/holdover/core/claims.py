"""Who holds a save or a block. Both keep their owner's id in the same header field."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from holdover.agents import machine
from holdover.core import session as sessions
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.problems import NeedsChoice, Problem
from holdover.store import git, paths
from holdover.store.block_state import BlockState
from holdover.store.board import Board, claim_key, owner_of
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.store.traits import AnyTrait, Trait
from holdover.text.display import clip
from holdover.text.markdown import header
from holdover.text.markdown.document import Document

_MOST_HOLDERS = 50
_NAME_SHOWN = 70
_OVER = (SessionState.DIED, SessionState.ENDED)


class Orphan(NamedTuple):
    """A claim whose owner is gone."""

    path: str
    name: str
    owner: Board
    freed_by: str  # the command that frees it

    @property
    def notice(self) -> str:
        return (
            f"The owner of {clip(self.name, _NAME_SHOWN)} is gone; "
            f"`holdover {self.freed_by}` rescues its work and frees it."
        )


def take(draft: Draft, path: str, session: str, over: bool = False) -> None:
    """Writes the id into the field, only if that is still empty. Call it under the lock."""
    document = draft.read(path) or Document()
    owner = owner_of(document)
    if owner and owner != session and not over:
        raise NeedsChoice(f"session {owner} has taken it")
    draft.write(path, header.with_fields(document, **{claim_key(document): session}))


def release(draft: Draft, path: str) -> None:
    if document := draft.read(path):
        draft.write(path, header.with_fields(document, **{claim_key(document): ""}))


def _blocks_folder(place: Place) -> str:
    return os.path.join(place.project.folder, "blocks")


def block_state(place: Place, title: str) -> BlockState:
    """With an empty document if the block has never been taken."""
    path = os.path.join(_blocks_folder(place), paths.file_name(title) + ".md")
    return BlockState(path, place.store.index.document(path) or Document())


def block_states(place: Place, trait: AnyTrait) -> list[BlockState]:
    files = place.store.board_folder(_blocks_folder(place)).having(trait)
    return [BlockState(file.path, file.document) for file in files]


def board_in_store(place: Place, name: str) -> Board | None:
    path = os.path.normpath(os.path.join(place.store.root, name))
    if not name or not paths.is_inside(path, place.store.root):
        return None
    try:
        return place.open(path)
    except (Problem, OSError):
        return None


def save_behind(place: Place, board: Board | None) -> Board | None:
    """The save that a session started from."""
    return board_in_store(place, board.header.started_from) if board else None


def _save_holders(place: Place) -> list[Board]:
    """The boards of sessions that hold a save: this project's, and those of others that borrowed one."""
    holders = list(place.board_folder.having(Trait.HOLDING, _MOST_HOLDERS))
    for lent in place.board_folder.having(Trait.LENT, _MOST_HOLDERS):
        folder = os.path.join(place.store.root, os.path.basename(lent.header.claimed_in))
        holders += place.store.board_folder(folder).having(Trait.SESSION.of(lent.owner), limit=1)
    return list({board.path: board for board in holders}.values())


def _orphaned_saves(place: Place, caller: str, liveness: Liveness) -> Iterator[Orphan]:
    for holder in _save_holders(place):
        if holder.session != caller and holder.held_saves and liveness.of(holder) == SessionState.DIED:
            for name in holder.held_saves:
                save = board_in_store(place, name)
                if save and save.owner == holder.session:
                    yield Orphan(save.path, f"the save “{save.title}”", holder, freed_by="load")


def _orphaned_blocks(place: Place, caller: str, liveness: Liveness) -> Iterator[Orphan]:
    for state in block_states(place, Trait.HELD):
        holder = sessions.board_of(place, state.owner)
        if not holder or holder.session == caller:
            continue
        # Another machine's claims are its own to release, since the unsaved work is there.
        is_local = machine.is_own(holder.header.process) or machine.is_own(holder.header.ended_on)
        if is_local and liveness.of(holder) in _OVER:
            yield Orphan(state.path, f"the block “{state.header.block}”", holder, freed_by="block next")


def orphans(place: Place, caller: str, liveness: Liveness) -> list[Orphan]:
    """A save comes free when its owner died with no save of its own; a block, when its session is over."""
    return [*_orphaned_saves(place, caller, liveness), *_orphaned_blocks(place, caller, liveness)]


def _rescue_work(place: Place, owner: Board) -> str:
    """Returns what became of the owner's uncommitted work."""
    from holdover.core.rescue import rescue  # It brings in tempfile, which a hook has no time for.

    is_own_project = os.path.dirname(owner.path) == place.project.folder
    main_tree = place.project.root if is_own_project else owner.header.project
    worktree = owner.header.worktree or main_tree
    if not os.path.isabs(worktree) or not git.main_tree(worktree):
        return "Any edits of its own are still in the tree."
    return rescue(place.store, worktree, owner.session).describe()


def _release_orphan(place: Place, orphan: Orphan) -> bool:
    """False if its owner came back, or someone else took it, while the work was being rescued."""

    def build(draft: Draft) -> bool:
        owner = draft.current(orphan.owner)
        is_still_its = owner_of(draft.read(orphan.path) or Document()) == owner.session
        if not is_still_its or Liveness().of(owner) not in _OVER:
            return False
        release(draft, orphan.path)
        others = [name for name in owner.held_saves if os.path.join(place.store.root, name) != orphan.path]
        draft.write(owner.path, BoardHeader.changed(owner.document, holds=" | ".join(others) or None))
        return True

    return place.change(Verb.NONE, build)


def free_orphans(place: Place, caller: str) -> list[str]:
    """Rescues each gone owner's work and then releases its claim. Returns what to tell the caller."""
    notices = []
    for orphan in orphans(place, caller, Liveness()):
        gone = f"Session {orphan.owner.session} held {orphan.name} and is gone."
        try:
            rescued = _rescue_work(place, orphan.owner)
        except Problem as problem:
            notices.append(f"{gone} Its claim stays, as its work could not be rescued: {problem}")
            continue
        if _release_orphan(place, orphan):
            notices.append(f"{gone} {rescued} The claim is released.")
    return notices


def _loss(name: str, new_owner: str) -> str:
    if new_owner:
        return f"You no longer hold {name}: session {new_owner} does. Do not go on with it."
    return f"You no longer hold {name}: it was released. Do not go on with it."


def lost(place: Place, board: Board) -> list[str]:
    """What a resumed session must no longer think is its own."""
    losses = []
    save = save_behind(place, board)
    if save and save.owner != board.session:
        losses.append(_loss(f"the save “{save.title}”", save.owner))
    if board.header.block:
        state = block_state(place, board.header.block)
        if board.session not in (state.owner, state.header.worked_by):
            losses.append(_loss(f"the block “{board.header.block}”", state.owner))
    return losses
