"""Adds, rewords and removes entries, touching only their own lines."""

from collections.abc import Sequence

from holdover.text.markdown import entry, lines, marker, quick_append
from holdover.text.markdown.document import Document, Entry, edited, parse
from holdover.text.secrets import mask
from holdover.text.sections import Kind


def _body_without_markers(document: Document) -> str:
    rows = lines.split(document.body)
    for number in document.markers:
        rows[number] = marker.without(rows[number])
    return "".join(rows)


def without_markers(document: Document) -> Document:
    if not document.markers:
        return document
    return parse(document.head + _body_without_markers(document), earlier=document)


def cleaned(text: str) -> str:
    """Text as it may be stored: tidy, masked, and with no marker of its own."""
    rows = entry.tidy(mask(text)).split("\n")
    marked = [0]
    if any("current" in row.lower() for row in rows[1:]):
        # Only the parser knows which later lines are code. The blank line keeps `---` from opening a header.
        marked += [number - 1 for number in parse("\n".join(["", *rows])).markers]
    for number in marked:
        rows[number] = marker.unescaped(marker.without(marker.escaped(rows[number])))
    return "\n".join(rows).strip()


def _with_typed_kind(kind: str, text: str) -> tuple[str, str]:
    """Takes the kind out of a text such as "trap: …", unless another kind was asked for."""
    typed = entry.take_apart(text)
    if typed.kind and kind in (Kind.NONE, typed.kind) and not typed.time:
        return typed.kind, typed.text
    return kind, text


def _lines_before_a_new_item(document: Document, rows: list[str]) -> list[str]:
    if document.open_fence:
        return [document.open_fence, ""]
    if not rows:
        return [""] if document.fields else []
    follows_an_item = any(last.bullet and last.end == len(rows) for last in document.entries[-1:])
    if follows_an_item or not rows[-1].strip():
        return []
    return [""]


def appended(
    document: Document, notes: Sequence[tuple[str, str]], time: str = "", mark: bool = False
) -> Document:
    """Adds (kind, text) notes at the end. With `mark`, the last that is not a rule takes the marker."""
    items = [_with_typed_kind(kind, cleaned(text)) for kind, text in notes]
    markable = [number for number, (kind, _) in enumerate(items) if mark and kind != Kind.RULE]
    body = _body_without_markers(document) if markable else document.body
    rows = lines.split(body)
    new = _lines_before_a_new_item(document, rows)
    for number, (kind, text) in enumerate(items):
        new += entry.written(text, entry.lead_for(time, kind), current=number in markable[-1:])
    body = lines.splice(body, [(len(rows), len(rows), new)], document.line_end)
    foreseen = quick_append.parsed(document, body, new, clears_markers=bool(markable))
    return foreseen or parse(lines.closed(document.head, document.line_end) + body, earlier=document)


def _runs(rows: list[str], gone: list[Entry]) -> list[tuple[int, int]]:
    """The line ranges of the entries, joined where only blank lines lie between them."""
    runs: list[tuple[int, int]] = []
    for leaving in sorted(gone):
        start = leaving.start
        if runs:
            last_start, last_end = runs[-1]
            if not "".join(rows[last_end:start]).strip():
                runs.pop()
                start = last_start
        runs.append((start, leaving.end))
    return runs


def removals(document: Document, gone: list[Entry]) -> list[lines.Edit]:
    rows = lines.split(document.body)
    paragraph_ends = {paragraph.end for paragraph in document.entries if not paragraph.bullet}
    edits: list[lines.Edit] = []
    for start, end in _runs(rows, gone):
        is_blank_above = start > 0 and not rows[start - 1].strip()
        is_blank_below = end < len(rows) and not rows[end].strip()
        if is_blank_above and is_blank_below:
            edits.append((start, end + 1, []))
        elif start in paragraph_ends and end < len(rows) and not is_blank_below:
            # What follows must not join the paragraph above, or underline it into a heading.
            edits.append((start, end, [""]))
        else:
            edits.append((start, end, []))
    return edits


def without(document: Document, gone: list[Entry]) -> Document:
    return edited(document, removals(document, gone))


def _is_one_paragraph(words: str) -> bool:
    alone = parse(words)
    return not alone.open_fence and [(only.bullet, only.words) for only in alone.entries] == [("", words)]


def rewording(old: Entry, text: str, lead: str) -> lines.Edit:
    text = cleaned(text)
    if old.bullet.endswith((" ", "\t")):
        bullet = old.bullet
    elif not old.bullet and _is_one_paragraph(lead + text):
        bullet = ""
    else:
        bullet = "- "
    return old.start, old.end, entry.written(text, lead, bullet, current=old.current)
