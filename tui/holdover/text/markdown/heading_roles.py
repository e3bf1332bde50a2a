"""Gives each heading its role in the outline, its meaning, and the kind of the entries under it."""

from typing import NamedTuple

from holdover.text.headings.meaning import Meaning, is_dated, meaning_of_title
from holdover.text.markdown.parts import Heading, Role
from holdover.text.markdown.stand_ins import SECTION_LEVEL
from holdover.text.sections import Fit, Kind, Section, Style, is_standard, kind_under

# A rejected decision, a fixed trap or earlier work is still worth knowing as one, so long as it says so.
_KINDS_THAT_OUTLAST = (Kind.DECISION, Kind.TRAP, Kind.DONE)


class WrittenHeading(NamedTuple):
    start: int
    end: int
    level: int
    title: str
    ends_a_list: bool = False


class _Above(NamedTuple):
    level: int
    kind: Kind
    is_over: bool
    is_known: bool = False  # it has a section of its own, so what lies under it is a part of that


def _opens_with_a_title(written: list[WrittenHeading]) -> bool:
    if not written or written[0].level != 1:
        return False
    meaning = meaning_of_title(written[0].title)
    # A whole file is often called "Next session", and then has sections for the past too.
    is_for_next_session = meaning.section == Section.NEXT and "session" in written[0].title.lower()
    has_sections = len(written) > 1 and all(heading.level > 1 for heading in written[1:])
    return not meaning.is_plain or (is_for_next_session and has_sections)


def _roles(written: list[WrittenHeading]) -> list[Role]:
    roles = []
    if _opens_with_a_title(written):
        roles.append(Role.TITLE)
        written = written[1:]
    # A later `# Appendix` does not make subheadings of the known sections above it.
    appendix = next((number for number, heading in enumerate(written) if heading.level == 1), len(written))
    has_known_sections = any(meaning_of_title(heading.title).is_plain for heading in written[:appendix])
    deciding = written[:appendix] if has_known_sections else written
    top = min((heading.level for heading in deciding), default=SECTION_LEVEL)
    for heading in written:
        top = min(top, heading.level)
        roles.append(Role.SECTION if heading.level == top else Role.SUB)
    return roles


def _kind(heading: WrittenHeading, meaning: Meaning, inherited: Kind) -> Kind:
    """Only a plain heading gives a kind. Any other subheading is a part of the section that it stands in."""
    if meaning.is_plain:
        return kind_under(meaning.section) or inherited
    if meaning.is_over and (meaning.names_a_section or inherited not in _KINDS_THAT_OUTLAST):
        return Kind.NONE
    if heading.ends_a_list:
        return Kind.NONE
    return inherited


def _fits(title: str, meaning: Meaning, may_guess: bool) -> dict[Section, Fit]:
    fits = {}
    if meaning.section:
        # Of the names for next work, "Plan" and "Start here" say less than "Next steps" does.
        is_strong = meaning.is_plain and meaning.section != Section.NEXT
        fits[meaning.section] = Fit.STRONG if is_strong else Fit.LIKELY
    is_settled = meaning.is_plain and meaning.section not in (Section.NEXT, Section.THREAD)
    is_ours = any(is_standard(title, meaning.section, style) for style in Style)
    if may_guess and not (is_settled or is_ours or meaning.is_over):
        # A file with the standard headings needs no guess, and does not pay for the import.
        from holdover.text.headings.guesses import contradicts, guesses

        if not meaning.is_plain and contradicts(title, meaning.section):
            fits.clear()
        for section, fit in guesses(title).items():
            fits[section] = max(fit, fits.get(section, Fit.NONE))
    return fits


def understood(written: list[WrittenHeading]) -> list[Heading]:
    headings = []
    chain = [_Above(level=0, kind=Kind.NONE, is_over=False)]
    for heading, role in zip(written, _roles(written), strict=True):
        while chain[-1].level >= heading.level:
            chain.pop()
        meaning = meaning_of_title(heading.title)
        if role == Role.TITLE:
            # A title speaks for the entries only if it stands in for a section, as "Rules (obsolete)" does.
            meaning = Meaning(says_more=meaning.names_a_section)
        if chain[-1].is_over:
            meaning = Meaning(is_over=True)  # "Next steps" under "Archive" are not the next steps.
        kind = _kind(heading, meaning, chain[-1].kind)
        fits = _fits(heading.title, meaning, may_guess=role != Role.TITLE and not chain[-1].is_known)
        # "Current state" often holds the other sections, and so may one day of a journal.
        is_known = bool(fits) and Section.STATE not in fits and not is_dated(heading.title)
        chain.append(_Above(heading.level, kind, meaning.is_over, is_known or chain[-1].is_known))
        headings.append(
            Heading(
                start=heading.start,
                end=heading.end,
                level=heading.level,
                title=heading.title,
                meaning=meaning.section,
                sure=meaning.is_plain and not is_dated(heading.title),
                role=role,
                kind=kind,
                says_more=meaning.says_more,
                is_over=meaning.is_over,
                fits=tuple((section.value, fit.value) for section, fit in fits.items()),
            )
        )
    return headings
