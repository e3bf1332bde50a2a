import gc
from typing import TYPE_CHECKING

from holdover.cli import console
from holdover.cli.commands import Options
from holdover.problems import Problem
from holdover.store import paths

if TYPE_CHECKING:
    from holdover.connect.setup import Changes


def _installed(agent: str, changes: "Changes") -> list[str]:
    import json

    from holdover.connect.settings_files import Part

    rows = []
    for path, additions in changes.settings.items():
        rows.append(f"Adds to {paths.short(path)}:")
        for added in additions:
            if added.part != Part.CONTAINER:
                rows.append(f"  {'.'.join(added.keys)}: {json.dumps(added.value)}")
    rows += [f"Writes {paths.short(path)}" for path in changes.files]
    if not rows:
        return [f"{agent} is already set up; nothing to change."]
    return [*rows, changes.afterwards]


def _removed(agent: str, changes: "Changes | None") -> list[str]:
    if changes is None:
        return [f"{agent} is not set up; nothing to change."]
    return [
        *(f"Takes its additions out of {paths.short(path)}" for path in changes.settings),
        *(f"Deletes {paths.short(path)}" for path in changes.files),
        "Your boards and handoffs stay.",
    ]


def setup(options: Options) -> None:
    from holdover.agents.clients import CLIENTS
    from holdover.connect import installation
    from holdover.connect.setup import install, remove
    from holdover.store.queue_index import start_watching
    from holdover.store.store import Store

    if options.agent == "desktop":
        console.remark("Add this to the desktop client's MCP settings:")
        console.say(installation.desktop_entry(options.project))
        return
    client = CLIENTS[options.agent]
    if options.remove:
        console.say(*_removed(client.name, remove(client, dry_run=options.dry_run)))
    else:
        console.say(*_installed(client.name, install(client, dry_run=options.dry_run)))
    if not options.dry_run and not options.remove:
        start_watching(Store())
    if options.dry_run:
        console.say("Nothing was written.")


def doctor(options: Options) -> int:
    from holdover.connect.doctor import examine

    links = examine(options.project)
    if options.json:
        console.data([link._asdict() for link in links])
    else:
        signs = {True: "ok    ", False: "BROKEN", None: "-     "}
        console.say(*(f"{signs[works]}  {name}: {detail}" for name, works, detail in links))
    return int(any(link.works is False for link in links))


def completion(options: Options) -> None:
    import shtab

    from holdover.cli.parsers import whole

    print(shtab.complete(whole(), options.shell))


def hook(options: Options) -> int:
    from holdover.connect.hook import main

    return main([options.agent, "-p", options.project])


def mcp(options: Options) -> None:
    from importlib.util import find_spec

    if not find_spec("mcp"):
        raise Problem("the MCP server is an extra; reinstall from the checkout as '.[mcp]'")
    from holdover.connect.server import build

    gc.enable()
    build(options.project).run()
