"""Joins boards and records by session id, and sorts the sessions by what they need."""

import os
from typing import NamedTuple

from holdover.agents import files
from holdover.core.chats import Chat
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place
from holdover.store import git, paths, projects
from holdover.store.board import MANUAL, Board
from holdover.text import times
from holdover.text.handoff import reading
from holdover.text.markdown.document import Document

TRIAGE, REVIEW, OPEN, SAVED, KEPT, OTHER, NO_BOARD, DEALT_WITH = GROUPS = (
    "To triage", "Still needed?", "Live", "On offer", "Kept", "Other files", "No board", "Dealt with",
)  # fmt: skip
SWEEP_WARNING_DAYS = 5
_SILENT_TOO_LONG = 3600


class Row(NamedTuple):
    session: str
    agent: str
    project: str
    title: str
    last_active: float
    state: str
    group: str
    board: Board | None = None
    chat: Chat | None = None
    warning: str = ""

    @property
    def key(self) -> str:
        return self.board.path if self.board else self.chat.path if self.chat else self.project


def on_offer(board: Board, current_handoff: Document) -> bool:
    """A save whose task went into the handoff, and has since left it, is stale."""
    replaced = bool(board.header.task) and not reading.has_task(current_handoff, board.goal)
    return board.is_offered and not replaced


def chats_here(place: Place, chats: list[Chat]) -> list[Chat]:
    root = place.project.root
    if not root:
        homes = (paths.home(), os.path.expanduser("~")) if place.project.key == projects.DEFAULT_CHAT else ()
        return [chat for chat in chats if chat.cwd in homes]
    trees = tuple(tree.rstrip(os.sep) + os.sep for tree in (root, place.worktree, *git.linked_trees(root)))
    near = [cwd for cwd in {chat.cwd for chat in chats} if (cwd + os.sep).startswith(trees)]
    ours = {cwd for cwd in near if cwd + os.sep in trees or projects.root_of(cwd)[0] == root}
    return [chat for chat in chats if chat.cwd in ours]


class Lister:
    def __init__(self) -> None:
        self.liveness = Liveness()
        self.now = times.now()
        self.days_kept = files.days_kept()
        self.roots: dict[str, str] = {}

    def chat_state(self, chat: Chat) -> SessionState:
        is_open = self.liveness.is_open(chat.session, chat.agent, chat.last_active)
        if is_open:
            return SessionState.LIVE
        if is_open is None and self.now - chat.last_active < _SILENT_TOO_LONG:
            return SessionState.UNKNOWN
        return (
            SessionState.DIED
            if chat.cut_short or self.liveness.marked.get(chat.session) is False
            else SessionState.ENDED
        )

    def _warning(self, chat: Chat | None) -> str:
        if not chat or chat.agent not in self.days_kept:
            return ""
        left = self.days_kept[chat.agent] - (self.now - chat.modified) / 86400
        return "" if left > SWEEP_WARNING_DAYS else f"swept in {int(left)}d" if left >= 1 else "sweep is due"

    def chat_row(self, chat: Chat, project: str = "") -> Row:
        if not project and not (project := self.roots.get(chat.cwd, "")):
            project = (projects.root_of(chat.cwd)[0] if os.path.isdir(chat.cwd) else "") or chat.cwd
            self.roots[chat.cwd] = project
        state = self.chat_state(chat)
        group = OPEN if state == SessionState.LIVE else NO_BOARD
        return Row(
            chat.session,
            chat.agent,
            project,
            chat.title,
            chat.last_active,
            state,
            group,
            None,
            chat,
            self._warning(chat),
        )

    def board_row(
        self, place: Place, board: Board, chat: Chat | None, document: Document, later: list[Board]
    ) -> Row:
        state = self.liveness.of(board)
        if (
            chat
            and state != SessionState.LIVE
            and (told := self.chat_state(chat)) != SessionState.ENDED
            and told != SessionState.UNKNOWN
        ):
            state = told if told == SessionState.DIED or not board.header.ended else state
        elif state == SessionState.UNKNOWN and (chat or board.agent == MANUAL or not board.header.process):
            state = self.chat_state(chat) if chat else SessionState.ENDED
        triaged = times.read(board.header.triaged)
        if not board.ours:
            group = SAVED if on_offer(board, document) else OTHER
        elif state == SessionState.LIVE:
            group = OPEN
        elif board.waiting:
            group = TRIAGE
        elif board.entries and sum(other.active > triaged for other in later if other.path != board.path) > 1:
            group = REVIEW
        elif on_offer(board, document):
            group = SAVED
        elif board.entries:
            group = KEPT
        else:
            settled = max(triaged, times.read(board.header.dismissed))
            group = NO_BOARD if chat and chat.last_active > settled else DEALT_WITH
        title = (
            chat.title
            if chat and not board.header.title and (chat.renamed or not board.header.goal)
            else board.title
        )
        warning = self._warning(chat) if group == NO_BOARD else board.warning
        active = max(board.active, chat.last_active if chat else 0)
        project = place.project.root or place.project.folder
        return Row(board.session, board.agent, project, title, active, state, group, board, chat, warning)

    def board_rows(self, place: Place, boards: list[Board], chats: dict[str, Chat]) -> list[Row]:
        if not boards:
            return []
        document, later = place.readable_handoff(), list(place.board_folder.having("board", 3))
        return [self.board_row(place, board, chats.get(board.session), document, later) for board in boards]

    def rows(self, places: list[Place], chats: list[Chat], others: list[Chat], limit: int = -1) -> list[Row]:
        """The places' boards, then `others` that have none. Any of `chats` may be joined to a board."""
        by_session = {chat.session: chat for chat in reversed(chats)}
        rows: dict[str, Row] = {}
        for place in places:
            boards: dict[str, Board] = {}
            for trait in ("shown", "emptied", "offered"):
                boards |= {board.path: board for board in place.boards(trait, limit, besides=boards)}
            if limit >= 0:  # Triage starts with the oldest, which the newest few may not include.
                oldest = place.board_folder.having("waiting", limit, oldest_first=True, besides=boards)
                boards |= {board.path: board for board in oldest}
            new = [board for path, board in boards.items() if path not in rows]
            rows |= {row.key: row for row in self.board_rows(place, new, by_session)}
        joined = {row.session for row in rows.values()}
        found = [self.chat_row(chat) for chat in others if chat.session not in joined]
        return sorted([*rows.values(), *found], key=order)


def order(row: Row) -> tuple[int, float]:
    """Triage goes oldest first, so that a later task replaces an earlier one."""
    written = row.board.active if row.board else row.last_active
    return GROUPS.index(row.group), written if row.group in (TRIAGE, REVIEW) else -row.last_active
