"""The rows of the board pane: what is known of the session, and then its entries."""

from functools import cache, partial

from textual.geometry import Size

from holdover.agents import clients
from holdover.app import keys
from holdover.app.lines import Ink, Line, plain
from holdover.app.panes import briefing_lines
from holdover.app.panes.entry_line import entry_line
from holdover.app.panes.proposal_rows import divider
from holdover.app.state.opened import Opened
from holdover.app.state.workspace_state import WorkspaceState
from holdover.app.widgets.row_view import ListRow, RowView
from holdover.core import claims, listing, rules
from holdover.core.listing import Group, Row
from holdover.core.liveness import SessionState
from holdover.store.board import MANUAL, Board
from holdover.text import times
from holdover.text.display import ago, clip
from holdover.text.markdown.document import EntryKey, Role

_LONGEST_CHAIN = 6
_GUTTER_AND_MARGINS = 12  # columns of the pane that an entry's words cannot use
_LEAST_COLUMNS = 10


def rows(state: WorkspaceState, view: RowView, proposals: list[ListRow]) -> list[ListRow]:
    opened = state.opened
    if opened.row and not opened.entries and proposals:
        return _only_proposals(state, opened.row, view, proposals)
    if not opened.board or not opened.row:
        return [*map(ListRow, _without_board(state))]
    if not opened.entries:
        return [*map(ListRow, _emptied(state, opened.row, opened.board))]
    lines = _heading(opened, opened.row, opened.board)
    entries = _entries(state, opened.board, view, lines_above=len(lines), is_followed=bool(proposals))
    return [*map(ListRow, lines), *entries, *proposals]


def _only_proposals(
    state: WorkspaceState, row: Row, view: RowView, proposals: list[ListRow]
) -> list[ListRow]:
    """A chat that waits for triage needs no briefing, unless it died."""
    facts = [row.chat.model if row.chat else "", row.state, ago(times.now() - row.last_active)]
    list_rows = [*map(ListRow, _titled(row, facts, gap=True)), *proposals]
    if row.group == Group.TRIAGE and row.state != SessionState.DIED:
        hint = (
            (state.key_for(keys.READ), Ink.KEY),
            (" opens the chat, to lift any other sentence.", Ink.FAINT),
        )
        return [*list_rows, ListRow(Line(hint))]
    heading = ListRow(partial(divider, view, "Briefing", Ink.MUTED))
    return [*list_rows, heading, *map(ListRow, briefing_lines.lines(state))]


def _emptied(state: WorkspaceState, row: Row, board: Board) -> list[Line]:
    """What the board held, and then its chat's briefing."""
    from holdover.app.panes.past_line import past_line

    past = state.pasts.of(state.place, board.path)
    if not past:
        empty = f"This board is empty. {state.key_for(keys.NOTE)} adds a note."
        lines = [*_heading(state.opened, row, board), plain(empty, Ink.MUTED, gap=True)]
        return lines + briefing_lines.lines(state)
    if row.title == board.session:
        row = row._replace(title=past.title)
    lines = _heading(state.opened, row, board)
    lines += [
        past_line(entry, is_narrow=True)._replace(gap=entry is past.entries[-1]) for entry in past.entries
    ]
    hint = f"All of it is dealt with. {state.key_for(keys.TIMELINE)} opens the timeline here, to change that."
    return [*lines, plain(hint, Ink.MUTED, gap=True), *briefing_lines.lines(state)]


def _entries(
    state: WorkspaceState, board: Board, view: RowView, lines_above: int, *, is_followed: bool
) -> list[ListRow]:
    opened = state.opened
    has_times = any(entry.time for entry in opened.entries.values())
    is_roomy_at = cache(partial(_is_roomy, opened, lines_above))

    def line(key: EntryKey) -> Line:
        entry = opened.entries[key]
        when = f"{entry.time:>5}  " if has_times else ""
        drawn = entry_line(state, opened, entry, state.staging.of(key), when)
        return drawn._replace(gap=is_roomy_at(view.size) or (is_followed and entry is board.entries[-1]))

    list_rows = []
    headings_shown = 0
    for key, entry in opened.entries.items():
        for heading in board.document.headings[headings_shown : entry.heading + 1]:
            if heading.role != Role.TITLE:
                list_rows.append(ListRow(plain(heading.title, Ink.HEADING)))
        headings_shown = entry.heading + 1
        list_rows.append(ListRow(partial(line, key), key))
    return list_rows


