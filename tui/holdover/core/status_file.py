"""Three lines for each project, lifted from its handoff, and the file that gathers them."""

import os
from contextlib import suppress
from typing import NamedTuple

from holdover.core.place import Place
from holdover.problems import Problem, explain
from holdover.store import files, paths, projects
from holdover.store.projects import Project
from holdover.store.store import Store
from holdover.text.handoff import reading


class Standing(NamedTuple):
    project: Project
    style: str
    lines: dict[str, str]  # by label, as shown
    fault: str


def standing(store: Store, project: Project) -> Standing:
    place = Place(store, project)
    if place.is_missing:
        return Standing(
            project, "work", {}, f"not on this machine; if it moved, run `holdover link {project.key}` there"
        )
    try:
        document = place.handoff()
    except (Problem, OSError) as error:
        return Standing(project, "work", {}, explain(error))
    if (style := place.style(document)) == "chat":
        threads = reading.items(document, "thread")
        return Standing(project, style, {"Open": threads[-1].first_line} if threads else {}, "")
    return Standing(
        project, style, {key.title(): line for key, line in reading.headlines(document).items()}, ""
    )


def as_markdown(standings: list[Standing]) -> str:
    rows = ["# Current Status", "", "<!-- Written by holdover from each handoff. Edits here are lost. -->"]
    for project, _, lines, fault in standings:
        shown = [f"- {label}: {line or '—'}" for label, line in lines.items()]
        rows += ["", f"## {project.name}", "", *(shown or [f"- {fault or 'Nothing open.'}"])]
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
