"""Finds each client's records without opening them."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from holdover.agents.clients import CLAUDE, CODEX, GEMINI

DEFAULT_DAYS_KEPT = 30


class RecordFile(NamedTuple):
    path: str
    agent: str
    size: int
    modified: float


def _inside(folder: str) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except OSError:
        return []


def _folders(near: str) -> Iterator[tuple[str, list[os.DirEntry[str]]]]:
    hint = "".join(c if c.isascii() and c.isalnum() else "-" for c in near)[:200]
    for project in _inside(os.path.join(CLAUDE.folder(), "projects")):
        if project.name.startswith(hint):
            yield CLAUDE.name, _inside(project.path)
    folders = [os.path.join(CODEX.folder(), name) for name in ("sessions", "archived_sessions")]
    while folders:
        yield CODEX.name, (entries := _inside(folders.pop()))
        folders += [entry.path for entry in entries if entry.is_dir(follow_symlinks=False)]
    for project in _inside(os.path.join(GEMINI.folder(), "tmp")):
        yield GEMINI.name, _inside(os.path.join(project.path, "chats"))


def records(near: str = "", named: str = "") -> list[RecordFile]:
    """Every record. `near` keeps those that may belong to a folder, and `named` those with a text in their
    name.
    """
    found = []
    for agent, entries in _folders(near):
        for file in entries:
            name = file.name
            if name[:6] != "agent-" and name.endswith((".jsonl", ".jsonl.zst")) and named in name:
                try:
                    status = file.stat()
                except OSError:
                    continue  # Swept since the listing.
                if status.st_size:
                    found.append(RecordFile(file.path, agent, status.st_size, status.st_mtime))
    return found


def json_objects(path: str, one_a_line: bool = False) -> list[dict[str, object]]:
    """What can be read of one of a client's small side files."""
    if not os.path.isfile(path):
        return []
    import json

    with open(path, encoding="utf-8-sig", errors="replace") as file:
        sources = list(file) if one_a_line else [file.read()]
    found = []
    for source in sources:
        try:
            found.append(json.loads(source))
        except ValueError:
            continue
    return [value for value in found if isinstance(value, dict)]


def days_kept() -> dict[str, int]:
    """How long each client that sweeps its records keeps them."""
    settings = json_objects(os.path.join(CLAUDE.folder(), "settings.json"))
    days = settings[0].get("cleanupPeriodDays") if settings else None
    return {CLAUDE.name: days if isinstance(days, int) else DEFAULT_DAYS_KEPT, GEMINI.name: DEFAULT_DAYS_KEPT}


def codex_titles() -> dict[str, str]:
    rows = json_objects(os.path.join(CODEX.folder(), "session_index.jsonl"), one_a_line=True)
    return {str(row.get("id")): str(row["thread_name"]) for row in rows if row.get("thread_name")}
