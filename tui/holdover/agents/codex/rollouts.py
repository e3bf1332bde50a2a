"""Finds the rollouts that belong with one: the parent of a fork, and a chat's subagents."""

import os
import time
from collections.abc import Iterator

from holdover.agents import jsonl
from holdover.agents.codex.shapes import Line, Meta
from holdover.text import times

_FOLDERS = ("sessions", "archived_sessions")
_LINE, _META = jsonl.Decoder(Line), jsonl.Decoder(Meta)


def _neighbours(path: str) -> Iterator[str]:
    """Every rollout of the same Codex home or, for a copied file, of its folder."""
    parts = os.path.dirname(path).split(os.sep)
    depths = [depth for depth, part in enumerate(parts) if part in _FOLDERS]
    if not depths:
        folder = os.path.dirname(path)
        yield from (os.path.join(folder, name) for name in os.listdir(folder))
        return
    for top in _FOLDERS:
        for folder, _, names in os.walk(os.sep.join([*parts[: depths[-1]], top])):
            yield from (os.path.join(folder, name) for name in names)


def of_thread(thread: str, near: str) -> str | None:
    endings = (f"-{thread}.jsonl", f"-{thread}.jsonl.zst")
    return next((path for path in _neighbours(near) if path.endswith(endings)), None)


def subagents(path: str, thread: str, last_active: str) -> Iterator[str]:
    """A rollout's name begins with its local start time, so only those of the chat's days are opened."""
    earliest = os.path.basename(path)[: len("rollout-2000-01-01")]
    latest = time.strftime("rollout-%Y-%m-%d", time.gmtime(times.read(last_active) + 2 * times.DAY))
    for other in sorted(_neighbours(path)):
        name = os.path.basename(other)
        if name.startswith("rollout-") and earliest <= name <= latest and _is_subagent(other, thread):
            yield other


def _is_subagent(path: str, thread: str) -> bool:
    try:
        first = _LINE.part(next(jsonl.lines(path), b""))
    except OSError:
        return False
    meta = _META.part(first.payload) if first else None
    # The reviewer only judges what the chat asks to do; its commands are not the chat's work.
    return meta is not None and meta.subagent_of() == thread and meta.thread_source != "guardian_review"
