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


def _candidates(near: str) -> Iterator[tuple[str, os.DirEntry[str]]]:
    hint = "".join(c if c.isascii() and c.isalnum() else "-" for c in near)[:200]
    for project in _inside(os.path.join(CLAUDE.folder(), "projects")):
        if project.name.startswith(hint):
            for file in _inside(project.path):
                if not file.name.startswith("agent-"):
                    yield CLAUDE.name, file
    folders = [os.path.join(CODEX.folder(), name) for name in ("sessions", "archived_sessions")]
    while folders:
        for file in _inside(folders.pop()):
            if file.is_dir(follow_symlinks=False):
                folders.append(file.path)
            yield CODEX.name, file
    for project in _inside(os.path.join(GEMINI.folder(), "tmp")):
        for file in _inside(os.path.join(project.path, "chats")):
            yield GEMINI.name, file


def records(near: str = "") -> list[RecordFile]:
    """Every record. With `near`, only those that may belong to that folder, as a quick first look."""
    found = []
    for agent, file in _candidates(near):
        if file.name.endswith((".jsonl", ".jsonl.zst")):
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
