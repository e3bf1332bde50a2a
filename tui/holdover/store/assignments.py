"""Which project a chat was started in by name. A client's record knows only the chat's folder.

This is no cache, since nothing else says so. Each machine adds lines to a file of its own, so a sync never
conflicts.
"""

import os
from contextlib import suppress

from holdover.agents import machine
from holdover.agents.files import names_in
from holdover.store import files, paths
from holdover.store.projects import Project, root_of

_FOLDER = ".sessions"


def every() -> dict[str, str]:
    """The project's name by session, oldest first. Of two lines on one session, the later holds."""
    folder = os.path.join(paths.store(), _FOLDER)
    assigned: dict[str, str] = {}
    for name in sorted(names_in(folder)):
        with suppress(OSError), open(os.path.join(folder, name), encoding="utf-8", errors="replace") as file:
            for line in file:
                session, _, project = line.rstrip("\n").partition("\t")
                if project:
                    assigned.pop(session, None)
                    assigned[session] = project
    return assigned


def assign(session: str, project: Project, working_folder: str) -> None:
    assigned = every().get(session)
    if assigned == project.name:
        return
    if not assigned and project.root and root_of(working_folder).root == project.root:
        return  # Its folder says the same, and also which worktree it ran in.
    folder = os.path.join(paths.store(), _FOLDER)
    files.make_folder(folder)
    path = os.path.join(folder, f"{machine.own_id()}.tsv")
    # One short write at the end of a file needs no lock, so a busy store cannot make a hook lose it.
    with open(path, "ab", opener=lambda name, flags: os.open(name, flags, files.PRIVATE)) as file:
        file.write(f"{session}\t{project.name}\n".encode(errors="replace"))
        file.flush()
        os.fsync(file.fileno())
