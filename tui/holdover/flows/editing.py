"""Lets a person edit a board by hand while its session goes on writing to it."""

import os
import shutil
import tempfile
from collections.abc import Callable

from holdover.core.place import Place
from holdover.problems import Problem, explain
from holdover.store import files
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text.markdown import edits, header
from holdover.text.markdown.document import Document, parse


def edit_board(place: Place, path: str, run_editor: Callable[[str], None]) -> bool:
    """Returns whether the person changed anything.

    The editor gets a copy. It would save over the board itself, and over any note that had arrived since.
    """
    before = files.read(files.resolve(path)) or ""
    folder = tempfile.mkdtemp(prefix="holdover-")
    copy = os.path.join(folder, os.path.basename(path))
    files.write(copy, before.encode())
    try:
        run_editor(copy)
    except (Problem, OSError):
        shutil.rmtree(folder)
        raise
    try:
        edited = files.read(copy)
        is_changed = edited is not None and edited != before
        if is_changed:
            _save(place, path, parse(before), parse(edited or ""))
    except (Problem, OSError) as error:
        raise Problem(f"{explain(error)}; your text is in {copy}") from None
    shutil.rmtree(folder)
    return is_changed


def _save(place: Place, path: str, before: Document, edited: Document) -> None:
    def build(draft: Draft) -> None:
        draft.write(path, _with_arrivals(edited, before, now=draft.read(path) or before))
        draft.summary = os.path.basename(path)

    place.change(Verb.EDIT, build)


def _with_arrivals(edited: Document, before: Document, now: Document) -> Document:
    """The person's text, with the entries and header fields that others wrote between `before` and `now`."""
    known = {*before.entry_keys(), *edited.entry_keys()}
    for key, entry in zip(now.entry_keys(), now.entries, strict=True):
        if key not in known:
            edited = edits.appended(edited, [(entry.kind, entry.text)], entry.time, mark=entry.current)
    changed_fields = {
        name: now.fields.get(name)
        for name in before.fields | now.fields
        if now.fields.get(name) != before.fields.get(name)
    }
    return header.with_fields(edited, **changed_fields)
