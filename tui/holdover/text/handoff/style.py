"""Tells a work handoff from a chat's."""

from holdover.text.markdown.document import Document
from holdover.text.sections import REQUIRED, Section, Style, is_standard


def _standard_sections(document: Document, style: Style) -> set[Section]:
    """The sections that show a style. Both styles have Decisions, so that shows neither."""
    standard = [
        heading for heading in document.headings if is_standard(heading.title, heading.meaning, style)
    ]
    return {heading.meaning for heading in standard} - {Section.DECISION}


def style_of(document: Document, default: str) -> Style:
    """Its header decides, then its own headings, then where it lives."""
    declared = document.fields.get("style", "").lower()
    if declared in list(Style):
        return Style(declared)
    reads_as_work = any(heading.sure and heading.meaning in REQUIRED for heading in document.headings)
    work_sections = _standard_sections(document, Style.WORK)
    reads_as_chat = _standard_sections(document, Style.CHAT) and work_sections.isdisjoint(REQUIRED)
    if reads_as_chat and not reads_as_work:
        return Style.CHAT
    if not reads_as_chat and (work_sections or reads_as_work):
        return Style.WORK
    return Style(default)
