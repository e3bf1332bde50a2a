"""Three lines for each project, lifted from its handoff, and the file that gathers them."""

import os
from contextlib import suppress
from typing import NamedTuple

from holdover.problems import Problem, explain
from holdover.store import files, git_layout, paths, placed_headings, project_files, projects
from holdover.store.project_record import ProjectRecord
from holdover.store.projects import Project
from holdover.store.store import Store
from holdover.text.handoff import reading
from holdover.text.markdown.document import Document
from holdover.text.sections import Section, Style


class Standing(NamedTuple):
    project: Project
    style: Style
    lines: dict[str, str]  # by label; empty where the handoff gives nothing
    fault: str
    cannot_tell_next: bool = False  # the handoff has entries, and none was recognised as the next task

    @property
    def shown(self) -> dict[str, str]:
        lines = {label: line or "—" for label, line in self.lines.items()}
        if self.cannot_tell_next:
            lines[Section.NEXT.title()] = reading.CANNOT_TELL
        return lines


def _handoff(store: Store, project: Project) -> Document:
    """The main work tree's. A bare repository has none, so the first worktree with a handoff stands in."""
    configured = project_files.settings_of(project).handoff
    trees = [project.root]
    if project.root and git_layout.is_bare(project.root):
        trees += sorted(git_layout.linked_trees(project.root))
    for worktree in trees:
        if document := store.index.document(project_files.handoff_path(store, project, worktree, configured)):
            return placed_headings.applied(document, ProjectRecord(store, project.folder).document)
    return Document()


def standing(store: Store, project: Project) -> Standing:
    if project.is_missing:
        fault = f"not on this machine; if it moved, run `holdover link {project.key}` there"
        return Standing(project, Style.WORK, lines={}, fault=fault)
    try:
        document = _handoff(store, project)
    except (Problem, OSError) as error:
        return Standing(project, Style.WORK, lines={}, fault=explain(error))
    style = project_files.handoff_style(project, document)
    if style == Style.CHAT:
        threads = reading.items(document, Section.THREAD)
        lines = {"Open": threads[-1].first_line} if threads else {}
    else:
        lines = {label.title(): line for label, line in reading.headlines(document).items()}
    cannot_tell_next = style == Style.WORK and bool(document.entries) and not lines[Section.NEXT.title()]
    return Standing(project, style, lines, fault="", cannot_tell_next=cannot_tell_next)


def as_markdown(standings: list[Standing]) -> str:
    rows = ["# Current Status", "", "<!-- Written by holdover from each handoff. Edits here are lost. -->"]
    for each in standings:
        shown = [f"- {label}: {line}" for label, line in each.shown.items()]
        rows += ["", f"## {each.project.name}", "", *(shown or [f"- {each.fault or 'Nothing open.'}"])]
    return "\n".join(rows) + "\n"


def refresh(store: Store) -> list[Standing]:
    """Reads every known project's handoff, and rewrites the status file if it is out of date."""
    standings = [standing(store, project) for project in projects.known(store)]
    path, text = os.path.join(store.root, paths.STATUS_FILE), as_markdown(standings)
    with suppress(Problem, OSError):  # It is derived: failing to write it must not fail the change.
        if standings and files.read(path) != text:
            with store.lock():
                files.write(files.resolve(path), text.encode(errors="replace"))
    return standings
