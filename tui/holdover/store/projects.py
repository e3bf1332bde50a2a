"""Which project a folder or a name means, and which projects the store knows."""

import os
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from holdover.problems import Problem
from holdover.store import git_layout, paths, repository, syncing
from holdover.store.board_folder import HANDOFF_NAMES, PROJECT_FILE
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.store.project_record import ProjectRecord
from holdover.store.store import Store
from holdover.system import spelling
from holdover.text.letters import caseless
from holdover.text.markdown import header
from holdover.text.markdown.document import Document

DEFAULT_CHAT = "chat"
HANDOFF = "HandOver.md"
_SUFFIX_DIGITS = 6


class Project(NamedTuple):
    name: str
    folder: str  # in the store
    root: str = ""  # empty for a chat with no folder
    is_replaced: bool = False  # something else now lies at its root
    lookalike: str = ""  # for a project that is not in the store yet, the key of one that it may be

    @property
    def key(self) -> str:
        return os.path.basename(self.folder)

    @property
    def record(self) -> str:
        return os.path.join(self.folder, PROJECT_FILE)

    @property
    def is_missing(self) -> bool:
        return self.is_replaced or (bool(self.root) and not os.path.isdir(self.root))


def existing_handoff(folder: str) -> str:
    try:
        names = sorted(name for name in os.listdir(folder) if name.lower() in HANDOFF_NAMES)
    except OSError:
        return ""
    if not names:
        return ""
    return os.path.join(folder, HANDOFF if HANDOFF in names else names[0])


class Roots(NamedTuple):
    root: str  # the project's
    worktree: str  # the one that holds the folder


def root_of(folder: str, handoff_name: str = "") -> Roots:
    """Both are empty for the home folder."""
    folder, home = spelling.real(folder), paths.home()
    if folder == home:
        return Roots("", "")
    above = [folder]
    while (parent := os.path.dirname(above[-1])) not in (above[-1], home):
        above.append(parent)
    for candidate in above:
        if main := git_layout.main_tree(candidate):
            return Roots(main if main == candidate else spelling.real(main), candidate)
    for candidate in filter(git_layout.is_git_folder, above):
        return Roots(candidate, candidate)
    if not paths.is_inside(folder, home):
        above = above[:-2]  # A handoff in / or in /tmp must not claim every folder below it.
    for candidate in above:
        is_named = handoff_name and os.path.exists(os.path.join(candidate, handoff_name))
        if is_named or existing_handoff(candidate):
            return Roots(candidate, candidate)
    return Roots(folder, folder)


def _folders(store: Store) -> Iterator[str]:
    if not os.path.isdir(store.root):
        return
    for name in sorted(os.listdir(store.root), key=str.casefold):
        folder = os.path.join(store.root, name)
        if not name.startswith(".") and name != paths.DRAFTS and os.path.isdir(folder):
            yield folder


def records(store: Store) -> list[ProjectRecord]:
    return [ProjectRecord(store, folder) for folder in _folders(store)]


def in_folder(store: Store, folder: str) -> Project:
    record, key = ProjectRecord(store, folder), os.path.basename(folder)
    roots = [root for root in record.roots if root != folder]
    if not roots:
        return Project(record.name or key, folder)
    if root := record.root_here:
        return _recorded(record, root)
    return Project(key, folder, roots[-1], is_replaced=os.path.isdir(roots[-1]))


def _is_empty(folder: str) -> bool:
    with os.scandir(folder) as names:
        return not any(names)


def known(store: Store) -> list[Project]:
    return [in_folder(store, folder) for folder in _folders(store) if not _is_empty(folder)]


def _recorded(record: ProjectRecord, root: str) -> Project:
    if git_layout.is_git_folder(root):
        # A separate git folder does not name its main work tree, but the record may have seen it.
        trees = (seen for seen in record.roots if git_layout.own_folder(seen) == root)
        root = next(trees, root)
    return Project(os.path.basename(record.folder), record.folder, root)


def _unused_folder(store: Store, usual: str, root: str) -> str:
    def is_unused(folder: str) -> bool:
        record = ProjectRecord(store, folder)
        return not record.document.text and not record.roots

    if paths.project_name(root) != DEFAULT_CHAT and is_unused(usual):
        return usual
    folder = base = f"{usual}-{paths.checksum(paths.short(root))[:_SUFFIX_DIGITS]}"
    numbers = count(2)
    while not is_unused(folder):
        folder = f"{base}-{next(numbers)}"
    return folder


def at(store: Store, root: str) -> Project:
    """The project of a root. It is one that the store knows only on sure evidence, and otherwise new."""
    usual = ProjectRecord(store, spelling.as_listed(store.root, paths.file_name(paths.project_name(root))))
    stamp = repository.stamp(root)
    if stamp in usual.stamps and not usual.is_mixed and usual.lists(root):
        return _recorded(usual, root)
    if not stamp and usual.lists(root) and usual.is_still_at(root):
        return _recorded(usual, root)  # A plain folder has no stamp for another record to hold.

    everything = sorted(records(store), key=lambda record: record.folder != usual.folder)
    for record in everything:
        if stamp in record.stamps and not record.is_mixed:
            return _recorded(record, root)
    once_here = [record for record in everything if record.lists(root)]
    for record in once_here:
        if record.is_still_at(root):
            return _recorded(record, root)
    away = [record for record in everything if record.roots and not record.root_here]
    for record in away if stamp else ():
        if record.is_cloned_at(root):
            return _recorded(record, root)

    alike = once_here or [record for record in away if record.shares_history(root)]
    alike = alike or [record for record in away if record.folder == usual.folder]
    folder = _unused_folder(store, usual.folder, root)
    lookalike = os.path.basename(alike[0].folder) if alike else ""
    return Project(os.path.basename(folder), folder, root, lookalike=lookalike)


def named(store: Store, name: str) -> Project:
    folder = spelling.as_listed(store.root, paths.file_name(name))
    if os.path.isdir(folder):
        return in_folder(store, folder)
    for record in records(store):
        if caseless(name) in (caseless(os.path.basename(record.folder)), caseless(record.name)):
            return in_folder(store, record.folder)
    return Project(header.one_line(name), folder)


def register(store: Store, project: Project, with_commit: bool = False) -> None:
    """Puts the project's folder into its record, if it is not there yet."""
    syncing.prepare(store)
    record = ProjectRecord(store, project.folder)
    if project.root and record.lists(project.root) and not record.is_still_at(project.root):
        return  # Something else took the folder's place, perhaps while a workspace was open.
    document = record.including(project.name, project.root, with_commit)
    if document.text == record.document.text:
        return

    def build(draft: Draft) -> None:
        if (draft.read(project.record) or Document()).text == record.document.text:
            draft.write(project.record, document)
        elif project.root and not ProjectRecord(store, project.folder).lists(project.root):
            raise Problem(f"another project took the name {project.name} just now; run the command again")

    store.change(project.key, project.key, Verb.NONE, build)
