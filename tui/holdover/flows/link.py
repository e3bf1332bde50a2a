"""Ties a folder to a project that the store knew under another."""

import os
from contextlib import suppress

from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store import files, projects
from holdover.store.board_header import BoardHeader
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.store.project_record import ProjectRecord
from holdover.store.projects import Project
from holdover.text.markdown.document import Document, parse


def _markdown_files(folder: str) -> list[str]:
    everything = (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return sorted(path for path in everything if path.lower().endswith(files.MARKDOWN))


def _moved(document: Document, source: Project, target: Project) -> Document:
    """A board names the saves that it holds by their paths in the store."""
    held = BoardHeader(document).holds
    if not held:
        return document
    renamed = f" | {held}".replace(f" | {source.key}/", f" | {target.key}/")
    return BoardHeader.changed(document, holds=renamed.removeprefix(" | "))


def _move_boards(draft: Draft, source: Project, target: Project) -> None:
    leaving = _markdown_files(source.folder)
    for path in leaving:
        if path == source.record:
            continue
        new_path = os.path.join(target.folder, os.path.relpath(path, source.folder))
        document = _moved(draft.read(path) or Document(), source, target)
        if existing := draft.read(new_path):  # One session wrote to both projects.
            document = parse(existing.text.rstrip("\r\n") + existing.line_end + document.body)
        draft.write(new_path, document)
    for path in leaving:
        draft.write(path, None)


def _remove_empty_folders(folder: str) -> None:
    for parent, _, _ in os.walk(folder, topdown=False):
        with suppress(OSError):
            os.rmdir(parent)


def link(place: Place, name: str) -> Place:
    """What was noted since the folder started afresh comes along, as one undo step."""
    store, here = place.store, place.project
    known = projects.named(store, name)
    if not os.path.isdir(known.folder):
        raise Problem(f"no project is called {name}; `holdover status` lists them")
    if not here.root:
        raise Problem("run this in the project's new folder")
    must_move = known.folder != here.folder and os.path.exists(here.record)
    if must_move and known.root and not known.is_missing:
        raise Problem(
            f"this folder already has a project, and {name} is still at {known.root}; "
            f"to join them, first move or delete {here.folder}"
        )
    linked = Project(known.name, known.folder, here.root)

    def build(draft: Draft) -> None:
        draft.write(linked.record, ProjectRecord(store, linked.folder).linked_to(linked.name, linked.root))
        if must_move:
            _move_boards(draft, here, linked)
        draft.summary = f"{here.key} to {linked.key}"

    store.change(linked.key, linked.key, Verb.LINK, build)
    if must_move:
        _remove_empty_folders(here.folder)
    return Place(store, linked, place.worktree)
