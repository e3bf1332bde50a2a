"""Checks a handoff on disk."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from holdover.core.place import Place
from holdover.problems import Problem, explain
from holdover.store import placed_headings
from holdover.store.draft import Draft
from holdover.text.handoff import check, style
from holdover.text.markdown.document import Document
from holdover.text.sections import Style


@contextmanager
def naming(path: str) -> Iterator[None]:
    """Puts the file's name before a refusal from code that only knows its text."""
    try:
        yield
    except Problem as problem:
        raise Problem(f"{path}: {problem}") from None


def required(draft: Draft, path: str) -> Document:
    if (document := draft.read(path)) is None:
        raise Problem(f"{path}: no such file; a fold starts the handoff")
    return document


def style_of(place: Place, path: str, document: Document) -> Style:
    # A file that is named for checking is held to the work rules unless it shows itself to be a chat's.
    if path == place.handoff_path:
        return Style(place.style(document))
    return style.style_of(document, Style.WORK)


def findings(place: Place, path: str, document: Document | None = None) -> list[check.Finding]:
    document = document or required(place.draft(), path)
    roots = {place.worktree, place.project.root, os.path.dirname(path)} - {""}

    def exists(name: str) -> bool:
        return any(os.path.exists(os.path.join(root, os.path.expanduser(name))) for root in roots)

    settled = placed_headings.answers_in(place.record())
    return check.check(document, style_of(place, path, document), exists, settled)


class Checked(NamedTuple):
    path: str
    findings: list[check.Finding]


def every_handoff(place: Place) -> list[Checked]:
    """The handoff of each known project that has one. One that cannot be read does not hide the others."""
    from holdover.core import session_lookup

    checked = []
    for other in session_lookup.all_places(place):
        path = other.handoff_path
        if not os.path.lexists(path):
            continue
        try:
            checked.append(Checked(path, findings(other, path)))
        except (Problem, OSError) as error:
            cause = explain(error).removeprefix(f"{path}: ")
            checked.append(Checked(path, [check.Finding(1, "unreadable", cause)]))
    return checked
