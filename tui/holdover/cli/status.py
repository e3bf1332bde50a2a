"""The `status` and `link` commands."""

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import locate
from holdover.flows import link as linking
from holdover.flows import status as flow
from holdover.store.store import Store
from holdover.text.display import count

_LABEL_WIDTH = len("Blocker: ")


def _as_data(row: flow.ProjectStatus) -> dict[str, object]:
    standing, project = row.standing, row.standing.project
    return {
        "name": project.name,
        "project": project.root or project.folder,
        "style": standing.style,
        "waiting": row.waiting,
        **{label.lower(): line for label, line in standing.lines.items()},
        "saved": {label.lower(): line for label, line in row.saved.items()},
        "next_unknown": standing.cannot_tell_next,
        "fault": standing.fault,
    }


def _as_text(row: flow.ProjectStatus) -> str:
    standing = row.standing
    title = standing.project.name
    if row.waiting:
        title += f"  ({count(row.waiting, 'board')} to triage)"
    lines = [f"{label + ':':<{_LABEL_WIDTH}}{line}" for label, line in row.lines.items()]
    return "\n  ".join([title, *(lines or [standing.fault or "Nothing open."])])


def status(options: Options) -> None:
    store = Store()
    skipped = flow.add(store, options.add)
    place = locate(options.project, store=store)
    rows = flow.status(place)
    if options.json:
        console.data([_as_data(row) for row in rows])
    elif rows:
        console.say("\n\n".join(map(_as_text, rows)))
    else:
        console.say("No projects yet. A first note, or `holdover status --add FOLDER`, adds one.")
    console.remark(*(f"Skipped {folder}: {reason}." for folder, reason in skipped), *place.notices())


def link(options: Options) -> None:
    project = linking.link(locate(), options.name).project
    console.say(f"{project.root} is now the project {project.name}.")
