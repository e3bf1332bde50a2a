"""Checks a handoff on disk."""

import os

from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store.draft import Draft
from holdover.text.handoff import check, reading
from holdover.text.markdown.document import Document

STAYS = "Heading that stays: "


def required(draft: Draft, path: str) -> Document:
    if (document := draft.read(path)) is None:
        raise Problem(f"{path}: no such file; a fold starts the handoff")
    return document


def style_of(place: Place, path: str, document: Document) -> str:
    # A file that is named for checking is held to the work rules unless it shows itself to be a chat's.
    return place.style(document) if path == place.handoff_path else reading.style_of(document, "work")


def stays(place: Place) -> list[str]:
    record = place.store.index.document(place.project.record) or Document()
    return [found.words.removeprefix(STAYS) for found in record.entries if found.words.startswith(STAYS)]


def findings(place: Place, path: str, document: Document | None = None) -> list[check.Finding]:
    document = document or required(place.draft(), path)
    roots = {place.worktree, place.project.root, os.path.dirname(path)} - {""}

    def exists(name: str) -> bool:
        return any(os.path.exists(os.path.join(root, os.path.expanduser(name))) for root in roots)

    return check.check(document, style_of(place, path, document), exists, stays(place))
