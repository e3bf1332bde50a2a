"""Joins boards and records by session id, and sorts the sessions by what they need."""

import os
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from holdover.agents.clients import CLIENTS
from holdover.core.chats import Chat
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.core.removed_worktrees import Worktrees
from holdover.store import paths, projects
from holdover.store.board import MANUAL
from holdover.store.board_summary import BoardSummary, Run
from holdover.store.store import Store
from holdover.store.traits import Trait
from holdover.text import times
from holdover.text.handoff import reading
from holdover.text.letters import caseless
from holdover.text.markdown.document import Document

SWEEP_WARNING_DAYS = 5
_SILENT_TOO_LONG = 60 * 60  # after which a chat that may be open is taken not to be
_NO_HANDOFF = Document()


class Group(StrEnum):
    """In the order in which a list shows them."""

    TRIAGE = "To triage"
    OPEN = "Live"
    SAVED = "On offer"
    KEPT = "Kept"
    OTHER = "Other files"
    NO_BOARD = "No board"
    DEALT_WITH = "Dealt with"


_RANKS = {group: rank for rank, group in enumerate(Group)}


class Row(NamedTuple):
    session: str
    agent: str
    project: str
    title: str
    last_active: float
    state: SessionState
    group: Group
    board: BoardSummary | None = None
    chat: Chat | None = None
    warning: str = ""

    @property
    def key(self) -> str:
        source = self.board or self.chat
        return source.path if source else self.project


def on_offer(board: BoardSummary, current_handoff: Document) -> bool:
    """A save whose task went into the handoff, and has since left it, is stale."""
    replaced = board.folded_task is not None and not reading.has_task(current_handoff, board.folded_task)
    return board.is_offered and not replaced


def _own_folders(place: Place, folders: set[str]) -> set[str]:
    """Those of `folders` in which a chat belongs to this project."""
    root = place.project.root
    if not root and place.project.key == projects.DEFAULT_CHAT:
        return {paths.home(), os.path.expanduser("~")}
    if not root:
        return set()
    worktrees = Worktrees(place.store)
    trees = tuple(tree.rstrip(os.sep) + os.sep for tree in (root, place.worktree, *worktrees.look_at(root)))
    near = {folder for folder in folders if (folder + os.sep).startswith(trees)}
    present = {folder for folder in near if folder + os.sep in trees or projects.root_of(folder).root == root}
    return present | {folder for folder in folders - present if worktrees.former_root(folder) == root}


def chats_here(place: Place, chats: list[Chat]) -> list[Chat]:
    folders = _own_folders(place, {chat.cwd for chat in chats})
    named = {
        name for name in {chat.project for chat in chats} if caseless(name) == caseless(place.project.name)
    }
    return [chat for chat in chats if chat.project in named or (chat.cwd in folders and not chat.project)]


def _board_group(board: BoardSummary, state: SessionState, chat: Chat | None, handoff: Document) -> Group:
    if not board.ours:
        return Group.SAVED if on_offer(board, handoff) else Group.OTHER
    if state == SessionState.LIVE:
        return Group.OPEN
    if board.waiting:
        return Group.TRIAGE
    if on_offer(board, handoff):
        return Group.SAVED
    if board.entry_count:
        return Group.KEPT
    if chat and chat.last_active > max(board.triaged, board.dismissed):
        return Group.NO_BOARD
    return Group.DEALT_WITH


def _board_title(board: BoardSummary, chat: Chat | None) -> str:
    if chat and not board.is_named and (chat.renamed or not board.has_goal):
        return chat.title
    return board.title


def _listed_boards(place: Place, limit: int) -> dict[str, BoardSummary]:
    """By path. The project's own come from the index, and only notebooks and hand-made saves are read."""
    boards: dict[str, BoardSummary] = {}
    own = place.board_folder
    for trait in (Trait.SHOWN, Trait.EMPTIED):
        boards |= {board.path: board for board in own.summaries(trait, limit)}
    if limit >= 0:  # The newest few may not include every offer, nor the oldest, with which triage starts.
        boards |= {board.path: board for board in own.summaries(Trait.OFFERED, limit)}
        boards |= {board.path: board for board in own.summaries(Trait.WAITING, limit, oldest_first=True)}
    other_folders = [folder for folder in place.board_folders() if folder is not own]
    for folder, trait in product(other_folders, (Trait.SHOWN, Trait.EMPTIED, Trait.OFFERED)):
        others = filter(place.may_own, folder.having(trait, limit, besides=boards))
        boards |= {board.path: board.summary for board in others}
    return boards


