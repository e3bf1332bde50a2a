"""A project's `_project.md`: where it has been seen, and the evidence that a folder is still that project."""

import os
from functools import cached_property

from holdover.problems import Problem
from holdover.store import git, paths, repository
from holdover.store.board_folder import PROJECT_FILE
from holdover.store.store import Store
from holdover.store.traits import Trait
from holdover.system import spelling
from holdover.text.letters import composed
from holdover.text.markdown import header
from holdover.text.markdown.document import Document, parse

FOLDER = "Folder: "
REPOSITORY = "Repository: "  # A repository's stamp, then its remote's checksum if it has a remote.
HANDOFF = "Handoff: "
_IDENTITY = "identity:"
_NO_REPOSITORY = "none"  # In place of a stamp: the project was linked to a plain folder.


def _as_stored(root: str) -> str:
    from holdover.text.markdown import edits  # Here and below: a command that only reads needs none of it.

    return edits.cleaned(root.encode(errors="replace").decode())


def _as_read(stored: str) -> str:
    path = os.path.expanduser(spelling.plain(stored))
    return spelling.real(path) if os.path.isabs(path) else path  # A drive's path means nothing on Linux.


class ProjectRecord:
    def __init__(self, store: Store, folder: str) -> None:
        self.store, self.folder = store, folder
        self.path = os.path.join(folder, PROJECT_FILE)
        try:
            self.document = store.index.document(self.path) or Document()
        except (Problem, OSError):
            self.document = Document()

    def values(self, label: str) -> list[str]:
        lines = (entry.words for entry in self.document.entries)
        return [line.removeprefix(label) for line in lines if line.startswith(label)]

    @property
    def name(self) -> str:
        return self.document.fields.get("name", "")

    @property
    def first_commit(self) -> str:
        return self.document.fields.get("first_commit", "")

    @property
    def stamps(self) -> list[str]:
        return [value.partition(" ")[0] for value in self.values(REPOSITORY)]

    @property
    def remotes(self) -> list[str]:
        return [value.partition(" ")[2] for value in self.values(REPOSITORY) if " " in value]

    @property
    def identities(self) -> set[str]:
        """What each machine that began this record took the project to be. Release 0.1 wrote none."""
        return {line for line in self.document.text.splitlines() if line.startswith(_IDENTITY)}

    @property
    def is_mixed(self) -> bool:
        """Two machines began different projects under one name, and a sync has merged their records."""
        return len(self.identities) > 1

    @cached_property
    def roots(self) -> list[str]:
        """Where the project has been seen, on any machine, latest last."""
        if not self.document.text and os.path.isdir(self.folder):
            newest = self.store.board_folder(self.folder).first(Trait.BOARD)
            return [newest.header.project] if newest and os.path.isabs(newest.header.project) else []
        return [_as_read(path) for path in self.values(FOLDER)]

    def lists(self, root: str) -> bool:
        def has(folder: str) -> bool:
            return any(spelling.is_same(folder, seen) for seen in self.roots)

        return has(root) or has(_as_stored(root))

    def is_still_at(self, root: str) -> bool:
        """For a path that the record lists: whether what lies there now is this project."""
        if self.is_mixed:
            return False
        stamp = repository.stamp(root)
        if not self.document.text or not os.path.isdir(root):
            return True
        if repository.lasting_part(stamp) in map(repository.lasting_part, self.stamps):
            return True
        if not stamp:
            return _NO_REPOSITORY in self.stamps or not (self.first_commit or self.stamps)
        if not self.first_commit:  # A plain folder stays itself through `git init`, but a clone is new.
            is_new = repository.was_cloned(root) and repository.made_at(root) > os.path.getmtime(self.path)
            return not self.stamps and not is_new
        commits = repository.first_commits(root)
        if commits is None:
            return not self.stamps
        return self.first_commit in commits and (not self.remotes or repository.remote(root) in self.remotes)

    @property
    def root_here(self) -> str:
        """The latest of its folders that is on this machine; empty if none is."""
        here = (root for root in reversed(self.roots) if os.path.isdir(root) and self.is_still_at(root))
        return next(here, "")

    def shares_history(self, root: str) -> bool:
        return bool(self.first_commit) and self.first_commit in (repository.first_commits(root) or ())

    def is_cloned_at(self, root: str) -> bool:
        """Clones of one template share a first commit, so the remote and the folder's name must agree too."""
        names = {paths.project_name(seen).casefold() for seen in self.roots}
        return (
            not self.is_mixed
            and paths.project_name(root).casefold() in names
            and repository.remote(root) in self.remotes
            and self.shares_history(root)
        )

    def including(self, name: str, root: str, with_commit: bool) -> Document:
        """The record with this folder in it. Git is started only if the record changes, or `with_commit`."""
        from holdover.text.markdown import edits

        document = self.document
        if not document.text:
            document = header.with_fields(document, holdover="1", name=name)
        if root and (not self.document.text or not self.lists(root)):
            document = edits.appended(document, [("", FOLDER + _as_stored(paths.short(root)))])
        stamp = repository.stamp(root) if root else ""
        remote = repository.remote(root) if stamp else ""
        if stamp:
            document = with_line(document, f"{REPOSITORY}{stamp} {remote}".strip(), REPOSITORY + stamp)
        if (with_commit or document is not self.document) and not self.first_commit:
            document = header.with_fields(document, first_commit=git.first_commit(root) or None)
        if not self.document.text:
            origin = document.fields.get("first_commit", "") + (remote or composed(paths.short(root)))
            document = header.with_fields(document, identity=paths.checksum(origin))
        return document

    def linked_to(self, name: str, root: str) -> Document:
        """The record once a person has said that this folder is the project, whatever the evidence."""
        document = self.including(name, root, with_commit=True)
        if self.is_mixed:
            # The merge may have left the second header among the entries.
            head = [line for line in document.head.splitlines() if not line.startswith(_IDENTITY)]
            items = [line for line in document.body.splitlines() if line.startswith("- ")]
            document = parse("\n".join([*head, "", *items, ""]))
            document = header.with_fields(document, identity=paths.checksum(paths.short(root)))
        if not repository.stamp(root) and (self.first_commit or self.stamps):
            document = with_line(document, f"{REPOSITORY}{_NO_REPOSITORY}", REPOSITORY + _NO_REPOSITORY)
        return document


def with_line(document: Document, line: str, replacing: str) -> Document:
    """The document with this entry in place of those that begin with `replacing`."""
    from holdover.text.markdown import edits

    earlier = [entry for entry in document.entries if entry.words.startswith(replacing)]
    if [entry.words for entry in earlier] == [line]:
        return document
    if earlier:
        document = edits.without(document, earlier)
    return edits.appended(document, [("", line)])
