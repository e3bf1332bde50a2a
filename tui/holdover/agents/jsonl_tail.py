"""Reads a JSON-lines record from its end. A hook does so at each prompt, so this imports nothing heavy."""

import os
from collections.abc import Callable, Iterator

from holdover.agents.files import value_at

STEP = 1 << 16
FURTHEST = 8 << 20


def _lines_backwards(path: str) -> Iterator[bytes]:
    with open(path, "rb") as file:
        position = file.seek(0, os.SEEK_END)
        stop = max(position - FURTHEST, 0)
        unfinished = b""
        while position > stop:
            length = min(max(STEP, len(unfinished)), position - stop)
            position = file.seek(position - length)
            unfinished, *lines = (file.read(length) + unfinished).split(b"\n")
            yield from reversed(lines)
        yield unfinished


def number_at(value: object, *keys: str) -> int:
    number = value_at(value, *keys)
    return number if isinstance(number, int) else 0


def latest_size(path: str, size_in: Callable[[object], int | None]) -> int:
    """What `size_in` gives for the last line of which it gives anything; 0 if there is none."""
    import json

    try:
        for line in _lines_backwards(path):
            if b"oken" not in line:  # Each client's count has "token" or "Token" in its key.
                continue
            try:
                size = size_in(json.loads(line))
            except (ValueError, RecursionError):
                continue
            if size is not None:
                return size
    except OSError:
        pass  # There is no record before the first prompt.
    return 0
