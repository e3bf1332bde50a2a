"""Checks each link between holdover and the clients."""

import os
import shutil
from collections import Counter
from collections.abc import Iterator
from importlib.util import find_spec
from typing import NamedTuple

from holdover.agents.clients import CLIENTS, CODEX, Client
from holdover.agents.files import records
from holdover.connect import hook, settings_files, setup
from holdover.connect.plans import PLANS
from holdover.core.place import locate
from holdover.problems import Problem, explain
from holdover.store import files, paths
from holdover.store.store import Store
from holdover.text import times
from holdover.text.display import count

_RECENT = 7 * 86400


class Link(NamedTuple):
    name: str
    works: bool | None  # None: not in use
    detail: str


def _store(project: str) -> Iterator[Link]:
    store = Store(2)
    with store.lock():
        store.journal.unfinished()
    yield Link("store", True, paths.short(store.root))
    place = locate(project, store=store)
    document = place.handoff()
    state = f"{place.style(document)} style" + ("" if document.text else ", not written yet")
    yield Link("handoff", True, f"{paths.short(place.handoff_path)} ({state})")
    for board_folder in place.board_folders():
        yield from (Link("board", False, fault) for fault in board_folder.faults())


def _client(client: Client, chats: int) -> Iterator[Link]:
    name, again = client.label, f"run `holdover setup {client.name}`"
    yield Link(
        f"{name} records", bool(chats) or None, f"{count(chats, 'chat')} in {paths.short(client.folder())}"
    )
    if not setup.receipt(client.name):
        yield Link(name, None, f"not connected; {again}" if shutil.which(client.name) else "not installed")
        return
    plan = PLANS[client.name]()
    faults = [
        f"{paths.short(path)} is missing or out of date; {again}"
        for path, text in plan.files.items()
        if files.read(path) != text
    ]
    for path, additions in plan.additions.items():
        settings = settings_files.load(path, files.read(path))
        if (
            settings.get("disableAllHooks")
            or settings.get("enabledPlugins", {}).get("handoff@holdover") is False
        ):
            faults.append(f"{paths.short(path)} switches hooks or the plugin off; switch it on there")
        if missing := list(settings_files.add(path, settings, additions)):
            faults.append(f"{paths.short(path)} lacks {'.'.join(missing[0].keys)}; {again}")
    config = files.read(os.path.join(client.folder(), "config.toml")) if client is CODEX else None
    if config and "hooks.json:session_start" not in config:
        faults.append("its hook is not trusted yet; start `codex` once and accept it")
    if not shutil.which(client.name):
        faults.append(f"`{client.name}` is not on PATH; install it, or {again[:-1]} --remove`")
    if not shutil.which("holdover") and not any(path.endswith("holdover") for path in plan.files):
        faults.append("`holdover` is not on PATH, so the agent cannot run it; install it with uv or pipx")
    yield Link(name, not faults, faults[0] if faults else "connected")


def _hooks() -> Iterator[Link]:
    rows = (files.read(hook.log_path()) or "").splitlines()
    recent = [row for row in rows if times.now() - times.read(row.partition(" ")[0]) < _RECENT]
    advice = f"delete {paths.short(hook.log_path())} once it is mended"
    yield Link(
        "hooks",
        not recent,
        f"{count(len(recent), 'fault')} this week, last: {recent[-1]}; {advice}"
        if recent
        else "no faults logged",
    )


def examine(project: str) -> list[Link]:
    chats = Counter(file.agent for file in records())
    checks = {
        "store": _store(project),
        **{c.label: _client(c, chats[c.name]) for c in CLIENTS.values()},
        "hooks": _hooks(),
    }
    links: list[Link] = []
    for name, check in checks.items():
        try:
            links.extend(check)
        except (Problem, OSError) as error:
            links.append(Link(name, False, explain(error)))
    for name, found, without in (
        ("git", shutil.which("git"), "not installed, so saves are not checked and work is not rescued"),
        ("gh", shutil.which("gh"), "not installed, so pull requests are not checked"),
        ("mcp", find_spec("mcp"), "not installed; reinstall as '.[mcp]' for desktop clients"),
    ):
        links.append(Link(name, True if found else None, "installed" if found else without))
    return links
