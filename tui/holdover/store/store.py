"""The store, and the one way to write to it."""

import os
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

from holdover.problems import Problem
from holdover.store import commit, files, paths
from holdover.store.board_folder import BoardFolder
from holdover.store.draft import Draft
from holdover.store.index import Index
from holdover.store.journal import STAGING, Change, Journal
from holdover.store.lock import locked

T = TypeVar("T")
PATIENCE = 30.0
_ATTEMPTS = 3


class Store:
    """One command's or one thread's view. `patience` is how long it waits for other processes, in seconds."""

    def __init__(self, patience: float = PATIENCE) -> None:
        self.root = paths.store()
        self.patience = patience
        self.deadline = float("inf") if patience >= 1 else time.monotonic() + patience
        self.thorough = False
        self.index = Index(lambda: self.local("index.db"), min(patience, 2))
        self.journal = Journal(os.path.join(self.root, ".holdover", "journal.db"), patience)
        self._board_folders: dict[str, BoardFolder] = {}

    def local(self, *names: str) -> str:
        """A path among this machine's own files, which git leaves out of a synced store."""
        folder = os.path.join(self.root, ".holdover")
        if not os.path.exists(ignore := os.path.join(folder, ".gitignore")):
            files.make_folder(folder)
            with open(ignore, "w") as file:
                file.write("*\n")
        return os.path.join(folder, *names)

    def board_folder(self, folder: str, prefix: str = "") -> BoardFolder:
        if folder not in self._board_folders:
            self._board_folders[folder] = board_folder = BoardFolder(
                self.index, folder, folder == self.root, prefix
            )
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

    def change(self, project: str, origin: str, verb: str, build: Callable[[Draft], T]) -> tuple[T, Draft]:
        """Runs `build` on files read afresh under the lock, and commits what it wrote."""
        with self.lock():
            commit.finish_interrupted(self.journal, self.root)
            for attempts_left in reversed(range(_ATTEMPTS)):
                self.look_again()
                draft = Draft(self.index)
                result = build(draft)
                change = Change(0, time.time(), project, origin, verb, draft.summary, STAGING, draft.undoes)
                try:
                    self._commit(change, draft)
                    break
                except commit.Raced:
                    if not attempts_left:
                        raise
        return result, draft

    def _commit(self, change: Change, draft: Draft) -> None:
        if not (writes := draft.writes()) and not change.undoes:
            return
        signatures = {board_folder: board_folder.signature() for board_folder in self._board_folders.values()}
        commit.commit(self.journal, self.root, change, writes, draft.removed() if change.verb else [])
        changed = draft.changed()
        for path in changed:
            self.index.keep(path, draft.after[path])
        for board_folder, folder_was in signatures.items():
            for path in filter(board_folder.holds, changed):
                board_folder.wrote(path, draft.after[path], folder_was)

    def close(self) -> None:
        self.index.close()
