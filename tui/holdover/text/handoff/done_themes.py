"""Groups old Done entries under subheadings. Their lines move as they are, and none is dropped."""

from collections import Counter

from holdover.problems import Problem
from holdover.text.handoff import boundaries, journal_days, reading
from holdover.text.markdown import edits, lines
from holdover.text.markdown.document import Document, Entry, Heading, edited
from holdover.text.sections import Section, Style

_NEWEST_THAT_STAY = 2
_DEEPEST_LEVEL = 6
# Without this word before it, a theme called "Rules" would put its entries in force.
_THEME = "Theme: "


def old_entries(document: Document) -> list[Entry]:
    """The list items that stand directly under Done, but for the newest."""
    done = reading.find(document, Section.DONE, Style.WORK)
    if not done or done.level >= _DEEPEST_LEVEL:
        return []
    position, whole = document.headings.index(done), set(boundaries.whole_items(document))
    items = [item for item in document.under(done) if item.heading == position and item.bullet]
    by_age = sorted(items, key=lambda item: journal_days.date_in(item.first_line), reverse=True)
    return [item for item in items if item in whole and item not in by_age[:_NEWEST_THAT_STAY]]


def _arrival(document: Document, done: Heading, title: str, moved: list[str]) -> lines.Edit:
    """Adds to the theme's subheading if Done has it already, and otherwise at the end of Done."""
    inside = [each for each in document.headings if done.start < each.start < document.extent(done)]
    theme = next((each for each in inside if each.title == title and document.under(each)), None)
    end = document.under(theme or done)[-1].end
    if theme:
        return end, end, moved
    following = "".join(lines.split(document.body)[end : end + 1])
    gap = [""] if following.strip() else []
    return end, end, ["", f"{'#' * (done.level + 1)} {title}", "", *moved, *gap]


def _meanings(document: Document) -> Counter[tuple[str, str]]:
    return Counter((item.words, item.kind) for item in document.entries)


def grouped(document: Document, themes: dict[str, list[Entry]]) -> Document:
    boundaries.require_no_conflict(document)
    done = reading.find(document, Section.DONE, Style.WORK)
    if not done or not themes:
        return document
    rows = lines.bare_rows(document.body)
    arrivals = []
    for name, items in themes.items():
        moved = [row for item in sorted(items) for row in rows[item.start : item.end]]
        arrivals.append(_arrival(document, done, _THEME + name.removeprefix(_THEME), moved))
    arrivals.sort(key=lambda arrival: not arrival[-1][0])  # A last theme is filled before a new one opens.
    leaving = sorted(item for items in themes.values() for item in items)
    result = edited(document, [*edits.removals(document, leaving), *arrivals])
    if _meanings(result) != _meanings(document):
        raise Problem(f"these themes would change how “{done.title}” reads, so nothing was moved")
    return result
