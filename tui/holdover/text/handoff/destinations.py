"""Where each kind of note goes in a handoff, and whether it is there already."""

import re

from holdover.text import matching
from holdover.text.handoff import reading
from holdover.text.markdown import standalone
from holdover.text.markdown.document import Document, Entry, Heading
from holdover.text.sections import TITLES, Kind, Section, Style, section_for


def target(document: Document, kind: Kind, style: Style) -> Heading | None:
    """The heading that a note of this kind would go under, if the file has one."""
    section = section_for(kind, style)
    wanted = (Section.RULE, section) if kind == Kind.RULE else (section, Section(kind))
    headings = (reading.find(document, meaning, style) for meaning in wanted if meaning)
    return next(filter(None, headings), None)


def destination(document: Document, kind: Kind, style: Style) -> str:
    """The title of that heading, or of the one that a fold would make."""
    if heading := target(document, kind, style):
        return heading.title
    return TITLES[style].get(section_for(kind, style), "")


class Holdings:
    """What a handoff says already, in the place where each kind would go."""

    def __init__(self, document: Document, style: Style, day: str) -> None:
        self.document, self.style, self.day = document, style, day
        self._by_kind: dict[Kind, dict[str, Entry]] = {}

    def item_saying(self, kind: Kind, text: str) -> Entry | None:
        if kind not in self._by_kind:
            self._by_kind[kind] = self._wordings(kind)
        return self._by_kind[kind].get(matching.plain(text))

    def _done_wordings(self, item: Entry) -> list[str]:
        """The same work on another day is other work, so only that day's item can say it already."""
        if not item.words.startswith(self.day):
            is_dated = re.search(r"\d{4}-\d\d", item.first_line)
            return [item.words] if is_dated else []
        unstamped = item.words.split(" · ", 2)[-1]
        return [item.words, unstamped, *re.split(r"; |\n\s*- ", unstamped.replace("\n  ", "\n"))]

    def _wordings(self, kind: Kind) -> dict[str, Entry]:
        heading = target(self.document, kind, self.style)
        if not heading:
            return {}
        items = self.document.under(heading)
        if kind != Kind.DONE:  # What was ticked off may be needed again.
            items = [item for item in items if not item.ticked]
        if (kind, self.style) == (Kind.NEXT, Style.WORK):  # A later item is not the task yet.
            items = items[:1]
        section = self.document._replace(entries=tuple(items))
        in_context = standalone.texts(section)
        is_work_done = (kind, self.style) == (Kind.DONE, Style.WORK)
        said: dict[str, Entry] = {}
        for item in section.entries:
            if kind == Kind.RULE and item.kind != Kind.RULE:
                continue
            wordings = [in_context[item.start]]
            if is_work_done:
                wordings = self._done_wordings(item)
            elif in_context[item.start] == item.text or (item.lead and item.kind == kind):
                wordings += [item.text, item.words]  # But "Use MySQL" under "Rejected" does not say that.
            said |= dict.fromkeys(map(matching.plain, wordings), item)
        if not is_work_done:
            said |= {matching.plain(item.text): item for item in standalone.entries(section, kind)}
        return said
