"""Which copy of the handoff or the plan a work tree reads and changes, and what it may be called."""

import os
import re
from collections.abc import Callable

from holdover.store import git_layout, paths, project_record, projects, repository, settings
from holdover.store.project_record import ProjectRecord
from holdover.store.projects import Project
from holdover.store.settings import Settings
from holdover.store.store import Store
from holdover.text.handoff.style import style_of
from holdover.text.markdown.document import Document
from holdover.text.sections import Style

PLAN = "Blocks.md"
NOTEBOOK_FOLDER = ".claude"  # where people keep `session-*.md` notebooks by hand, whichever client they use
_COMMON_FOLDERS = (
    "",
    "docs",
    "doc",
    "notes",
    "memory-bank",
    "cline_docs",
    NOTEBOOK_FOLDER,
    ".ai",
    ".agent",
    ".agents",
)
_COMMON_NAME = (
    r"(?i)(?!.*template)"
    r"([\w .-]*hand[-_ ]?(off|over)[\w .-]*|"
    r"active[-_]?context|next[-_]session|session[-_](state|notes)|continuity)"
    r"\.md"
)


def settings_of(project: Project) -> Settings:
    return settings.load(project.name, project.key, project.root, paths.short(project.root))


def _names_in(folder: str) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except OSError:
        return []


def _is_common_name(relative: str) -> bool:
    folder, _, name = relative.rpartition("/")
    return folder in _COMMON_FOLDERS and bool(re.fullmatch(_COMMON_NAME, name))


def commonly_named_handoffs(root: str) -> list[str]:
    """Files with the names that other tools and habits give a handoff, as paths from the root."""
    names = [
        f"{folder}/{name}".lstrip("/")
        for folder in _COMMON_FOLDERS
        for name in _names_in(os.path.join(root, folder))
    ]
    return [name for name in names if _is_common_name(name) and os.path.isfile(os.path.join(root, name))]


def _copy_for(project: Project, worktree: str, path_in: Callable[[str], str]) -> str:
    """A file that git tracks belongs to its branch. An untracked one is shared, in the main work tree."""
    has_main_tree = project.root and not git_layout.is_git_folder(project.root)
    shared = path_in(project.root if has_main_tree else project.folder)
    if worktree in ("", project.root):
        return shared
    own = path_in(worktree)
    is_only_copy = os.path.lexists(own) and not os.path.lexists(shared)
    if is_only_copy or repository.is_tracked(worktree, own):
        return own
    if has_main_tree and repository.is_tracked(project.root, shared):
        return own  # A branch from before the file was committed must leave another branch's copy alone.
    return shared


def handoff_path(store: Store, project: Project, worktree: str, configured: str) -> str:
    def path_in(folder: str) -> str:
        if configured and project.root:
            return os.path.normpath(os.path.join(folder, os.path.expanduser(configured)))
        if existing := projects.existing_handoff(folder):
            return existing
        # Agents may write to the store, so its record is trusted with the common names only.
        adopted = ProjectRecord(store, project.folder).values(project_record.HANDOFF)
        name = next(filter(_is_common_name, adopted), projects.HANDOFF)
        return os.path.normpath(os.path.join(folder, name))

    return _copy_for(project, worktree, path_in)


def plan_path(project: Project, worktree: str) -> str:
    def path_in(folder: str) -> str:
        names = (name for name in _names_in(folder) if name.lower() == PLAN.lower())
        return os.path.join(folder, next(names, PLAN))

    return _copy_for(project, worktree, path_in)


def handoff_style(project: Project, handoff: Document) -> Style:
    if not project.root and handoff.fields.get("style") == Style.WORK:
        return Style.WORK
    if not project.root:
        return Style.CHAT
    usual = Style.WORK if git_layout.common_folder(project.root) else Style.CHAT
    return style_of(handoff, usual)
