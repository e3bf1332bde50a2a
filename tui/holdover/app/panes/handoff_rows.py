"""The rows of the handoff pane."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from holdover.app import keys
from holdover.app.lines import Ink, Line, Spans, plain
from holdover.app.panes.handoff_changes import Fate, merged
from holdover.app.panes.item_line import ItemLines
from holdover.app.state.workspace_state import WorkspaceState
from holdover.app.widgets.row_view import ListRow
from holdover.core import approvals
from holdover.store import paths
from holdover.text.display import count
from holdover.text.handoff.check import ADVICE, Finding
from holdover.text.markdown.document import Entry, EntryKey, Heading, Role

_ABOUT_THE_WHOLE = ("missing-section", "too-long", "broken-header")
_LEAST_ITEMS_TO_COUNT = 30
_STRANGE_HEADING = "invented-heading"
WORDS_INK = {Fate.STAYS: Ink.PLAIN, Fate.COMES: Ink.FOLD, Fate.GOES: Ink.GONE}
SIGN_INK = {Fate.COMES: Ink.FOLD, Fate.GOES: Ink.DISCARD}


class StagedKey(NamedTuple):
    """The row of an item that comes or goes when the staged verdicts are applied."""

    fate: Fate
    key: EntryKey


def rows(state: WorkspaceState, lines: ItemLines) -> list[ListRow]:
    opened, preview = state.opened, state.preview
    if opened.handoff_fault:
        return [ListRow(plain(f"! {opened.handoff_fault}", Ink.ERROR))]
    parts = merged(opened.handoff, preview.handoff)
    if not parts:
        text = (
            f"Nothing has been folded yet.\n\n{state.key_for(keys.FOLD)} folds an entry into "
            f"{paths.short(opened.place.handoff_path)}, where it lasts from session to session."
        )
        return [ListRow(plain(text, Ink.MUTED))]

    # A finding names a line of the file as it is, so none is shown among staged changes.
    findings = preview.findings if preview.handoff is None else []
    list_rows = []
    if opened.handoff.conflicts:
        warning = f"! git left both sides of a merge. {state.key_for(keys.CONFORM)} settles it."
        list_rows.append(ListRow(plain(warning, Ink.NOTICE, gap=True)))
    if general := _remarks([finding for finding in findings if finding.code in _ABOUT_THE_WHOLE]):
        list_rows.append(ListRow(Line(general[0], below=general[1:], gap=True)))
    by_line = defaultdict(list)
    for finding in findings:
        if finding.code not in _ABOUT_THE_WHOLE:
            by_line[finding.line - opened.handoff.line_number(0)].append(finding)

    for (piece, key, fate), following in zip(parts, [*parts[1:], None], strict=True):
        if isinstance(piece, Heading):
            list_rows.append(ListRow(_heading(state, piece, fate, by_line[piece.start])))
        elif key:
            ends_section = following is not None and isinstance(following.piece, Heading)
            if fate == Fate.STAYS:
                line = partial(lines.line, key, piece, below=_remarks(by_line[piece.start]), gap=ends_section)
                list_rows.append(ListRow(line, key))
            else:
                line = partial(_coming_or_going, lines, piece, fate, gap=ends_section)
                list_rows.append(ListRow(line, StagedKey(fate, key)))
    return list_rows


def _remarks(findings: list[Finding]) -> tuple[Spans, ...]:
    return tuple(
        ((f"! {finding.message}", Ink.FAINT if finding.code in ADVICE else Ink.NOTICE),)
        for finding in findings
        if finding.code != _STRANGE_HEADING
    )


def _heading(state: WorkspaceState, heading: Heading, fate: Fate, findings: list[Finding]) -> Line:
    if fate != Fate.STAYS:
        return plain(f"{fate} {heading.title}", WORDS_INK[fate])
    line = plain(heading.title, Ink.HEADING if heading.role == Role.SECTION else Ink.STRONG)
    if any(finding.code == _STRANGE_HEADING for finding in findings):
        line = line._replace(tail=((f"! {state.key_for(keys.CONFORM)}", Ink.NOTICE),))
    return line._replace(below=_remarks(findings))


def _coming_or_going(lines: ItemLines, item: Entry, fate: Fate, *, gap: bool) -> Line:
    words = approvals.with_counts(item.words, lines.state.counts)
    return lines.signed((f"{fate} ", SIGN_INK[fate]), (words, WORDS_INK[fate]))._replace(gap=gap)


def summary(state: WorkspaceState) -> str:
    if state.preview.handoff:
        old = {item.words for item in state.opened.handoff.entries}
        new = {item.words for item in state.preview.handoff.entries}
        return f"staged: +{len(new - old)} −{len(old - new)}"
    faults = sum(finding.code not in ADVICE for finding in state.preview.findings)
    if faults:
        return count(faults, "finding")
    items = len(state.opened.items)
    return count(items, "item") if items >= _LEAST_ITEMS_TO_COUNT else ""
