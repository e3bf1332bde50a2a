"""Removes, moves and merges the items that a person picked."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from holdover.problems import Problem
from holdover.text.display import clip
from holdover.text.handoff import boundaries, placing
from holdover.text.handoff.destinations import target
from holdover.text.handoff.fold import needs_its_kind
from holdover.text.markdown import edits, standalone
from holdover.text.markdown import entry as entry_syntax
from holdover.text.markdown.document import Document, Entry, EntryKey, edited
from holdover.text.sections import Kind, Section, Style, section_for

_QUOTED = 40


class Action(StrEnum):
    REMOVE = "remove"
    MOVE = "move"
    SEND_BACK = "send back"
    MERGE = "merge"


class Destination(NamedTuple):
    kind: Kind = Kind.NONE  # The section is the one that a fold of this kind goes to,
    heading: str = ""  # unless this names one of the file's own.


class ItemChange(NamedTuple):
    action: Action
    to: Destination = Destination()  # of a move
    into: EntryKey | None = None  # the item in whose place a merge stands; it has this change too
    text: str = ""  # the merged wording


ItemChanges = Mapping[EntryKey, ItemChange]


class Rearranged(NamedTuple):
    document: Document
    successors: dict[Entry, str]  # the text that each moved or merged item has now


def picked(document: Document, changes: ItemChanges) -> dict[Entry, ItemChange]:
    """The changes by item, in the file's order. Refuses those that would harm other text."""
    boundaries.require_no_conflict(document)
    items = dict(zip(document.entry_keys(), document.entries, strict=True))
    if changes.keys() - items.keys():
        raise Problem("an item has changed on disk; nothing was changed")
    by_item = {item: changes[key] for key, item in items.items() if key in changes}
    for item in by_item.keys() - boundaries.whole_items(document):
        boundaries.require_whole(document, item)
    openers = standalone.lead_ins(document)
    for item in document.entries:
        if item not in by_item and (opener := openers.get(item.start)) in by_item:
            raise Problem(
                f"“{clip(opener.text, _QUOTED)}” gives the list below it its meaning; select that too"
            )
    return by_item


def words_alone(document: Document, items: list[Entry]) -> dict[Entry, str]:
    """What items say away from their place. A lead-in goes along with its list, and is not among them."""
    texts, openers = standalone.texts(document), standalone.lead_ins(document)
    taken_along = {openers.get(item.start) for item in items}
    return {
        item: entry_syntax.lead_for(item.time, Kind.NONE) + texts[item.start]
        for item in items
        if item not in taken_along
    }


def _with_added(document: Document, to: Destination, texts: list[str], style: Style) -> Document:
    if to.heading:
        heading = next((each for each in document.headings if each.title == to.heading), None)
        if not heading:
            raise Problem(f"the section “{to.heading}” is no longer there; nothing was changed")
        return placing.add(document, heading, Section.NONE, style, texts)
    heading, section = target(document, to.kind, style), section_for(to.kind, style)
    if needs_its_kind(to.kind, section, heading):
        texts = [f"{to.kind.capitalize()}: {text}" for text in texts]
    return placing.add(document, heading, section, style, texts)


def rearrange(document: Document, changes: ItemChanges, style: Style) -> Rearranged:
    by_item = picked(document, changes)
    keys = dict(zip(document.entries, document.entry_keys(), strict=True))
    successors, rewordings, leaving = {}, [], []
    for item, change in by_item.items():
        if change.action == Action.MERGE:
            if not change.into or changes.get(change.into) != change:
                raise Problem("a merge has lost one of its items; nothing was changed")
            successors[item] = change.text
        if change.into == keys[item]:
            rewordings.append(edits.rewording(item, change.text, ""))
        else:
            leaving.append(item)

    moving = words_alone(document, [item for item in leaving if by_item[item].action == Action.MOVE])
    arrivals: dict[Destination, list[str]] = {}
    for item, words in moving.items():
        arrivals.setdefault(by_item[item].to, []).append(words)

    # A rewording shifts lines, but each item keeps its number.
    reworded = edited(document, rewordings)
    if len(reworded.entries) != len(document.entries):
        raise Problem("the merged words would not be one item; nothing was changed")
    now = dict(zip(document.entries, reworded.entries, strict=True))
    result = placing.remove(reworded, [now[item] for item in leaving], style)
    for to, texts in arrivals.items():
        result = _with_added(result, to, texts, style)
    successors = {item: edits.cleaned(words) for item, words in successors.items()} | moving
    return Rearranged(
        result, {item: entry_syntax.take_apart(words).text for item, words in successors.items()}
    )
