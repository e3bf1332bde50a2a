"""The person's own settings, from the config folder."""

import os
from typing import Any

from holdover.problems import Problem
from holdover.store import files, paths

DEFAULTS: dict[str, Any] = {
    "handoff": "",
    "fold_on_save": False,
    "theme": "",
    "count_seconds": 5,
    "check_seconds": 1800,
    "keys": {},
}


def location() -> str:
    return paths.config("config.toml")


def load(*project_names: str) -> dict[str, Any]:
    """The settings, with those of the `[projects.NAME]` tables for these names on top."""
    if not os.path.exists(location()):
        return DEFAULTS
    import tomllib

    try:
        values = tomllib.loads((files.read(location()) or "").removeprefix("\ufeff"))
        projects = values.pop("projects", {})
        for name in project_names:
            values |= projects.get(name, {})
    except (tomllib.TOMLDecodeError, AttributeError, TypeError, ValueError) as error:
        raise Problem(f"{location()}: {error}") from None
    for key, value in values.items():
        if key not in DEFAULTS:
            raise Problem(f"{location()}: no setting is called `{key}`; there are {', '.join(DEFAULTS)}")
        if type(value) is not type(DEFAULTS[key]):
            raise Problem(f"{location()}: `{key}` must be of type {type(DEFAULTS[key]).__name__}")
    return DEFAULTS | values


def remember(key: str, value: str) -> None:
    import tomlkit

    document = tomlkit.parse((files.read(location()) or "").removeprefix("\ufeff"))
    document[key] = value
    files.write(location(), document.as_string().encode())
