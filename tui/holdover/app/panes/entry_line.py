"""How an entry and its staged verdict are drawn, in any list that gives verdicts."""

from holdover.app import keys
from holdover.app.lines import Ink, Line, Spans
from holdover.app.state.opened import Opened
from holdover.app.state.workspace_state import WorkspaceState
from holdover.core import approvals
from holdover.flows.triage.verdicts import DISCARD, FOLD, KEEP, Verdict
from holdover.text.display import clip
from holdover.text.markdown.document import Entry
from holdover.text.markdown.marker import MARKER
from holdover.text.sections import TITLES, Kind, section_for

_SIGNS = {KEEP: ("✓ ", Ink.KEEP), FOLD: ("→ ", Ink.FOLD), DISCARD: ("✗ ", Ink.DISCARD)}
_NO_SIGN = ("  ", Ink.PLAIN)
_LONGEST_DESTINATION = 24
_LONGEST_LIKE = 120


def destination(opened: Opened, kind: Kind) -> str:
    """The heading under which a fold of this kind would go."""
    from holdover.text.handoff import fold

    if kind == Kind.RESOLVED:
        return "closes its item"
    own_heading = fold.destination(opened.handoff, kind, opened.style) if opened.handoff.headings else ""
    title = own_heading or TITLES[opened.style].get(section_for(kind, opened.style), "")
    return clip(title.partition(" (")[0], _LONGEST_DESTINATION)


def entry_line(state: WorkspaceState, opened: Opened, entry: Entry, verdict: Verdict, when: str = "") -> Line:
    """`when` stands before the words, and is the same width for every entry of a list."""
    kind_ink, words_ink = Ink.KIND, Ink.PLAIN
    if verdict.action == DISCARD:
        kind_ink = words_ink = Ink.GONE
    body: Spans = ()
    if entry.kind:
        body += ((f"{entry.kind}: ", kind_ink),)
    words = approvals.with_counts(verdict.text or entry.text, state.counts)
    body += ((words, words_ink),)
    if entry.current:
        body += ((" ", Ink.PLAIN), (MARKER, Ink.NOTICE))
    gutter = (_SIGNS.get(verdict.action, _NO_SIGN), (when, Ink.FAINT))
    below = _most_like(state, opened, entry, verdict) if verdict.action == FOLD else ()
    remark, sign_says_it = _remark(state, opened, entry, verdict), verdict.action in (KEEP, DISCARD)
    return Line(body, gutter, tail=remark, below=below, tail_gives_way=sign_says_it)


def _most_like(state: WorkspaceState, opened: Opened, entry: Entry, verdict: Verdict) -> tuple[Spans, ...]:
    name = opened.path, verdict.text or entry.text
    close = (offered.older for offered in state.alike.get(name, []) if offered.is_close)
    older = verdict.replaces or next(close, None)
    if not older:
        return ()
    words, where = clip(older.key.text, _LONGEST_LIKE), " (kept)" if older.board else ""
    if verdict.replaces:
        return ((("instead of ", Ink.FOLD), (words, Ink.GONE), (where, Ink.FAINT)),)
    offer: Spans = (("like ", Ink.FAINT),)
    if name == state.fold_in_hand:
        offer = ((state.key_for(keys.REPLACE), Ink.KEY), (" replaces ", Ink.FAINT))
    return ((*offer, (f"“{words}”", Ink.MUTED), (where, Ink.FAINT)),)


def _remark(state: WorkspaceState, opened: Opened, entry: Entry, verdict: Verdict) -> Spans:
    if verdict.action == FOLD:
        return ((f"→ {destination(opened, verdict.kind)}", Ink.FOLD),)
    if verdict.action:
        _, ink = _SIGNS[verdict.action]
        return ((verdict.action, ink),)
    if opened.adviser and opened.adviser.hint(entry):
        return ((f"no proof · {state.key_for(keys.UNVERIFIED)}", Ink.FAINT),)
    return (("reworded", Ink.FAINT),) if verdict.text else ()
