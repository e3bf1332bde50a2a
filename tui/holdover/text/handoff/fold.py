"""The fold: what each kind of note does to a handoff."""

from collections.abc import Iterable
from typing import NamedTuple

from holdover.text import display, matching
from holdover.text.handoff import boundaries, closing, journal_days, next_task, placing, replacing
from holdover.text.handoff.destinations import Holdings, target
from holdover.text.handoff.destinations import destination as destination
from holdover.text.handoff.notes import Effect, Note, Placement
from holdover.text.markdown import edits
from holdover.text.markdown.document import Document, Entry, Heading
from holdover.text.sections import (
    FIRST_LINE_LIMIT,
    Kind,
    Section,
    Style,
    is_standard,
    kind_under,
    section_for,
)

_SEPARATOR = " · "


class Folded(NamedTuple):
    document: Document
    displaced: str  # the Next task that gave way unfinished, and goes back onto the board
    placements: list[Placement]  # one for each note, in their order
    removed: list[Entry]  # the items that were replaced or closed; their line numbers are out of date
    cautions: list[str]


def _done_item(texts: list[str], stamp: str) -> str:
    """One item for the session. What does not fit its first line goes beneath it."""
    lead = stamp + _SEPARATOR
    words = lead + "; ".join([*(text.removesuffix(".") for text in texts[:-1]), texts[-1]])
    if len(words) <= FIRST_LINE_LIMIT and "\n" not in words:
        return words
    room = FIRST_LINE_LIMIT - len(lead)
    first, beneath = texts[0], texts[1:]
    if len(first.partition("\n")[0]) > room:
        first, beneath = display.clip(first, room), texts
    return "\n".join([lead + first, *map(display.item, beneath)])


def needs_its_kind(kind: Kind, section: Section, heading: Heading | None) -> bool:
    """Whether an item must open with "Rule:" or the like, because its heading will not give it its kind."""
    given = heading.kind if heading else kind_under(section)
    if kind == Kind.RULE:
        return given != Kind.RULE
    if kind == Kind.NEXT:  # The brief must be able to tell it from the file's own words for the task.
        return bool(heading and section == Section.NEXT and next_task.needs_a_label(heading))
    return kind == kind_under(section) and given != kind


