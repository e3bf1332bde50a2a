"""What clients share in finding their records and reading their small side files."""

import os
from collections.abc import Iterator
from typing import NamedTuple

JSON_LINES = (".jsonl", ".jsonl.zst")


class RecordFile(NamedTuple):
    """Where one chat is. It is read again whenever `size` or `modified` changes."""

    path: str  # only the client's reader opens it, so for a chat in a database it can be `FILE#SESSION`
    agent: str
    size: int
    modified: float
    project: str = ""  # for a chat that had no folder: the name of the project that it was put in


class Wanted(NamedTuple):
    """Which records a caller is after, so that a client can skip the others."""

    store: str  # holdover's own folder, where imported chats are
    near: str = ""  # chats whose folder begins so, in any case; this is in lower case, and ASCII
    session: str = ""  # chats whose id begins so


def names_in(folder: str) -> list[str]:
    try:
        return os.listdir(folder)
    except OSError:
        return []


def records_in(
    folder: str,
    agent: str,
    name_part: str,
    endings: tuple[str, ...] = JSON_LINES,
    *,
    besides: tuple[str, ...] = (),
) -> Iterator[RecordFile]:
    """The files in `folder` that have `name_part` in their name and are not empty.

    `besides` holds the beginnings of names to pass over.
    """
    for name in names_in(folder):
        if name.endswith(endings) and name_part in name and not name.startswith(besides):
            path = folder + os.sep + name
            try:
                status = os.stat(path)
            except OSError:
                continue  # The client swept it since the folder was listed.
            if status.st_size:
                yield RecordFile(path, agent, status.st_size, status.st_mtime)


def json_objects(path: str, one_a_line: bool = False) -> list[dict[str, object]]:
    """What can be read of one of a client's small side files."""
    if not os.path.isfile(path):
        return []
    import json

    with open(path, encoding="utf-8-sig", errors="replace") as file:
        sources = list(file) if one_a_line else [file.read()]
    values = []
    for source in sources:
        try:
            values.append(json.loads(source))
        except ValueError:
            continue
    return [value for value in values if isinstance(value, dict)]


def value_at(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def json_value(path: str, *keys: str) -> object:
    """The value under nested keys in a client's JSON file; None if it is not there."""
    return value_at(next(iter(json_objects(path)), None), *keys)
