"""Ranks a handoff's own headings for a section."""

from holdover.text.handoff import journal_days
from holdover.text.markdown.document import Document, Heading, Role, ancestry
from holdover.text.sections import Fit, Section, Style, is_standard

_DEEPEST_GUESS = 3  # Below this level, a heading counts only if its meaning is sure.


def _least_fit(document: Document, style: Style) -> Fit:
    """In a file that mostly has the standard sections, a missing one is more likely absent than renamed."""
    sections = [heading for heading in document.headings if heading.role == Role.SECTION]
    standard = sum(is_standard(heading.title, heading.meaning, style) for heading in sections)
    return Fit.LIKELY if standard > len(sections) - standard else Fit.FAINT


def ranked(document: Document, section: Section, style: Style) -> list[Heading]:
    """The best first: the standard one, then those that a person has placed, then the guesses.

    A heading within one day of a journal speaks for that day alone, and is never among them.
    """
    if not any(document.fit(heading, section) for heading in document.headings):
        return []
    least_fit = _least_fit(document, style)
    above = {chain[-1]: chain[:-1] for chain in ancestry(document.headings) if chain}

    def serves(heading: Heading) -> bool:
        if heading.title in document.placed:
            return document.placed[heading.title] == section
        if heading.role == Role.SECTION or heading.sure:
            return heading.fit(section) >= least_fit
        # "Current state" is often parted into what is done, what remains and what is broken.
        is_part_of_state = section != Section.STATE and any(
            each.fit(Section.STATE) for each in above[heading]
        )
        needed = least_fit if is_part_of_state else Fit.LIKELY
        return heading.level <= _DEEPEST_GUESS and heading.fit(section) >= needed

    def merit(heading: Heading) -> tuple[int, ...]:
        is_section, fit = heading.role == Role.SECTION, document.fit(heading, section)
        is_ours = is_standard(heading.title, section, style)
        is_placed = heading.title in document.placed
        return is_section and is_ours, is_placed, fit > Fit.FAINT, is_section, is_ours, fit, heading.sure

    def is_one_days(heading: Heading, day: str) -> bool:
        is_placed_section = heading.title in document.placed and heading.role == Role.SECTION
        return bool(day) and not is_placed_section

    dated = zip(document.headings, journal_days.days(document), strict=False)
    candidates = [heading for heading, day in dated if serves(heading) and not is_one_days(heading, day)]
    return sorted(candidates, key=merit, reverse=True)
