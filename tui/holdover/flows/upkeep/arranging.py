"""Places a handoff's own headings and groups its old Done entries, as a person or their model proposes."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from holdover.core.place import Place
from holdover.flows.upkeep import tidy
from holdover.flows.upkeep.checking import required
from holdover.problems import Misuse
from holdover.store import paths, placed_headings
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text.display import count
from holdover.text.handoff import conform, done_themes, reading
from holdover.text.markdown import edits
from holdover.text.markdown.document import Document, Entry, Heading, Role
from holdover.text.sections import NO_SECTION, STAYS, TITLES, Section, Style, is_standard

_DEEPEST_LISTED = 3
_ID_DIGITS = 6


class ListedHeading(NamedTuple):
    id: str
    title: str
    level: int
    placed: str  # the person's answer, if they gave one
    read_as: list[str]  # the sections for which folds and the brief use it now
    opening: str


class Outline(NamedTuple):
    path: str
    sections: dict[Section, str]  # the standard titles, by section
    headings: list[ListedHeading]
    old_done: dict[str, Entry]  # by id


class Proposal(NamedTuple):
    headings: list[str]  # each as HEADING=SECTION
    themes: list[str]  # each as NAME=ID,ID
    moves: bool  # whether placed sections go under the standard headings


class Arranged(NamedTuple):
    answers: dict[str, str]  # by title
    themes: dict[str, int]  # by name, how many entries it got
    moves: list[conform.Move]


def _id(prefix: str, text: str) -> str:
    """An id needs no quoting in a shell, and still means the same text after the file has changed."""
    return prefix + paths.checksum(text)[:_ID_DIGITS]


def _own_headings(document: Document, style: Style) -> list[Heading]:
    return [
        heading
        for heading in document.headings
        if heading.role != Role.TITLE and not is_standard(heading.title, heading.meaning, style)
    ]


def _old_done(document: Document, style: Style) -> dict[str, Entry]:
    if style == Style.CHAT:
        return {}
    keys = dict(zip(document.entries, document.entry_keys(), strict=True))
    return {
        _id("d", f"{item.words}{keys[item].occurrence}"): item for item in done_themes.old_entries(document)
    }


def _handoff(place: Place, draft: Draft) -> Document:
    required(draft, place.handoff_path)
    return place.handoff_to_edit(draft)


def outline(place: Place) -> Outline:
    document = _handoff(place, place.draft())
    style, answers = place.style(document), placed_headings.answers_in(place.record())
    in_use = {section: reading.find(document, section, style) for section in TITLES[style]}
    headings = [
        ListedHeading(
            id=_id("h", heading.title),
            title=heading.title,
            level=heading.level,
            placed=answers.get(heading.title, ""),
            read_as=[section for section, used in in_use.items() if used == heading],
            opening=next((item.first_line for item in document.under(heading)), ""),
        )
        for heading in _own_headings(document, style)
        if heading.role == Role.SECTION or heading.level <= _DEEPEST_LISTED or heading in in_use.values()
    ]
    return Outline(place.handoff_path, TITLES[style], headings, _old_done(document, style))


def _answers(document: Document, style: Style, proposed: list[str]) -> dict[str, str]:
    titles = [heading.title for heading in _own_headings(document, style)]
    by_name = {name: title for title in titles for name in (title.casefold(), title, _id("h", title))}
    choices = [*TITLES[style], NO_SECTION, STAYS]
    answers = {}
    for proposal in proposed:
        name, _, answer = map(str.strip, proposal.rpartition("="))
        if not name or answer.lower() not in choices:
            raise Misuse(f"“{proposal}” should be HEADING=SECTION, with one of: {', '.join(choices)}")
        title = by_name.get(name) or by_name.get(name.casefold())
        if not title:
            raise Misuse(f"“{name}” is not one of the file's own headings; `holdover outline` lists them")
        answers[title] = answer.lower()
    return answers


def _themes(document: Document, style: Style, proposed: list[str]) -> dict[str, list[Entry]]:
    free = _old_done(document, style)
    by_name: dict[str, list[Entry]] = {}
    for proposal in proposed:
        name, _, listed = proposal.rpartition("=")
        name, ids = " ".join(edits.cleaned(name).split()), listed.replace(",", " ").split()
        if not name or not ids:
            raise Misuse(f"“{proposal}” should be NAME=ID,ID")
        for entry_id in ids:
            if entry_id not in free:
                raise Misuse(f"{entry_id} is named twice, or is no old Done entry; see `holdover outline`")
            by_name.setdefault(name, []).append(free.pop(entry_id))
    return by_name


def stage(place: Place, draft: Draft, proposal: Proposal) -> Arranged:
    document = _handoff(place, draft)
    style, path = place.style(document), place.handoff_path
    answers, by_theme = (
        _answers(document, style, proposal.headings),
        _themes(document, style, proposal.themes),
    )
    if by_theme:
        draft.write(path, done_themes.grouped(document, by_theme))
    tidy.stage_answers(place, draft, answers)
    moves = tidy.stage_conform(place, draft, path, answers).moves if proposal.moves else []
    changes = f"{count(len(answers), 'heading')} placed, {count(len(by_theme), 'theme')}"
    draft.summary = f"{os.path.basename(path)}: {changes}"
    return Arranged(answers, {name: len(items) for name, items in by_theme.items()}, moves)


def apply(place: Place, proposal: Proposal) -> Arranged:
    return place.change(Verb.ARRANGE, lambda draft: stage(place, draft, proposal))


def remember(place: Place, answers: Mapping[str, str]) -> None:
    """Keeps the sections that a person chose, whether or not the file is then rewritten."""
    chosen = [f"{title}={answer}" for title, answer in answers.items() if answer != STAYS]
    if chosen:
        apply(place, Proposal(chosen, themes=[], moves=False))
