"""Replaces a work section's own items. Where their end is in doubt, it only adds."""

from typing import NamedTuple

from holdover.text.handoff import boundaries, placing, reading
from holdover.text.markdown import edits, entry, lines
from holdover.text.markdown.document import Document, Entry, Heading, edited
from holdover.text.secrets import mask
from holdover.text.sections import Kind, Section, Style, kind_under


class Replaced(NamedTuple):
    document: Document
    items: list[Entry]  # those that gave way
    words: str  # all that they said, as one text
    caution: str  # why something was left that might have been expected to go


def _unverified_lines(item: Entry) -> list[str]:
    return [row.strip() for row in item.words.split("\n") if reading.marks_unverified(row)]


def _gives_way(item: Entry, section: Section) -> bool:
    if boundaries.defines_a_link(item) or item.kind == Kind.UNVERIFIED:
        return False
    if section != Section.NEXT:
        return item.kind == kind_under(section) and not _unverified_lines(item)
    # A task leaves with all its steps and remarks. Its unverified lines are written back.
    return item.kind != Kind.RULE and (not _unverified_lines(item) or "\n" in item.words)


def _without(document: Document, heading: Heading, gone: list[Entry]) -> tuple[Document, str]:
    """The handoff without the items and their emptied subheadings, and what those said."""
    rows = lines.split(document.body)
    said = {item.start: mask("".join(rows[item.start : item.end])) for item in gone}
    said |= {item.start: item.words for item in gone[:1]}
    changes = edits.removals(document, [item for item in gone if not _unverified_lines(item)])
    for item in filter(_unverified_lines, gone):
        staying = [row for text in _unverified_lines(item) for row in entry.written(text)]
        changes.append((item.start, item.end, staying))
    for sub in document.headings:
        inside = document.under(sub) if heading.start < sub.start < document.extent(heading) else []
        if inside and set(gone).issuperset(inside) and not any(map(_unverified_lines, inside)):
            changes.append((sub.start, sub.end, []))
            said[sub.start] = f"{sub.title}:"
    return edited(document, changes), "\n".join(entry.tidy(said[line]) for line in sorted(said))


def replace(document: Document, heading: Heading, section: Section, texts: list[str]) -> Replaced:
    """Makes `texts` the items under a heading. What is marked UNVERIFIED stays."""
    own = boundaries.own_items(document, heading)
    staying = [item for item in own if item.words in texts and not item.ticked]
    gone = [item for item in own if item not in staying and _gives_way(item, section)]
    caution = ""
    if doubt := boundaries.section_doubt(document, heading):
        gone = []
        if section == Section.NEXT:
            staying = []  # The task must come first, even if it is listed further down.
        caution = (
            f"Only added to “{heading.title}”, and replaced nothing: it holds {doubt.cause}, "
            "so its end is in doubt."
        )
    elif len(own) < len(document.under(heading)):
        caution = f"What lies under the subheadings of “{heading.title}” was left as it is."
    present = {item.words for item in staying}
    document, words = _without(document, heading, gone)
    if new := [text for text in texts if text not in present]:
        target = reading.find(document, section, Style.WORK)
        outdates = section == Section.STATE and not staying
        document = placing.add(document, target, section, Style.WORK, new, outdates=outdates)
    return Replaced(document, gone, words, caution)
