"""Every project at a glance."""

import os
from contextlib import suppress

from holdover.core import status_file
from holdover.core.liveness import Liveness, SessionState
from holdover.core.place import Place, locate
from holdover.core.status_file import Standing
from holdover.problems import Problem
from holdover.store import projects


def notice(place: Place) -> None:
    """A project with a handoff is known from then on, even before its first note."""
    if os.path.exists(place.handoff_path):
        with suppress(Problem, OSError):  # A read-only store can still be read.
            place.register()


def status(place: Place, add: list[str]) -> list[tuple[Standing, int]]:
    """Each project's lines and how many of its boards wait; this project first."""
    for folder in add:
        if not os.path.isdir(folder):
            raise Problem(f"{folder}: no such folder")
        notice(locate("", folder, place.store))
    notice(place)
    liveness = Liveness()
    found = []
    for standing in status_file.refresh(place.store):
        board_folder = place.store.board_folder(standing.project.folder)
        waiting = board_folder.total("waiting")
        if waiting:
            waiting -= sum(
                liveness.of(board) == SessionState.LIVE for board in board_folder.having("waiting", 5)
            )
        found.append((standing, waiting))
    return sorted(found, key=lambda pair: pair[0].project.folder != place.project.folder)


def link(place: Place, name: str) -> Place:
    """Ties this folder to a project that was known under another."""
    project = projects.named(place.store, name)
    if not os.path.isdir(project.folder):
        raise Problem(f"no project is called {name}; `holdover status` lists them")
    if not place.project.root:
        raise Problem("run this in the project's new folder")
    if project.folder != place.project.folder and os.path.exists(place.project.record):
        raise Problem(f"this folder already has a project; first move or delete {place.project.folder}")
    linked = Place(place.store, project._replace(root=place.project.root))
    linked.register()
    return linked
