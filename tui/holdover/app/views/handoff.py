"""The handoff with staged folds shown in place, and what the next session is told."""

from difflib import SequenceMatcher

from holdover.app.desk import Desk
from holdover.app.painting import Line, Spans, plain
from holdover.app.rows import Key, Rows
from holdover.core import approvals
from holdover.store import paths
from holdover.text.display import count, size, tokens
from holdover.text.handoff.check import ADVICE, Finding
from holdover.text.markdown.document import Document, Entry, Heading

Part = tuple[Key, Heading | Entry]
STAGED = "staged"


def is_staged(key: Key) -> bool:
    return isinstance(key, tuple) and key[0] == STAGED


def _parts(document: Document) -> list[Part]:
    parts: list[Part] = [(None, heading) for heading in document.headings if heading.role != "title"]
    parts += zip(document.entry_keys(), document.entries, strict=True)
    return sorted(parts, key=lambda part: part[1].start)


def _name(part: Part) -> str:
    return f"# {part[1].title}" if isinstance(part[1], Heading) else part[1].words


def _at_first_heading(parts: list[tuple[str, Part]]) -> tuple[list[tuple[str, Part]], list[tuple[str, Part]]]:
    first = next((n for n, (_, (_, piece)) in enumerate(parts) if isinstance(piece, Heading)), len(parts))
    return parts[:first], parts[first:]


def _merged(before: Document, after: Document | None) -> list[tuple[str, Part]]:
    old = _parts(before)
    if after is None:
        return [(" ", part) for part in old]
    new = _parts(after)
    merged = []
    for action, start, end, new_start, new_end in SequenceMatcher(
        None, [*map(_name, old)], [*map(_name, new)], False
    ).get_opcodes():
        if action == "equal":
            merged += [(" ", part) for part in old[start:end]]
            continue
        gone: list[tuple[str, Part]] = [
            ("−", (key and (STAGED, "−", key), piece)) for key, piece in old[start:end]
        ]
        come: list[tuple[str, Part]] = [
            ("+", (key and (STAGED, "+", key), piece)) for key, piece in new[new_start:new_end]
        ]
        # Items that belong to the heading above come before any heading that goes or comes.
        (gone_items, gone_sections), (new_items, new_sections) = (
            _at_first_heading(gone),
            _at_first_heading(come),
        )
        merged += gone_items + new_items + gone_sections + new_sections
    return merged


def _notes(findings: list[Finding]) -> Spans:
    spans: Spans = ()
    for found in findings:
        spans += (("\n", ""),) * bool(spans) + (
            (f"! {found.message}", "faint" if found.code in ADVICE else "notice"),
        )
    return spans


def rows(desk: Desk) -> Rows:
    if desk.handoff_fault:
        return [(None, plain(f"! {desk.handoff_fault}", "discard"))]
    merged = _merged(desk.handoff, desk.preview.handoff)
    if not merged:
        where = paths.short(desk.place.handoff_path)
        return [
            (
                None,
                plain(
                    f"Nothing has been folded yet.\n\nf folds an entry into {where}, "
                    "where it lasts from session to session.",
                    "muted",
                ),
            )
        ]
    offset = desk.handoff.line_number(0)
    by_line: dict[int, list[Finding]] = {}
    for found in desk.findings if desk.preview.handoff is None else ():
        if found.code != "invented-heading":
            by_line.setdefault(
                -1 if found.code in ("missing-section", "too-long", "broken-header") else found.line - offset,
                [],
            ).append(found)
    strange = {
        f.line - offset
        for f in desk.findings
        if f.code == "invented-heading" and desk.preview.handoff is None
    }
    lines: Rows = [(None, Line(_notes(by_line[-1]), gap=True))] if -1 in by_line else []
    for number, (sign, (key, piece)) in enumerate(merged):
        role = {"+": "fold", "−": "gone"}.get(sign, "")
        below = _notes(by_line.get(piece.start, []))
        if isinstance(piece, Heading):
            style = role or ("heading" if piece.role == "section" else "strong")
            tail = (("! C", "notice"),) if piece.start in strange else ()
            lines.append(
                (None, Line(((f"{sign} " * bool(role) + piece.title, style),), tail=tail, below=below))
            )
        else:
            gutter = (
                (f"{sign} ", "fold" if sign == "+" else "discard")
                if role
                else ("• " if piece.bullet else "  ", "faint")
            )
            ends_section = number + 1 < len(merged) and isinstance(merged[number + 1][1][1], Heading)
            words = approvals.with_counts(piece.words, desk.counts)
            lines.append((key, Line(((words, role),), (gutter,), below=below, gap=ends_section)))
    return lines


def cost(desk: Desk) -> Spans:
    if not desk.preview.brief:
        return ()
    spans: Spans = (("next session ≈ ", "muted"), (f"{size(tokens(desk.preview.brief))} tokens", "fold"))
    if desk.row and desk.row.chat and desk.row.chat.tokens:
        spans += ((" · resuming ≈ ", "muted"), (size(desk.row.chat.tokens), "notice"))
    return spans


def brief(desk: Desk) -> Rows:
    lines: Rows = []
    for row in desk.preview.brief.split("\n"):
        listed = row.startswith("- ")
        lines.append(
            (
                None,
                Line(((row[2:], ""),), (("- ", "faint"),))
                if listed
                else plain(row, "muted" if row.endswith(":") else ""),
            )
        )
    return lines


def subtitle(desk: Desk) -> str:
    if desk.brief_tab:
        return count(len(desk.preview.brief), "character")
    if after := desk.preview.handoff:
        old, new = ({found.words for found in document.entries} for document in (desk.handoff, after))
        return f"staged: +{len(new - old)} −{len(old - new)}"
    faults = sum(found.code not in ADVICE for found in desk.findings)
    return count(faults, "finding") if faults else ""
