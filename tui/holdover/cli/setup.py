"""The `setup` command: for one client, or for every client that is found."""

import json

from holdover.agents.client import Client
from holdover.agents.clients import CLIENTS, connectable
from holdover.cli import console
from holdover.cli.commands import Options
from holdover.connect import installation
from holdover.connect.settings_files import Part
from holdover.connect.setup import Changes, install, is_set_up, remove
from holdover.problems import Problem, explain
from holdover.store import paths
from holdover.store.queue_index import start_watching
from holdover.store.store import Store

_NOTHING_WRITTEN = "Nothing was written."
_BOARDS_STAY = "Your boards and handoffs stay."


def _change(client: Client, options: Options, *, dry_run: bool) -> Changes | None:
    """None if there is nothing to change."""
    if options.remove:
        return remove(client, dry_run=dry_run)
    changes = install(client, dry_run=dry_run)
    if not dry_run:
        start_watching(Store())
    return changes if changes.settings or changes.files else None


def _described(client: Client, changes: Changes | None, options: Options) -> list[str]:
    if changes is None:
        return [f"{client.name} is {'not' if options.remove else 'already'} set up; nothing to change."]
    if options.remove:
        return [
            *(f"Takes its additions out of {paths.short(path)}" for path in changes.settings),
            *(f"Deletes {paths.short(path)}" for path in changes.files),
        ]
    rows = []
    for path, additions in changes.settings.items():
        rows.append(f"Adds to {paths.short(path)}:")
        for added in additions:
            if added.part != Part.CONTAINER:
                rows.append(f"  {'.'.join(added.keys)}: {json.dumps(added.value)}")
    return [*rows, *(f"Writes {paths.short(path)}" for path in changes.files)]


def _one(client: Client, options: Options) -> None:
    changes = _change(client, options, dry_run=options.dry_run)
    console.say(*_described(client, changes, options))
    if changes:
        console.say(_BOARDS_STAY if options.remove else changes.afterwards)
    if options.dry_run:
        console.say(_NOTHING_WRITTEN)


def _previewed(candidates: list[Client], options: Options) -> tuple[list[Client], int]:
    """Shows what would change. Returns the clients that would, and the exit status."""
    changing, status = [], 0
    for client in candidates:
        try:
            changes = _change(client, options, dry_run=True)
        except (Problem, OSError) as error:  # One client's broken settings do not hold up the others.
            console.remark(f"holdover: {client.label} is left out: {explain(error)}")
            status = 1
            continue
        console.say(client.label, *(f"  {row}" for row in _described(client, changes, options)))
        if changes:
            changing.append(client)
    return changing, status


def _every(options: Options) -> int:
    known = [CLIENTS[name] for name in connectable()]
    if options.remove:
        candidates = [client for client in known if is_set_up(client)]
    else:
        candidates = [client for client in known if client.is_installed()]
    if not candidates and options.remove:
        console.say("No client is set up; nothing to change.")
        return 0
    if not candidates:
        raise Problem(f"no client is on PATH; install one, or name it: {', '.join(connectable())}")
    changing, status = _previewed(candidates, options)
    if not changing:
        return status
    verb = "Disconnect" if options.remove else "Connect"
    question = f"{verb} {', '.join(client.label for client in changing)}?"
    if options.dry_run or not console.confirm(question, options.yes):
        console.say(_NOTHING_WRITTEN)
        return status
    for client in changing:
        changes = _change(client, options, dry_run=False)
        advice = changes.afterwards if changes else ""
        console.say(f"{verb}ed {client.label}. {advice}".strip())
    if options.remove:
        console.say(_BOARDS_STAY)
    return status


def setup(options: Options) -> int:
    if not options.agent:
        return _every(options)
    if options.agent == "desktop":
        console.remark("Add this to the desktop client's MCP settings:")
        console.say(installation.desktop_entry(options.project))
    else:
        _one(CLIENTS[options.agent], options)
    return 0
