"""Which project a folder or a name means, and which projects the store knows."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from holdover.problems import Problem
from holdover.store import git, paths
from holdover.store.board_folder import HANDOFF_NAMES, PROJECT_FILE
from holdover.store.draft import Draft
from holdover.store.store import Store
from holdover.text.letters import caseless
from holdover.text.markdown import edits, header
from holdover.text.markdown.document import Document

DEFAULT_CHAT = "chat"
HANDOFF = "HandOver.md"
_FOLDER = "Folder: "


class Project(NamedTuple):
    name: str
    folder: str  # in the store
    root: str = ""  # empty for a chat with no folder

    @property
    def key(self) -> str:
        return os.path.basename(self.folder)

    @property
    def record(self) -> str:
        return os.path.join(self.folder, PROJECT_FILE)


def existing_handoff(folder: str) -> str:
    try:
        names = sorted(name for name in os.listdir(folder) if name.lower() in HANDOFF_NAMES)
    except OSError:
        return ""
    return os.path.join(folder, HANDOFF if HANDOFF in names else names[0]) if names else ""


def root_of(folder: str, handoff_name: str = "") -> tuple[str, str]:
    """The project's root and this work tree. Both are empty for the home folder."""
    folder, home = os.path.realpath(folder), paths.home()
    if folder == home:
        return "", ""
    above = [folder]
    while (parent := os.path.dirname(above[-1])) not in (above[-1], home):
        above.append(parent)
    for candidate in above:
        if main := git.main_tree(candidate):
            return main, candidate
    for candidate in above if paths.is_inside(folder, home) else above[:-2]:
        if existing_handoff(candidate) or (
            handoff_name and os.path.exists(os.path.join(candidate, handoff_name))
        ):
            return candidate, candidate
    return folder, folder


def _record(store: Store, folder: str) -> Document:
    try:
        return store.index.document(os.path.join(folder, PROJECT_FILE)) or Document()
    except (Problem, OSError):
        return Document()


def _roots(store: Store, folder: str) -> list[str]:
    """Where a project has been seen, on any machine, latest last."""
    record = _record(store, folder)
    if not record.text and os.path.isdir(folder):
        newest = store.board_folder(folder).first("board")
        return [newest.header.project] if newest and os.path.isabs(newest.header.project) else []
    named = [found.words[len(_FOLDER) :] for found in record.entries if found.words.startswith(_FOLDER)]
    return [os.path.realpath(os.path.expanduser(path)) for path in named]


def _folders(store: Store) -> Iterator[str]:
    for name in sorted(os.listdir(store.root), key=str.casefold) if os.path.isdir(store.root) else ():
        if name[0] != "." and name != "drafts" and os.path.isdir(folder := os.path.join(store.root, name)):
            yield folder


def in_folder(store: Store, folder: str) -> Project:
    roots = [root for root in _roots(store, folder) if root != folder]
    root = next((root for root in reversed(roots) if os.path.isdir(root)), roots[-1] if roots else "")
    name = os.path.basename(folder)
    return Project(name if root else _record(store, folder).fields.get("name", name), folder, root)


def _is_empty(folder: str) -> bool:
    with os.scandir(folder) as names:
        return not any(names)


def known(store: Store) -> list[Project]:
    return [in_folder(store, folder) for folder in _folders(store) if not _is_empty(folder)]


def _as_stored(root: str) -> str:
    return edits.cleaned(root.encode(errors="replace").decode())


def at(store: Store, root: str) -> Project:
    name = os.path.basename(root).removesuffix(".git") or "root"
    usual = os.path.join(store.root, paths.file_name(name))
    stored = _as_stored(root)
    if stored in _roots(store, usual):
        return Project(os.path.basename(usual), usual, root)
    seen_at = {folder: _roots(store, folder) for folder in _folders(store)}
    matches = [folder for folder, roots in seen_at.items() if stored in roots]
    if not matches:
        # A repository that moved, or its clone on a second machine, is known by its first commit.
        strays = [folder for folder, roots in seen_at.items() if roots and not any(map(os.path.isdir, roots))]
        commits = {folder: _record(store, folder).fields.get("first_commit") for folder in strays}
        if any(commits.values()) and (commit := git.first_commit(root)):
            matches = sorted(
                (folder for folder in strays if commits[folder] == commit), key=lambda f: f != usual
            )
    taken = name == DEFAULT_CHAT or bool(seen_at.get(usual)) or bool(_record(store, usual).text)
    folder = matches[0] if matches else f"{usual}-{paths.checksum(paths.short(root))[:6]}" if taken else usual
    return Project(os.path.basename(folder), folder, root)


def named(store: Store, name: str) -> Project:
    folder = os.path.join(store.root, paths.file_name(name))
    if os.path.isdir(folder):
        return in_folder(store, folder)
    for other in _folders(store):
        names = os.path.basename(other), _record(store, other).fields.get("name", "")
        if caseless(name) in map(caseless, names):
            return in_folder(store, other)
    return Project(header.one_line(name), folder)


def registration(store: Store, project: Project, with_commit: bool) -> Document | None:
    """The project's record with this folder in it, or None if it needs no change. It may run git."""
    before = record = _record(store, project.folder)
    if not record.text:
        record = header.with_fields(record, holdover="1", name=project.name)
    if project.root and (not before.text or _as_stored(project.root) not in _roots(store, project.folder)):
        record = edits.appended(record, [("", _FOLDER + _as_stored(paths.short(project.root)))])
    if (with_commit or record is not before) and not record.fields.get("first_commit"):
        record = header.with_fields(record, first_commit=git.first_commit(project.root) or None)
    return None if record.text == before.text else record


def register(store: Store, project: Project, with_commit: bool = False) -> None:
    before = _record(store, project.folder)
    if not (record := registration(store, project, with_commit)):
        return

    def build(draft: Draft) -> None:
        if (draft.read(project.record) or Document()).text == before.text:
            draft.write(project.record, record)
        elif project.root and _as_stored(project.root) not in _roots(store, project.folder):
            raise Problem(f"another project took the name {project.name} just now; run the command again")

    store.change(project.key, project.key, "", build)
