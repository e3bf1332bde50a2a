"""Where a command runs: the project, its handoff and its boards."""

import os
from collections.abc import Callable, Container, Iterator
from typing import TypeVar

from holdover.problems import Problem
from holdover.store import (
    git_layout,
    links,
    paths,
    placed_headings,
    project_files,
    projects,
    repository,
    settings,
)
from holdover.store.board import Board
from holdover.store.board_folder import BoardFolder
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.store.project_record import ProjectRecord
from holdover.store.projects import Project
from holdover.store.store import Store
from holdover.store.traits import AnyTrait
from holdover.system import spelling
from holdover.text.letters import caseless
from holdover.text.markdown.document import Document
from holdover.text.sections import Style

T = TypeVar("T")


class Place:
    def __init__(self, store: Store, project: Project, worktree: str = "", origin: str = "") -> None:
        self.store, self.project = store, project
        self.worktree = worktree or project.root
        self.origin = origin or project.key
        self.settings = project_files.settings_of(project)
        self.board_folder = store.board_folder(project.folder)

    def elsewhere(self, project: Project) -> "Place":
        if project.folder == self.project.folder:
            return self
        return Place(self.store, project, origin=self.origin)

    def of_board(self, board: Board) -> "Place":
        """The work tree that the board's session ran in, whose handoff takes its folds; else the main one."""
        return self.in_worktree(board.header.worktree) if board.ours else self

    def whence(self, board: Board) -> str:
        """Where a board's session ran, in words. Empty if that was here."""
        if board.header.worktree == self.linked_worktree:
            return ""
        return f"on branch {board.header.branch}" if board.header.branch else "in another worktree"

    def in_worktree(self, worktree: str) -> "Place":
        """The main work tree, if that one is gone or none is named."""
        if not self._has_worktree(worktree):
            worktree = self.project.root
        if worktree == self.worktree:
            return self
        return Place(self.store, self.project, worktree, self.origin)

    def _has_worktree(self, folder: str) -> bool:
        if not os.path.isabs(folder) or not self.project.root or not git_layout.own_folder(folder):
            return False
        return git_layout.common_folder(folder) == git_layout.common_folder(self.project.root)

    def redirected_fold(self, board: Board) -> str:
        """What to tell a person who folds from a board whose work tree is gone; otherwise empty."""
        if not board.header.worktree or self._has_worktree(board.header.worktree):
            return ""
        gone, handoff = paths.short(board.header.worktree), paths.short(self.of_board(board).handoff_path)
        return f"The worktree {gone} is gone, so folds go to {handoff}."

    def notices(self) -> list[str]:
        """What a person should know about how this folder was understood."""
        notices = []
        if other := self.project.lookalike:
            notices.append(
                f"This folder starts afresh. If it is the project {other}, run `holdover link {other}`."
            )
        is_git_folder = self.project.root and git_layout.is_git_folder(self.project.root)
        if is_git_folder and (stranded := projects.existing_handoff(self.project.root)):
            notices.append(f"{stranded} is in a git folder, and is not read; move it to {self.handoff_path}.")
        if self.worktree and (refusal := repository.refusal(self.worktree)):
            notices.append(f"{refusal}.")
        return notices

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
        return self.project.is_missing

    @property
    def handoff_path(self) -> str:
        return project_files.handoff_path(self.store, self.project, self.worktree, self.settings.handoff)

    @property
    def main_handoff_path(self) -> str:
        """The main work tree's handoff, which a linked worktree shares unless git tracks it."""
        return project_files.handoff_path(self.store, self.project, "", self.settings.handoff)

    @property
    def handoff_is_tracked(self) -> bool:
        """Whether git gives each branch a handoff of its own."""
        return bool(self.worktree) and repository.is_tracked(self.worktree, self.handoff_path)

    @property
    def plan_path(self) -> str:
        return project_files.plan_path(self.project, self.worktree)

    def handoff(self) -> Document:
        if self.project.is_replaced:
            return Document()
        handoff = self.store.index.document(self.handoff_path)
        return placed_headings.applied(handoff, self.record()) if handoff else Document()

    def record(self) -> Document:
        return ProjectRecord(self.store, self.project.folder).document

    def readable_handoff(self) -> Document:
        """For lists, which one bad handoff must not stop. Its fault is told where it is shown."""
        try:
            return self.handoff()
        except (Problem, OSError):
            return Document()

    def style(self, document: Document) -> Style:
        return project_files.handoff_style(self.project, document)

    def board_folders(self) -> list[BoardFolder]:
        """The project's own boards, its notebooks, and the handoffs that lie loose in the store."""
        roots = dict.fromkeys(filter(None, (self.worktree, self.project.root)))
        folders = [os.path.join(root, project_files.NOTEBOOK_FOLDER) for root in roots if not self.is_missing]
        notebooks = [
            self.store.board_folder(folder, "session-") for folder in filter(links.is_allowed, folders)
        ]
        return [self.board_folder, *notebooks, self.store.board_folder(self.store.root)]

    def claims_loose(self, board: Board) -> bool | None:
        """Whether a hand-made file is this project's; None if it names no project."""
        named = board.header.project or board.header.repo or board.header.cwd
        if not named:
            return None
        named = spelling.plain(named)
        if not named.startswith(("/", "~", "\\")) and not spelling.has_drive(named):
            return caseless(named.rpartition("/")[2]) == caseless(self.project.name)
        named = os.path.expanduser(named)
        is_here, path = os.path.isabs(named), spelling.real(named)
        return bool(self.project.root) and is_here and paths.is_inside(path, self.project.root)

    def may_own(self, board: Board) -> bool:
        """All but a hand-made file that names another project."""
        return not board.loose or self.claims_loose(board) is not False

    def boards(self, trait: AnyTrait, limit: int = -1, besides: Container[str] = ()) -> Iterator[Board]:
        for board_folder in self.board_folders():
            yield from filter(self.may_own, board_folder.having(trait, limit, besides=besides))

    def open(self, path: str) -> Board:
        is_loose = os.path.dirname(path) == self.store.root
        board_folder = self.store.board_folder(self.store.root) if is_loose else self.board_folder
        board = board_folder.open(path)
        if not board:
            raise Problem(f"{path}: no such file")
        return board

    def draft(self) -> Draft:
        return Draft(self.store.index)

    def register(self, with_commit: bool = False) -> None:
        projects.register(self.store, self.project, with_commit)

    def change(self, verb: Verb, build: Callable[[Draft], T]) -> T:
        """Commits what `build` writes. With a verb it is one undo step; a note or bookkeeping has none."""
        self.register(with_commit=bool(verb))
        result, draft = self.store.change(self.project.key, self.origin, verb, build)
        if verb and {self.handoff_path, self.main_handoff_path, self.project.record} & set(draft.changed()):
            from holdover.core import status_file  # It reads every handoff, which no note or hook does.

            status_file.refresh(self.store)
        return result

    def handoff_to_edit(self, draft: Draft) -> Document:
        if self.is_missing:
            raise Problem(
                f"{self.project.root}: the folder is gone; "
                f"run `holdover link {self.project.key}` in its new place"
            )
        return placed_headings.applied(draft.read(self.handoff_path) or Document(), self.record())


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
    if here and here.folder == project.folder:
        return Place(store, here, worktree)
    return Place(store, project)
