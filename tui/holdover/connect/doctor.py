"""Checks each link between holdover and the clients."""

import os
from collections import Counter
from collections.abc import Iterator
from importlib.util import find_spec
from typing import NamedTuple

from holdover.agents.client import Client
from holdover.agents.clients import CLIENTS
from holdover.agents.setup_plan import Plan
from holdover.connect import hook, hook_probe, installation, settings_files, setup
from holdover.core.chats import record_files
from holdover.core.place import locate
from holdover.problems import Problem, explain
from holdover.store import files, paths
from holdover.store.store import Store
from holdover.system import programs
from holdover.text import times
from holdover.text.display import count

_WEEK = 7 * times.DAY
_PATIENCE = 2  # seconds to wait for the store's lock


class Link(NamedTuple):
    name: str
    works: bool | None  # None: not in use
    detail: str


def _store(project: str) -> Iterator[Link]:
    store = Store(_PATIENCE)
    with store.lock():
        store.journal.unfinished()
    yield Link("store", works=True, detail=paths.short(store.root))
    place = locate(project, store=store)
    document = place.handoff()
    state = f"{place.style(document)} style"
    if not document.text:
        state += ", not written yet"
    yield Link("handoff", works=True, detail=f"{paths.short(place.handoff_path)} ({state})")
    for board_folder in place.board_folders():
        yield from (Link("board", works=False, detail=fault) for fault in board_folder.faults())


def _out_of_date(client: Client, plan: Plan) -> Iterator[str]:
    """What running set-up again would mend, the most telling first."""
    hooks = files.read(plan.hooks_path)
    missing = [kind for event, kind in client.hook_events.items() if hooks and f'"{event}"' not in hooks]
    if missing:
        yield f"its set-up lacks the {' and the '.join(missing)} hook"
    for path, text in plan.files.items():
        if files.read(path) != text:
            yield f"{paths.short(path)} is missing or out of date"
    for path, additions in plan.additions.items():
        for added in settings_files.add(path, settings_files.load(path, files.read(path)), additions):
            yield f"{paths.short(path)} lacks {'.'.join(added.keys)}"


def _faults(client: Client, plan: Plan) -> Iterator[str]:
    """What keeps a client that was set up from working, each with its cure."""
    for fault in _out_of_date(client, plan):
        yield f"{fault}; run `holdover setup {client.name}`"
    this_copy = installation.this_copy()
    for arguments in plan.hook_arguments:
        command = this_copy.hook_words(client, *arguments)
        if fault := hook_probe.fault(command, this_copy.hook_shell(client)):
            yield f"{fault}; mend that, or reinstall holdover and run `holdover setup {client.name}`"
    yield from plan.faults
    if not programs.find(client.command):
        yield f"`{client.command}` is not on PATH; install it, or run `holdover setup {client.name} --remove`"
    brings_its_own = any(os.path.basename(path) == "holdover" for path in plan.files)
    if not programs.find("holdover") and not brings_its_own:
        yield "`holdover` is not on PATH, so the agent cannot run it; install it with uv or pipx"


def _client(client: Client, chats: int) -> Iterator[Link]:
    if not client.command:
        yield Link(client.label, bool(chats) or None, count(chats, "chat"))
        return
    where = paths.short(client.records_folder())
    yield Link(f"{client.label} records", bool(chats) or None, f"{count(chats, 'chat')} in {where}")
    plan, cure = installation.plan_for(client), f"run `holdover setup {client.name}`"
    for danger in plan.dangers:
        yield Link(f"{client.label} permissions", works=False, detail=f"{danger}; {cure}")
    if setup.receipt(client):
        fault = next(_faults(client, plan), "")
        yield Link(client.label, not fault, fault or "connected")
    elif client.is_installed():
        yield Link(client.label, works=None, detail=f"not connected; {cure}")
    else:
        yield Link(client.label, works=None, detail="not installed")


def _hooks() -> Iterator[Link]:
    rows = (files.read(hook.log_path()) or "").splitlines()
    recent = [row for row in rows if times.now() - times.read(row.partition(" ")[0]) < _WEEK]
    if recent:
        cure = f"delete {paths.short(hook.log_path())} once it is mended"
        yield Link(
            "hooks",
            works=False,
            detail=f"{count(len(recent), 'fault')} this week, last: {recent[-1]}; {cure}",
        )
    else:
        yield Link("hooks", works=True, detail="no faults logged")


def _optional(name: str, installed: object, without_it: str) -> Link:
    if installed:
        return Link(name, works=True, detail="installed")
    return Link(name, works=None, detail=without_it)


def examine(project: str) -> list[Link]:
    chats = Counter(file.agent for file in record_files())
    checks = {
        "store": _store(project),
        **{client.label: _client(client, chats[client.name]) for client in CLIENTS.values()},
        "hooks": _hooks(),
    }
    links: list[Link] = []
    for name, check in checks.items():
        try:
            links.extend(check)
        except (Problem, OSError) as error:
            links.append(Link(name, works=False, detail=explain(error)))
    return [
        *links,
        _optional(
            "git", programs.find("git"), "not installed, so saves are not checked and work is not rescued"
        ),
        _optional("gh", programs.find("gh"), "not installed, so pull requests are not checked"),
        _optional("mcp", find_spec("mcp"), "not installed; reinstall as '.[mcp]' for desktop clients"),
    ]