class _Folding:
    """A handoff, as one fold changes it step by step."""

    def __init__(self, document: Document, style: Style, stamp: str) -> None:
        self.document, self.style, self.stamp = document, style, stamp
        self.day = stamp.partition(_SEPARATOR)[0]
        self.displaced = ""
        self.has_new_task = False
        self.removed: list[Entry] = []
        self.cautions: list[str] = []
        self.placements: dict[Note, Placement] = {}
        # A file that names its next task in its own way is in its owner's format throughout.
        task = target(document, Kind.NEXT, style)
        self.may_replace = style == Style.WORK and (not task or is_standard(task.title, Section.NEXT, style))

    def holdings(self) -> Holdings:
        return Holdings(self.document, self.style, day=self.day)

    def placed(self, note: Note, effect: Effect, item: str) -> None:
        section = Section(section_for(note.kind, self.style))
        heading = destination(self.document, note.kind, self.style)
        self.placements[note] = Placement(note, effect, section, heading, item)

    def resolve(self, notes: list[Note]) -> list[Note]:
        """Closes the items that the notes mean. Returns the notes that record how they ended."""
        original = self.document
        records: list[Note] = []
        meant = {note: closing.item_meant(original, note, self.style) for note in notes}
        closers: dict[Entry, Note] = {}
        for note, item in meant.items():
            if not item:
                self.placements[note] = Placement(note, Effect.UNMATCHED, Section.NONE, "", "")
                continue
            section, title = Section.NONE, ""
            if item.heading >= 0:
                heading = original.headings[item.heading]
                section, title = heading.meaning, heading.title
            self.placements[note] = Placement(note, Effect.CLOSED, section, title, item.words)
            if closers.setdefault(item, note) != note and not matching.repeats(note.text, item):
                records.append(Note(Kind.DONE, f"Resolved: {note.text}"))
        for item in sorted(closers, reverse=True):  # From the bottom, so that the others keep their lines.
            closed = closing.resolve(self.document, item, closers[item].text, self.style)
            self.document = closed.document
            self.removed.insert(0, item)
            if closed.record:
                records.insert(0, closed.record)
        return records

    def fresh(self, notes: list[Note]) -> list[Note]:
        """The notes that say something new. The others are recorded as duplicates."""
        holdings = self.holdings()
        new: dict[str, Note] = {}
        for note in notes:
            if item := holdings.item_saying(note.kind, note.text):
                self.placed(note, Effect.DUPLICATE, item.words)
            elif (first := new.setdefault(matching.plain(note.text), note)) != note:
                self.placed(note, Effect.DUPLICATE, first.text)
        return list(new.values())

    def take(self, kind: Kind, notes: list[Note]) -> None:
        new = self.fresh(notes)
        heading, section = target(self.document, kind, self.style), Section(section_for(kind, self.style))
        if kind == Kind.NEXT and new:
            self.has_new_task = True
        replaces = kind == Kind.STATE or (kind in (Kind.NEXT, Kind.FILE) and self.has_new_task)
        items = [note.text for note in new]
        if replaces and self.may_replace and heading and is_standard(heading.title, section, self.style):
            staying = [self.placements[note].item for note in notes if note not in new]
            replaced = replacing.replace(
                self.document, heading, section, list(dict.fromkeys(items + staying))
            )
            self.document = replaced.document
            self.removed += replaced.items
            if replaced.caution:
                self.cautions.append(replaced.caution)
            if kind == Kind.NEXT:
                self.displaced = replaced.words
        elif new:
            is_state = section == Section.STATE
            if (
                is_state
                and heading
                and self.day
                and journal_days.date_in(heading.title) not in ("", self.day)
            ):
                # Under "Current state (2026-12-01)" it would seem to be of that day.
                items = [self.day + _SEPARATOR + text for text in items]
            if needs_its_kind(kind, section, heading):
                items = [f"{kind.capitalize()}: {text}" for text in items]
            outdates = is_state and notes[0] in new
            self.document = placing.add(self.document, heading, section, self.style, items, outdates=outdates)
        for note, item in zip(new, items, strict=True):
            self.placed(note, Effect.ADDED, item)

    def take_done(self, notes: list[Note], finished: bool) -> None:
        if any(matching.plain(note.text) == matching.plain(self.displaced) for note in notes):
            self.displaced = ""  # The session itself says that the task is done, in the task's own words.
        if finished and self.displaced:
            notes, self.displaced = [*notes, Note(Kind.DONE, self.displaced)], ""
        if new := self.fresh(notes):
            item = _done_item([note.text for note in new], self.stamp)
            heading = target(self.document, Kind.DONE, self.style)
            self.document = placing.add(self.document, heading, Section.DONE, self.style, [item])
            for note in new:
                self.placed(note, Effect.ADDED, item)


def fold(
    document: Document, notes: Iterable[Note], style: Style, stamp: str, finished: bool = False
) -> Folded:
    """`stamp` is the date and model, for Done. `finished` is said of a Next task that gives way."""
    boundaries.require_no_conflict(document)
    cleaned = [note._replace(text=edits.cleaned(note.text)) for note in notes]
    folding = _Folding(document, style, stamp)
    records = folding.resolve([note for note in cleaned if note.kind == Kind.RESOLVED])

    # The task goes first, since a new one lets Key files be replaced.
    by_kind: dict[Kind, list[Note]] = {Kind.NEXT: []}
    for note in dict.fromkeys([*cleaned, *records]):
        if note.kind != Kind.RESOLVED:
            by_kind.setdefault(note.kind, []).append(note)
    done = by_kind.pop(Kind.DONE, []) if style == Style.WORK else []
    for kind, group in by_kind.items():
        if group:
            folding.take(kind, group)
    if style == Style.WORK:
        folding.take_done(done, finished)

    placements = []
    for note in cleaned:
        placements.append(folding.placements[note])
        if placements[-1].effect == Effect.ADDED:  # The same note a second time is a duplicate of the first.
            folding.placements[note] = placements[-1]._replace(effect=Effect.DUPLICATE)
    return Folded(folding.document, folding.displaced, placements, folding.removed, folding.cautions)


def close(document: Document, item: Entry, answer: str, style: Style, stamp: str) -> Document:
    """Closes an item that a person chose, and records how it ended."""
    boundaries.require_no_conflict(document)
    boundaries.require_whole(document, item)
    closed = closing.close(document, item, answer, style)
    if not closed.record:
        return closed.document
    return fold(closed.document, [closed.record], style, stamp).document