def _is_roomy(opened: Opened, lines_above: int, size: Size) -> bool:
    """Entries stand apart if the whole board would still be in view."""
    if len(opened.entries) >= size.height:
        return False
    columns = max(size.width - _GUTTER_AND_MARGINS, _LEAST_COLUMNS)
    extra_lines = sum(
        len(entry.words) // columns + entry.text.count("\n") for entry in opened.entries.values()
    )
    first_lines = gaps = len(opened.entries)
    return lines_above + first_lines + extra_lines + gaps <= size.height


def _titled(row: Row, facts: list[str], *, gap: bool = False) -> list[Line]:
    return [
        Line(((row.title, Ink.STRONG),), clipped=True),
        plain(" · ".join(filter(None, facts)), Ink.FAINT, gap=gap),
    ]


def _heading(opened: Opened, row: Row, board: Board) -> list[Line]:
    facts = [
        board.header.model or board.agent,
        board.header.branch,
        "" if board.agent == MANUAL else row.state,
        ago(times.now() - board.active),
    ]
    lines = _titled(row, facts)
    lines += [plain(text, Ink.MUTED) for text in (*_chain(opened, board), *_claims(opened, board))]
    if board.is_conflict_copy:
        lines.append(
            plain("A conflicted copy from syncing. Its entries may be on the original too.", Ink.NOTICE)
        )
    lines += [plain(f"! {fault}", Ink.ERROR) for fault in (board.document.fault, opened.board_fault) if fault]
    lines[-1] = lines[-1]._replace(gap=True)
    return lines


def _chain(opened: Opened, board: Board) -> list[str]:
    """The saves that led to this board, and what it has from the last of them."""
    chain = [board]
    while len(chain) <= _LONGEST_CHAIN and (save := claims.save_behind(opened.place, chain[0])):
        chain.insert(0, save)
    earlier = chain[:-1]
    if not earlier:
        return []
    previous = earlier[-1]
    texts = ["Chain: " + " › ".join([*(clip(save.title, 24) for save in earlier), "this"])]
    own_rules = {rule.text for rule in rules.on(board)}
    texts += [
        f"Carries the rule: {rule.text}"
        for rule in rules.inherited(previous, board)
        if rule.text not in own_rules
    ]
    if previous.owner == board.session and not board.header.saved:
        texts.append(f"Holds “{previous.title}”")
    return texts


def _claims(opened: Opened, board: Board) -> list[str]:
    texts = [f"Block: {board.header.block}"] if board.header.block else []
    if board.owner:
        texts.append(f"Held by session {board.owner}")
    elif listing.on_offer(board.summary, opened.handoff):
        texts.append("On offer to the next session")
    elif board.is_save:
        texts.append("No longer on offer")
    return texts


def _without_board(state: WorkspaceState) -> list[Line]:
    opened = state.opened
    if opened.board_fault:
        return [plain(f"! {opened.board_fault}", Ink.ERROR)]
    if opened.chat:
        return briefing_lines.lines(state)
    if opened.row:
        return [plain("The match is in the handoff.", Ink.MUTED)]
    copy, note = state.key_for(keys.COPY), state.key_for(keys.NOTE)
    welcome = (
        "Each chat jots notes on a board of its own. When the chat ends, you keep, fold or discard them "
        "here, and the next chat starts from a few lines.",
        f"To connect a client:  holdover setup {clients.DEFAULT}",
        f"In a browser chat:  {copy} copies the brief out, and {note} pastes notes in.",
        "To look around first:  holdover demo",
    )
    return [
        plain("Nothing to triage.", Ink.STRONG, gap=True),
        *(plain(text, Ink.MUTED, gap=True) for text in welcome),
    ]
