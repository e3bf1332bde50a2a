"""The store, and the one way to write to it."""

import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import TypeVar

from holdover.problems import Problem
from holdover.store import commit, files, paths
from holdover.store.board_folder import BoardFolder
from holdover.store.draft import Draft
from holdover.store.index import Index
from holdover.store.journal import Change, Contents, Journal, Verb
from holdover.store.lock import locked
from holdover.text import times

T = TypeVar("T")
PATIENCE = 30.0  # seconds to wait for the lock
_ATTEMPTS = 3
_INDEX_PATIENCE = 2.0  # after this, a busy index gives way to one in memory


def _keep_out_of_git(folder: str) -> None:
    ignore = os.path.join(folder, ".gitignore")
    if not os.path.exists(ignore):
        files.make_folder(folder)
        with open(ignore, "w") as file:
            file.write("*\n")


class Store:
    """One command's or one thread's view. `patience` is how long it waits for other processes, in seconds."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self.root = paths.store()
        self.patience = patience
        # A hook has less than a second, and leaves the rest of a large folder to the next command.
        self.deadline = float("inf")
        if patience < 1:
            self.deadline = time.monotonic() + patience
        self.thorough = False
        self.index = Index(lambda: self.local("index.db"), min(patience, _INDEX_PATIENCE))
        self.journal = Journal(os.path.join(self.root, paths.LOCAL, "journal.db"), patience)
        self._board_folders: dict[str, BoardFolder] = {}

    def local(self, *names: str) -> str:
        """A path among this machine's own files, which git leaves out of a synced store."""
        folder = os.path.join(self.root, paths.LOCAL)
        _keep_out_of_git(folder)
        # An agent writes its draft itself, unmasked, and may do so before any set-up or save.
        with suppress(OSError):
            _keep_out_of_git(os.path.join(self.root, paths.DRAFTS))
        return os.path.join(folder, *names)

    def board_folder(self, folder: str, prefix: str = "") -> BoardFolder:
        if folder not in self._board_folders:
            board_folder = BoardFolder(self.index, folder, loose=folder == self.root, prefix=prefix)
            self._board_folders[folder] = board_folder
            board_folder.thorough, board_folder.deadline = self.thorough, self.deadline
        return self._board_folders[folder]

    def look_again(self) -> None:
        for board_folder in self._board_folders.values():
            board_folder.look_again()

    def lock(self, patience: float | None = None) -> AbstractContextManager[None]:
        return locked(self.local("lock.db"), self.patience if patience is None else patience)

    def settle(self) -> None:
        """Lets a reader finish a change that was cut short. If the lock is held, its holder will."""
        try:
            if Journal(self.journal.path, 0).unfinished():
                with self.lock(0):
                    commit.finish_interrupted(self.journal, self.root)
        except (Problem, OSError):
            return  # Reading goes on, and the next write reports it.

    def change(self, project: str, origin: str, verb: Verb, build: Callable[[Draft], T]) -> tuple[T, Draft]:
        """Runs `build` on files read afresh under the lock, and commits what it wrote."""
        with self.lock():
            stuck = commit.finish_interrupted(self.journal, self.root)
            for attempts_left in reversed(range(_ATTEMPTS)):
                self.look_again()
                draft = Draft(self.index)
                result = build(draft)
                change = Change(
                    at=times.now(),
                    project=project,
                    origin=origin,
                    verb=verb,
                    summary=draft.summary,
                    undoes=draft.undoes,
                )
                try:
                    self._commit(change, draft, stuck)
                    break
                except commit.Raced:
                    if not attempts_left:
                        raise
        return result, draft

    def _commit(self, change: Change, draft: Draft, stuck: dict[str, str]) -> None:
        writes = draft.writes()
        if not writes and not change.undoes:
            return
        for write in writes:
            if write.path in stuck:
                raise Problem(f"{write.path}: an earlier change to it was cut short: {stuck[write.path]}")
        # A redo removes nothing that the change which it makes again has not logged already.
        removed = draft.removed() if change.verb not in (Verb.NONE, Verb.REDO) else []
        signatures = {folder: folder.signature() for folder in self._board_folders.values()}
        commit.commit(self.journal, self.root, change, Contents(writes, removed, draft.folded))
        changed = draft.changed()
        for path in changed:
            self.index.keep(path, draft.after[path])
        for folder, signature_before in signatures.items():
            for path in filter(folder.holds, changed):
                folder.wrote(path, draft.after[path], signature_before)

    def close(self) -> None:
        """Also lets go of the boards: a store and its index name each other, and so outlive their use."""
        self._board_folders.clear()
        self.index.close()
