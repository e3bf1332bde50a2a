"""Adds, rewords and removes entries, touching only their own lines."""

from holdover.text.markdown import entry, lines, marker
from holdover.text.markdown.document import Document, Entry, edited, parse
from holdover.text.secrets import mask
from holdover.text.sections import kind_under


def without_markers(document: Document) -> Document:
    if not document.markers:
        return document
    rows = lines.split(document.body)
    for number in document.markers:
        rows[number] = marker.without(rows[number])
    body = "".join(rows)
    ends_an_entry_line = {found.start for found in document.entries if found.end == found.start + 1}
    if not ends_an_entry_line.issuperset(document.markers):
        return parse(document.head + body)
    entries = tuple(found._replace(current=False) if found.current else found for found in document.entries)
    return document._replace(body=body, entries=entries, markers=())


def cleaned(text: str) -> str:
    """Text as it may be stored: tidy, masked, and with no marker of its own."""
    first, newline, rest = entry.tidy(mask(text)).partition("\n")
    text = marker.without(first) + newline + rest
    return (without_markers(parse("\n" + text)).text if "current" in rest.lower() else text).strip()


def appended(
    document: Document, notes: list[tuple[str, str]], time: str = "", mark: bool = False
) -> Document:
    """Adds (kind, text) notes at the end. With `mark`, the last that is not a rule takes the marker."""
    items = []
    for kind, text in notes:
        _, _, typed_kind, rest = entry.take_apart(text := cleaned(text))
        if typed_kind and kind in ("", typed_kind) and not text[0].isdigit():
            kind, text = typed_kind, rest
        items.append((kind, text))
    marked = max((n for n, (kind, _) in enumerate(items) if mark and kind != "rule"), default=-1)
    if marked >= 0:
        document = without_markers(document)

    rows = lines.split(document.body)
    last = document.entries[-1] if document.entries else None
    follows_item = bool(last and last.bullet and last.end == len(rows))
    new = [document.open_fence] if document.open_fence else []
    if not follows_item and (rows[-1].strip() if rows else document.fields):
        new.append("")
    added = []
    heading = len(document.headings) - 1
    for number, (kind, text) in enumerate(items):
        words = entry.lead_for(time, kind) + text
        start = len(rows) + len(new)
        added.append(Entry(start, start + 1, "- ", *entry.take_apart(words), number == marked, heading))
        new += entry.written(text, entry.lead_for(time, kind), current=number == marked)
    edit = [(len(rows), len(rows), new)]

    simple = new[-len(items) :] == [f"- {e.words}" + f" {marker.MARKER}" * e.current for e in added]
    simple = simple and all(time or text[:1].isalpha() for _, text in items)
    under_a_kind = any(kind_under(found.meaning) for found in document.headings)
    if not simple or under_a_kind or document.open_fence:
        return edited(document, edit)
    # One-line items at the end change nothing above them, so the usual note needs no parser.
    return document._replace(
        head=lines.closed(document.head, document.line_end),
        body=lines.splice(document.body, edit, document.line_end),
        entries=document.entries + tuple(added),
        markers=document.markers + tuple(found.start for found in added if found.current),
    )


def removals(document: Document, gone: list[Entry]) -> list[lines.Edit]:
    rows = lines.split(document.body)
    paragraph_ends = {found.end for found in document.entries if not found.bullet}
    runs: list[list[int]] = []
    for found in sorted(gone):
        if runs and not "".join(rows[runs[-1][1] : found.start]).strip():
            runs[-1][1] = found.end
        else:
            runs.append([found.start, found.end])
    edits: list[lines.Edit] = []
    for start, end in runs:
        blank_above = start > 0 and not rows[start - 1].strip()
        if blank_above and end < len(rows) and not rows[end].strip():
            end += 1
        # What follows must not join a paragraph above, or underline it into a heading.
        would_join = start in paragraph_ends and end < len(rows) and bool(rows[end].strip())
        edits.append((start, end, [""] if would_join else []))
    return edits


def without(document: Document, gone: list[Entry]) -> Document:
    return edited(document, removals(document, gone))


def rewording(found: Entry, text: str, lead: str) -> lines.Edit:
    text = cleaned(text)
    alone = parse(lead + text)
    stands_alone = [(e.bullet, e.words) for e in alone.entries] == [
        ("", lead + text)
    ] and not alone.open_fence
    if not found.bullet and stands_alone:
        return found.start, found.end, entry.written(text, lead, "", found.current)
    bullet = found.bullet if found.bullet.endswith((" ", "\t")) else "- "
    return found.start, found.end, entry.written(text, lead, bullet, found.current)
