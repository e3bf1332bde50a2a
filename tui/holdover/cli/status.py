from holdover.cli import console
from holdover.cli.commands import Options
from holdover.core.place import locate
from holdover.flows import status as flow
from holdover.text.display import count


def status(options: Options) -> None:
    projects = flow.status(locate(options.project), options.add)
    if options.json:
        return console.data(
            [
                {
                    "name": project.name,
                    "project": project.root or project.folder,
                    "style": style,
                    "waiting": waiting,
                    **{label.lower(): line for label, line in lines.items()},
                    "fault": fault,
                }
                for (project, style, lines, fault), waiting in projects
            ]
        )
    blocks = []
    for standing, waiting in projects:
        title = standing.project.name + (f"  ({count(waiting, 'board')} to triage)" if waiting else "")
        rows = [f"  {label + ':':<9}{line or '—'}" for label, line in standing.lines.items()]
        blocks.append("\n".join([title, *(rows or [f"  {standing.fault or 'Nothing open.'}"])]))
    return console.say(
        "\n\n".join(blocks) or "No projects yet. A first note, or `holdover status --add FOLDER`, adds one."
    )


def link(options: Options) -> None:
    project = flow.link(locate(), options.name).project
    console.say(f"{project.root} is now the project {project.name}.")
