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
        return place.style(document)
    return style.style_of(document, Style.WORK)


def findings(place: Place, path: str, document: Document | None = None) -> list[check.Finding]:
    document = document or required(place.draft(), path)
    if os.path.realpath(path) == os.path.realpath(place.plan_path):  # It has none of a handoff's sections.
        message = "git left both sides of a merge here; blocks wait until `holdover check --fix` settles it"
        lines = [document.line_number(conflict.start) for conflict in document.conflicts]
        return [check.Finding(line, "conflict-marks", message) for line in lines]
    roots = {place.worktree, place.project.root, os.path.dirname(path)} - {""}

    def exists(name: str) -> bool:
        return any(os.path.exists(os.path.join(root, os.path.expanduser(name))) for root in roots)

    settled = placed_headings.answers_in(place.record())
    return check.check(document, style_of(place, path, document), exists, settled)


class Checked(NamedTuple):
    path: str
    findings: list[check.Finding]


def own_files(place: Place) -> list[str]:
    """What `check` looks at when no file is named: the handoff, and the plan if git left its marks there."""
    try:
        plan = place.store.index.document(place.plan_path)
    except (Problem, OSError):
        plan = None  # `block list` says why.
    if not plan or not plan.conflicts:
        return [place.handoff_path]
    return [path for path in (place.handoff_path, place.plan_path) if os.path.lexists(path)]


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
