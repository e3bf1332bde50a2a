"""The briefing of a chat that left no entries."""

from holdover.app.lines import Ink, Line, Spans, plain
from holdover.app.state.workspace_state import WorkspaceState
from holdover.flows.recovery.rows import Report, Row, RowKind, Tone

_INKS = {
    Tone.PLAIN: Ink.PLAIN,
    Tone.GOOD: Ink.SUCCESS,
    Tone.DOUBTFUL: Ink.NOTICE,
    Tone.BAD: Ink.ERROR,
    Tone.FADED: Ink.FAINT,
}


def lines(state: WorkspaceState) -> list[Line]:
    chat = state.opened.chat
    if not chat:
        return []
    shown = []
    if state.matches and (match := state.matches.contexts.get(state.opened.key)):
        shown.append(plain(f"Match: {match}", Ink.NOTICE, gap=True))
    if chat not in state.briefings or state.awaits_proposals:
        return [*shown, plain(state.offered.notice or "Reading its record…", Ink.MUTED)]
    return shown + _report(state.briefings[chat])


def _report(report: Report) -> list[Line]:
    shown = [plain(f"! {report.warning}", Ink.ERROR, gap=True)] if report.warning else []
    shown.append(plain(report.title, Ink.STRONG))
    shown += map(_line, report.facts)
    for section in report.sections:
        shown += [Line(), plain(section.title, Ink.HEADING), *map(_line, section.rows)]
    return shown


def _line(row: Row) -> Line:
    ink = _INKS[row.tone]
    words: Spans = ((row.text, ink),)
    if row.kind is RowKind.INSTRUCTION:
        if row.remark:
            words += ((f"  {row.remark}", Ink.FAINT),)
        return Line(words, gutter=((f"{row.label}. ", Ink.FAINT),))
    if row.kind is RowKind.FACT:
        if row.label:
            words = ((f"{row.label}: ", Ink.MUTED if row.tone is Tone.PLAIN else ink), *words)
        error = (((row.error, Ink.FAINT),),) if row.error else ()
        return Line(words, gutter=(("• ", Ink.FAINT),), below=error)
    if row.kind is RowKind.NOTICE:
        return plain(row.text, Ink.MUTED)
    return Line(words, gutter=(("│ ", Ink.FAINT),))
