"""The keys to name while no entry is under the cursor. None is named that would refuse."""

from holdover.app import keys
from holdover.app.actions import chats
from holdover.app.state.workspace_state import PaneName, WorkspaceState
from holdover.app.widgets.bars import Hint
from holdover.core.listing import Group


def _for_the_session(state: WorkspaceState) -> list[Hint]:
    opened, hints = state.opened, []
    if state.pane == PaneName.SESSIONS and (opened.entries or state.offered.proposals or state.matches):
        hints += [Hint(keys.APPLY, "open")] if opened.row else []
    if opened.chat:
        hints.append(Hint(keys.READ, "read", rank=2 if opened.entries else 0))
    if opened.entries:
        return [*hints, Hint(keys.RENAME, "rename", rank=6)]
    if not opened.chat or not opened.row:
        return hints
    if not opened.board:
        hints.append(Hint(keys.MAKE_BOARD, "make a board", short="board"))
    if not chats.why_not_resume(opened):
        hints.append(Hint(keys.RESUME, "resume"))
    if opened.row.group != Group.DEALT_WITH and not state.staging.verdicts:
        hints.append(Hint(keys.CLOSE, "dismiss"))
    return hints


def hints(state: WorkspaceState) -> list[Hint]:
    own = _for_the_session(state)
    if state.matches:
        own.append(Hint(keys.ESCAPE, "end the search", rank=1))
    elif any(row.key != state.opened.key for row in state.waiting()):
        own.append(Hint(keys.WAITING, "triage", rank=1))
    return [
        *own,
        Hint(keys.NOTE, "note", rank=1),
        Hint(keys.SEARCH, "search", rank=1),
        Hint(keys.TIMELINE, "timeline", rank=2),
        Hint(keys.REVIEW, "review", rank=4),
        Hint(keys.PROJECTS, "projects", rank=2),
        Hint(keys.COPY, "copy brief", rank=3),
        Hint(keys.DEALT_WITH, "dealt with", rank=7),
    ]
