"""The person's own settings, from the config folder."""

import os
from typing import Any

from holdover.problems import Problem
from holdover.store import files, paths
from holdover.system import spelling
from holdover.text.letters import composed


class Settings:
    """A field is a key of config.toml, with its default. docs/settings.md says what each means."""

    handoff: str = ""
    fold_on_save: bool = False
    brief_characters: int = 2000
    recall_on_prompt: bool = True
    theme: str = ""
    count_seconds: int = 5
    check_seconds: int = 1800
    keys: dict[str, str] = {}


def location() -> str:
    return paths.config("config.toml")


def _text() -> str:
    return (files.read(location()) or "").removeprefix("\ufeff")


def _check(key: str, value: Any) -> None:
    known = Settings.__annotations__
    if key not in known:
        raise Problem(f"{location()}: no setting is called `{key}`; there are {', '.join(known)}")
    expected = type(getattr(Settings, key))
    if type(value) is not expected:
        raise Problem(f"{location()}: `{key}` must be of type {expected.__name__}")


def _table_name(name: str) -> str:
    return composed(spelling.plain(name, windows=False))


def load(*project_names: str) -> Settings:
    """The settings, with those of the `[projects.NAME]` tables for these names on top."""
    if not os.path.exists(location()):
        return Settings()
    import tomllib

    try:
        values = tomllib.loads(_text())
        projects = {_table_name(name): table for name, table in values.pop("projects", {}).items()}
        for name in project_names:
            values |= projects.get(_table_name(name), {})
    except (tomllib.TOMLDecodeError, AttributeError, TypeError, ValueError) as error:
        raise Problem(f"{location()}: {error}") from None
    settings = Settings()
    for key, value in values.items():
        _check(key, value)
        setattr(settings, key, value)
    return settings


def remember(key: str, value: str) -> None:
    import tomlkit

    document = tomlkit.parse(_text())
    document[key] = value
    files.write(location(), document.as_string().encode())