class Lister:
    def __init__(self) -> None:
        self.liveness = Liveness()
        self.now = times.now()
        self.days_kept = {name: client.days_kept() for name, client in CLIENTS.items()}
        self.worktrees = Worktrees(Store())
        self.roots: dict[str, str] = {}

    def chat_state(self, chat: Chat) -> SessionState:
        is_open = self.liveness.is_open(chat.session, chat.agent, chat.last_active)
        if is_open:
            return SessionState.LIVE
        if is_open is None and self.now - chat.last_active < _SILENT_TOO_LONG:
            return SessionState.UNKNOWN
        if chat.cut_short or self.liveness.was_killed(chat.session):
            return SessionState.DIED
        return SessionState.ENDED

    def _board_state(self, run: Run, chat: Chat | None) -> SessionState:
        """What the board says, unless the chat's record knows better."""
        state = self.liveness.of_run(run)
        if state == SessionState.LIVE:
            return state
        if not chat:
            has_no_process = run.agent == MANUAL or not run.process
            if state == SessionState.UNKNOWN and has_no_process:
                return SessionState.ENDED
            return state
        chat_state = self.chat_state(chat)
        is_resumed = chat_state == SessionState.LIVE and not run.is_over
        if is_resumed or chat_state == SessionState.DIED or state == SessionState.UNKNOWN:
            return chat_state
        return state

    def _sweep_warning(self, chat: Chat) -> str:
        days_kept = self.days_kept.get(chat.agent)
        if days_kept is None:
            return ""
        days_left = days_kept - (self.now - chat.modified) / times.DAY
        if days_left > SWEEP_WARNING_DAYS:
            return ""
        if days_left < 1:
            return "sweep is due"
        return f"swept in {int(days_left)}d"

    def _root_of(self, folder: str) -> str:
        if folder in self.roots:
            return self.roots[folder]
        if os.path.isdir(folder):
            root, _worktree = projects.root_of(folder)
        else:
            root = self.worktrees.former_root(folder)
        self.roots[folder] = root or folder
        return root or folder

    def chat_row(self, chat: Chat, project: str = "") -> Row:
        state = self.chat_state(chat)
        return Row(
            session=chat.session,
            agent=chat.agent,
            project=project or chat.project or self._root_of(chat.cwd),
            title=chat.title,
            last_active=chat.last_active,
            state=state,
            group=Group.OPEN if state == SessionState.LIVE else Group.NO_BOARD,
            chat=chat,
            warning=self._sweep_warning(chat),
        )

    def board_row(self, place: Place, board: BoardSummary, chat: Chat | None, handoff: Document) -> Row:
        state = self._board_state(board.run, chat)
        group = _board_group(board, state, chat, handoff)
        last_active, warning = board.run.active, board.warning
        if chat:
            last_active = max(last_active, chat.last_active)
        if chat and group == Group.NO_BOARD:
            warning = self._sweep_warning(chat)
        return Row(
            session=board.run.session,
            agent=board.run.agent,
            project=place.project.root or place.project.folder,
            title=_board_title(board, chat),
            last_active=last_active,
            state=state,
            group=group,
            board=board,
            chat=chat,
            warning=warning,
        )

    def board_rows(self, place: Place, boards: list[BoardSummary], chats: dict[str, Chat]) -> list[Row]:
        handoffs: dict[str, Document] = {}  # by worktree; only a save whose task was folded needs one
        rows = []
        for board in boards:
            if board.folded_task is not None and board.worktree not in handoffs:
                handoffs[board.worktree] = place.in_worktree(board.worktree).readable_handoff()
            handoff = handoffs.get(board.worktree, _NO_HANDOFF)
            rows.append(self.board_row(place, board, chats.get(board.run.session), handoff))
        return rows

    def rows(self, places: list[Place], chats: list[Chat], others: list[Chat], limit: int = -1) -> list[Row]:
        """The places' boards, then `others` that have none. Any of `chats` may be joined to a board."""
        by_session = {chat.session: chat for chat in reversed(chats)}
        rows: dict[str, Row] = {}
        for place in places:
            new = [board for path, board in _listed_boards(place, limit).items() if path not in rows]
            rows |= {row.key: row for row in self.board_rows(place, new, by_session)}
        joined = {row.session for row in rows.values()}
        boardless = [self.chat_row(chat) for chat in others if chat.session not in joined]
        return sorted([*rows.values(), *boardless], key=order)


def order(row: Row) -> tuple[int, float]:
    """Triage goes oldest first, so that a later task replaces an earlier one."""
    if row.group == Group.TRIAGE:
        return _RANKS[row.group], row.board.run.active if row.board else row.last_active
    return _RANKS[row.group], -row.last_active
