"""Adds to a client's JSON or TOML settings, and takes exactly those additions out again."""

import json
from collections.abc import Iterator, MutableMapping
from enum import StrEnum
from typing import Any, NamedTuple

import tomlkit

from holdover.problems import Problem

Settings = MutableMapping[str, Any]


class Part(StrEnum):
    ITEM = "item"  # one element of a list
    VALUE = "value"  # a key and its value
    CONTAINER = "container"  # a table or list that had to be made


class Added(NamedTuple):
    keys: list[str]
    part: Part
    value: Any


def load(path: str, text: str | None) -> Settings:
    source = (text or "").removeprefix("\ufeff")
    try:
        settings = tomlkit.parse(source) if path.endswith(".toml") else json.loads(source.strip() or "{}")
    except (ValueError, tomlkit.exceptions.TOMLKitError) as error:
        raise Problem(f"{path}: {error}; nothing was changed") from None
    if not isinstance(settings, MutableMapping):
        raise Problem(f"{path}: it does not hold settings; nothing was changed")
    return settings


def dump(path: str, settings: Settings) -> str:
    if path.endswith(".toml"):
        return tomlkit.dumps(settings)
    return json.dumps(settings, indent=2, ensure_ascii=False) + "\n"


def add(
    path: str, settings: Settings, additions: dict[str, Any], above: tuple[str, ...] = ()
) -> Iterator[Added]:
    """What the person has set already stays as it is."""
    for key, value in additions.items():
        keys = [*above, key]
        if not isinstance(value, dict | list):
            if key not in settings:
                settings[key] = value
                yield Added(keys, Part.VALUE, value)
            continue
        if key not in settings:
            settings[key] = type(value)()
            yield Added(keys, Part.CONTAINER, None)
        if isinstance(value, dict) and isinstance(settings[key], MutableMapping):
            yield from add(path, settings[key], value, tuple(keys))
        elif isinstance(value, list) and isinstance(settings[key], list):
            for item in value:
                if item not in settings[key]:
                    settings[key].append(item)
                    yield Added(keys, Part.ITEM, item)
        else:
            raise Problem(f"{path}: `{'.'.join(keys)}` has an unexpected type; nothing was changed")


def take_out(settings: Settings, added: list[Added]) -> None:
    for (*above, key), part, value in reversed(added):
        parent: Any = settings
        for name in above:
            parent = parent.get(name) if isinstance(parent, MutableMapping) else None
        if not isinstance(parent, MutableMapping) or key not in parent:
            continue
        if part == Part.ITEM and isinstance(parent[key], list) and value in parent[key]:
            parent[key].remove(value)
        elif part == Part.VALUE or (part == Part.CONTAINER and not parent[key]):
            del parent[key]
