"""Where a command runs: the project, its handoff and its boards."""

import os
from collections.abc import Callable, Container, Iterator
from typing import TypeVar

from holdover.problems import Problem
from holdover.store import git, paths, projects, settings
from holdover.store.board import Board
from holdover.store.board_folder import BoardFolder
from holdover.store.draft import Draft
from holdover.store.projects import Project
from holdover.store.store import Store
from holdover.text.handoff import reading
from holdover.text.letters import caseless
from holdover.text.markdown.document import Document

T = TypeVar("T")


class Place:
    def __init__(self, store: Store, project: Project, worktree: str = "", origin: str = "") -> None:
        self.store, self.project = store, project
        self.worktree = worktree or project.root
        self.origin = origin or project.key
        self.settings = settings.load(project.name, project.key, project.root, paths.short(project.root))
        self.board_folder = store.board_folder(project.folder)

    def elsewhere(self, project: Project) -> "Place":
        return self if project.folder == self.project.folder else Place(self.store, project, "", self.origin)

    def fresh(self) -> "Place":
        """The same place through connections of its own, for another thread or a later look."""
        store = Store(self.store.patience)
        store.thorough = self.store.thorough
        return Place(store, self.project, self.worktree, self.origin)

    @property
    def linked_worktree(self) -> str:
        """This work tree, unless it is the main one."""
        return self.worktree if self.worktree != self.project.root else ""

    @property
    def is_missing(self) -> bool:
        return bool(self.project.root) and not os.path.isdir(self.project.root)

    @property
    def handoff_path(self) -> str:
        folder = self.project.root or self.project.folder
        if self.settings.handoff and self.project.root:
            return os.path.join(folder, os.path.expanduser(self.settings.handoff))
        return projects.existing_handoff(folder) or os.path.join(folder, projects.HANDOFF)

    def handoff(self) -> Document:
        return self.store.index.document(self.handoff_path) or Document()

    def readable_handoff(self) -> Document:
        """For lists, which one bad handoff must not stop. Its fault is told where it is shown."""
        try:
            return self.handoff()
        except (Problem, OSError):
            return Document()

    def style(self, document: Document) -> str:
        if not self.project.root:
            return "work" if document.fields.get("style") == "work" else "chat"
        return reading.style_of(document, "work" if git.main_tree(self.project.root) else "chat")

    def board_folders(self) -> list[BoardFolder]:
        """The project's own boards, its notebooks, and the handoffs that lie loose in the store."""
        roots = dict.fromkeys(root for root in (self.worktree, self.project.root) if root)
        notebooks = [self.store.board_folder(os.path.join(root, ".claude"), "session-") for root in roots]
        return [self.board_folder, *notebooks, self.store.board_folder(self.store.root)]

    def claims_loose(self, board: Board) -> bool | None:
        """Whether a hand-made file is this project's; None if it names no project."""
        named = board.header.project or board.header.repo or board.header.cwd
        if not named:
            return None
        path = os.path.realpath(os.path.expanduser(named)) if named[0] in "/~" else ""
        inside = bool(path and self.project.root) and paths.is_inside(path, self.project.root)
        return inside or (not path and caseless(named.rpartition("/")[2]) == caseless(self.project.name))

    def boards(self, trait: str, limit: int = -1, besides: Container[str] = ()) -> Iterator[Board]:
        for board_folder in self.board_folders():
            for board in board_folder.having(trait, limit, besides=besides):
                if not board.loose or self.claims_loose(board) is not False:
                    yield board

    def open(self, path: str) -> Board:
        folder = os.path.dirname(path)
        if not (
            board := (
                self.store.board_folder(folder) if folder == self.store.root else self.board_folder
            ).open(path)
        ):
            raise Problem(f"{path}: no such file")
        return board

    def draft(self) -> Draft:
        return Draft(self.store.index)

    def register(self, with_commit: bool = False) -> None:
        projects.register(self.store, self.project, with_commit)

    def change(self, verb: str, build: Callable[[Draft], T]) -> T:
        """Commits what `build` writes. With a verb it is one undo step; a note or bookkeeping has none."""
        self.register(with_commit=bool(verb))
        result, draft = self.store.change(self.project.key, self.origin, verb, build)
        if verb and self.handoff_path in draft.changed():
            from holdover.core import status_file

            status_file.refresh(self.store)
        return result

    def handoff_to_edit(self, draft: Draft) -> Document:
        if self.is_missing:
            raise Problem(
                f"{self.project.root}: the folder is gone; "
                f"run `holdover link {self.project.key}` in its new place"
            )
        return draft.read(self.handoff_path) or Document()


def locate(name: str = "", folder: str = "", store: Store | None = None) -> Place:
    store = store or Store()
    store.settle()
    name = name or os.environ.get("HOLDOVER_PROJECT", "")
    try:
        root, worktree = projects.root_of(folder or os.getcwd(), settings.load().handoff)
    except FileNotFoundError:
        if not name:
            raise Problem(
                "the current folder no longer exists; change folder, or name a project with -p"
            ) from None
        root = worktree = ""
    here = projects.at(store, root) if root else None
    if here and (not name or name == here.key):
        return Place(store, here, worktree)
    project = projects.named(store, name or projects.DEFAULT_CHAT)
    return Place(store, project, worktree if project.root == root else "")
