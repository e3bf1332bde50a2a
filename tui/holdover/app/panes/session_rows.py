"""The rows of the sessions pane."""

import os
from functools import partial
from itertools import groupby

from holdover.app import keys
from holdover.app.lines import Ink, Line, Span, Spans, highlighted, plain
from holdover.app.state.loading import MOST_BOARDS, Listing
from holdover.app.state.opened import place_of
from holdover.app.state.workspace_state import WorkspaceState
from holdover.app.widgets.row_view import ListRow
from holdover.core.listing import Group, Row
from holdover.core.liveness import SessionState
from holdover.text import times
from holdover.text.display import age, clip, count, size
from holdover.text.letters import caseless, composed

_SIGNS = {
    Group.TRIAGE: ("◆ ", Ink.NOTICE),
    Group.OPEN: ("● ", Ink.SUCCESS),
    Group.SAVED: ("▸ ", Ink.KEEP),
    Group.KEPT: ("○ ", Ink.KEEP),
}
_NOT_CLIENTS = ("file", "handoff", "manual")  # These are never live, so their state says nothing.
_AT_REST = (Group.KEPT, Group.DEALT_WITH)  # A title and an age say enough of these.
_MOST_FAULTS = 3
_TITLE_IN_VIEW = 12  # characters of a title that even the narrowest list shows
_CONTEXT_BEFORE_MATCH = 8


def rows(state: WorkspaceState) -> list[ListRow]:
    notes = [plain(f"! {fault}", Ink.ERROR, gap=True) for fault in state.listing.faults[:_MOST_FAULTS]]
    if state.listing.elsewhere:
        names = clip(", ".join(state.listing.elsewhere), 60)
        hint = f"{state.key_for(keys.PROJECTS)} opens a project"
        notes.append(plain(f"◆ Boards wait in {names}. {hint}.", Ink.NOTICE, gap=True))
    if state.listing.due and not state.matches and not state.waiting():
        due = count(state.listing.due, "old entry", "old entries")
        notes.append(
            Line(
                ((f"{due} to review: ", Ink.NOTICE), (state.key_for(keys.WAITING), Ink.KEY)),
                gutter=(("◇ ", Ink.NOTICE),),
                gap=True,
            )
        )
    sessions = _matches(state, state.matches) if state.matches else _groups(state)
    return [*map(ListRow, notes), *sessions]


def _groups(state: WorkspaceState) -> list[ListRow]:
    sessions = state.listing.rows
    if not sessions:
        text = (
            f"No sessions here yet.\n\n{state.key_for(keys.NOTE)} adds a note\n"
            f"{state.key_for(keys.PROJECTS)} opens another project\n"
            f"{state.key_for(keys.EVERYWHERE)} lists every project"
        )
        return [ListRow(plain(text, Ink.MUTED))]
    list_rows = []
    for group, members in groupby(sessions, key=lambda row: row.group):
        shown = list(members)
        number = f"{len(shown)}+" if len(shown) >= MOST_BOARDS and shown[0].board else str(len(shown))
        ink = Ink.HEADING
        if group == Group.DEALT_WITH and not state.show_dealt_with:
            shown, ink = [row for row in shown if row.key == state.opened.key], Ink.MUTED
        list_rows.append(ListRow(Line(((group, ink),), tail=((number, Ink.FAINT),), clipped=True)))
        list_rows += [ListRow(partial(_line, state, row, gap=row is shown[-1]), row.key) for row in shown]
    return list_rows


def _matches(state: WorkspaceState, matches: Listing) -> list[ListRow]:
    if matches.rows:
        return [ListRow(partial(_match_line, state, matches, row), row.key) for row in matches.rows]
    text = "Nothing matches."
    if not state.everywhere:
        text += f"\n\nEnter, then {state.key_for(keys.EVERYWHERE)}, searches every project."
    return [ListRow(plain(text, Ink.MUTED))]


def _match_line(state: WorkspaceState, matches: Listing, row: Row) -> Line:
    words = matches.query.split()
    line = _line(state, row, gap=True)._replace(body=highlighted(row.title, words))
    context = composed(matches.contexts.get(row.key, ""))
    if not context or any(caseless(word) in caseless(row.title)[:_TITLE_IN_VIEW] for word in words):
        return line
    match_at = caseless(context).find(caseless(words[0]))
    start = match_at - _CONTEXT_BEFORE_MATCH
    if start > 1:
        word_start = context.find(" ", start - 1, match_at) + 1  # Chinese and Japanese have no spaces.
        context = "…" + context[word_start or start :]
    return line._replace(below=(*line.below, highlighted(context, words, Ink.MUTED)))


def _line(state: WorkspaceState, row: Row, *, gap: bool) -> Line:
    tail: Spans = ((age(times.now() - row.last_active), Ink.FAINT),)
    if row.board and row.board.entry_count:
        tail += ((f" {row.board.entry_count:>2}", Ink.MUTED),)
    facts = _facts(row, with_project=state.everywhere)
    return Line(
        ((_title(state, row), Ink.PLAIN),),
        gutter=(_sign(row),),
        tail=tail,
        below=(facts,) if facts else (),
        clipped=True,
        gap=gap,
    )


def _title(state: WorkspaceState, row: Row) -> str:
    """An emptied board with no title is named by what it held, in place of its id."""
    if not row.board or row.title != row.session:
        return row.title
    past = state.pasts.of(place_of(state.home, row), row.key)
    return past.title if past else times.written_day(row.last_active)


def _sign(row: Row) -> Span:
    if row.group in _SIGNS:
        return _SIGNS[row.group]
    return ("✕ ", Ink.ERROR) if row.state == SessionState.DIED else ("· ", Ink.FAINT)


def _facts(row: Row, *, with_project: bool) -> Spans:
    """The row's second line; empty if that would have nothing to say."""
    spans: list[Span] = []
    if row.state == SessionState.DIED:
        spans.append(("died", Ink.ERROR))
    if row.warning:
        spans.append((row.warning, Ink.ERROR))
    facts = [os.path.basename(row.project)] if with_project else []
    if row.group not in _AT_REST:
        facts += ["" if row.agent in _NOT_CLIENTS else row.agent, _standing(row)]
        if row.chat and row.chat.tokens:
            facts.append(size(row.chat.tokens))
    if words := " · ".join(filter(None, facts)):
        spans.append((words, Ink.FAINT))
    separated = [part for span in spans for part in ((" · ", Ink.FAINT), span)]
    return tuple(separated[1:])


def _standing(row: Row) -> str:
    board = row.board
    if board and board.is_save and row.state == SessionState.ENDED:
        if board.is_retired:
            return "retired"
        return "taken" if board.is_taken else "saved"
    if row.state == SessionState.DIED or row.agent in _NOT_CLIENTS:
        return ""
    return row.state
