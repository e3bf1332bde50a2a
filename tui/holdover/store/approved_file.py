"""approved.json: the commands that a person has approved, by the repository that they were approved for."""

import os

from holdover.problems import Problem
from holdover.store import files, paths, projects, repository
from holdover.store.project_record import ProjectRecord
from holdover.store.projects import Project
from holdover.store.store import Store
from holdover.system.births import birth

# Release 0.1 kept approvals by path alone. This key holds the time of its last write to the file.
_BY_PATH_UNTIL = "approved by path until"


def _location() -> str:
    return paths.config("approved.json")


def _read() -> dict[str, list[str]]:
    import json

    try:
        everything = {key: list(texts) for key, texts in json.loads(files.read(_location()) or "{}").items()}
        if any(map(os.path.isabs, everything)):
            (until,) = everything.get(_BY_PATH_UNTIL, [os.path.getmtime(_location())])
            everything[_BY_PATH_UNTIL] = [str(float(until))]
    except (ValueError, TypeError, AttributeError):
        raise Problem(f"{_location()}: it is damaged; delete it and run `holdover allow` again") from None
    return everything


def _key(project: Project) -> str:
    if not project.root:
        return f"chat {project.folder}"
    if stamp := repository.stamp(project.root):
        return f"repository {stamp}"
    return f"folder {project.root} {os.stat(project.root).st_ino} {birth(project.root)}"


def _paths_it_had(store: Store, project: Project, approved_paths: list[str], until: float) -> list[str]:
    """Of the paths that have approvals, those where this very project lay when they were given."""
    if not project.root:
        return [path for path in approved_paths if path == project.folder]
    record = ProjectRecord(store, project.folder)
    vacated = [root for root in record.roots if not os.path.exists(root)]
    candidates = [path for path in approved_paths if path == project.root or path in vacated]
    if not candidates:
        return []
    is_newer = (repository.made_at(project.root) or birth(project.root) or 0) > until
    if is_newer and (record.identities or not record.shares_history(project.root)):
        return []
    others = [other for other in projects.records(store) if other.folder != project.folder]
    return [path for path in candidates if not any(other.lists(path) for other in others)]


def commands(store: Store, project: Project) -> set[str]:
    if project.is_missing:
        return set()
    everything = _read()
    keys = [_key(project)]
    for until in everything.get(_BY_PATH_UNTIL, ()):
        keys += _paths_it_had(store, project, [*filter(os.path.isabs, everything)], float(until))
    return {command for key in keys for command in everything.get(key, ())}


def add(store: Store, project: Project, new: list[str]) -> None:
    import json

    with store.lock():
        everything = _read() | {_key(project): sorted({*commands(store, project), *new})}
        files.write(_location(), json.dumps(everything, indent=1).encode())
