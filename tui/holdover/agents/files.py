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


def _names(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def _folders(near: str) -> Iterator[tuple[str, str]]:
    hint = "".join(c if c.isascii() and c.isalnum() else "-" for c in near)[:200]
    claude, gemini = os.path.join(CLAUDE.folder(), "projects"), os.path.join(GEMINI.folder(), "tmp")
    yield from ((CLAUDE.name, claude + os.sep + name) for name in _names(claude) if name.startswith(hint))
    for name in ("sessions", "archived_sessions"):
        yield from ((CODEX.name, folder) for folder, _, _ in os.walk(os.path.join(CODEX.folder(), name)))
    yield from ((GEMINI.name, os.path.join(gemini, name, "chats")) for name in _names(gemini))


def records(near: str = "", named: str = "") -> list[RecordFile]:
    """Every record, or those that may be `near` a folder, or those with `named` in their name."""
    found = []
    for agent, folder in _folders(near):
        for name in _names(folder):
            if name[:6] != "agent-" and name.endswith((".jsonl", ".jsonl.zst")) and named in name:
                try:
                    status = os.stat(path := folder + os.sep + name)
                except OSError:
                    continue  # Swept since the listing.
                if status.st_size:
                    found.append(RecordFile(path, agent, status.st_size, status.st_mtime))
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
