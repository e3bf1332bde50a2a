"""Connects a client and disconnects it. A receipt remembers what was ours."""

import json
import os
from contextlib import suppress
from typing import NamedTuple

import msgspec

from holdover.agents.client import Client
from holdover.connect import installation, settings_files
from holdover.connect.settings_files import Added, Part
from holdover.problems import Problem
from holdover.store import files, paths
from holdover.store.store import Store

_PRIVATE_FILE = 0o600
_PRIVATE_SCRIPT = 0o700


class Merge(msgspec.Struct):
    """What set-up did to one of a client's settings files."""

    original: str | None
    added: list[Added]
    written: str


class Receipt(msgspec.Struct):
    files: list[str] = []
    folders: list[str] = []  # those that set-up had to make
    settings: dict[str, Merge] = {}


class Changes(NamedTuple):
    """What set-up or removal changes, by path."""

    settings: dict[str, list[Added]]
    files: list[str]
    afterwards: str = ""


def _receipt_path(client: Client) -> str:
    return paths.config(f"setup-{client.name}.json")


def receipt(client: Client) -> Receipt | None:
    text = files.read(_receipt_path(client))
    try:
        return msgspec.json.decode(text, type=Receipt) if text else None
    except msgspec.MsgspecError:
        raise Problem(f"{_receipt_path(client)}: it is damaged; delete it and run setup again") from None


def is_set_up(client: Client) -> bool:
    return os.path.exists(_receipt_path(client))


def _without_ours(path: str, merge: Merge | None) -> str | None:
    """A settings file as it would be had set-up never run: to the byte, if nothing else has changed in it."""
    text = files.read(path)
    if not merge or text is None:
        return text
    if text == merge.written:
        return merge.original
    settings = settings_files.load(path, text)
    settings_files.take_out(settings, merge.added)
    # Equal TOML settings may still differ in their comments.
    if not path.endswith(".toml") and settings == settings_files.load(path, merge.original):
        return merge.original
    return settings_files.dump(path, settings)


def _put(path: str, text: str | None) -> None:
    """None deletes the file."""
    if text is None:
        with suppress(FileNotFoundError):
            os.unlink(path)
    elif files.read(path) != text:
        files.write(path, text.encode(), _PRIVATE_SCRIPT if text.startswith("#!") else _PRIVATE_FILE)


def _missing_folders(file_paths: list[str]) -> set[str]:
    missing = set()
    for path in file_paths:
        folder = os.path.dirname(path)
        while not os.path.isdir(folder):
            missing.add(folder)
            folder = os.path.dirname(folder)
    return missing


def _make_store() -> None:
    """A sandbox can be told to allow writing only to a folder that exists."""
    Store().local()


def install(client: Client, dry_run: bool = False) -> Changes:
    plan = installation.plan_for(client)
    earlier = receipt(client) or Receipt()
    merges = {}
    for path, additions in plan.additions.items():
        original = _without_ours(path, earlier.settings.get(path))
        settings = settings_files.load(path, original)
        added = list(settings_files.add(path, settings, additions))
        merges[path] = Merge(original, added, settings_files.dump(path, settings))
    changes = Changes(
        settings={path: merge.added for path, merge in merges.items() if merge.written != files.read(path)},
        files=[path for path, text in plan.files.items() if files.read(path) != text],
        afterwards=plan.afterwards,
    )
    if dry_run:
        return changes

    _make_store()
    folders = sorted({*earlier.folders, *_missing_folders([*plan.files, *merges])})
    # The receipt goes first, so that a set-up that is cut short can still be taken back.
    new_receipt = Receipt(list(plan.files), folders, earlier.settings | merges)
    _put(_receipt_path(client), json.dumps(msgspec.to_builtins(new_receipt)))
    for path in [*earlier.files, *plan.files]:
        _put(path, plan.files.get(path))
    for path, merge in merges.items():
        _put(path, merge.written)
    return changes


def remove(client: Client, dry_run: bool = False) -> Changes | None:
    """None if the client is not set up."""
    earlier = receipt(client)
    if not earlier:
        return None
    restored = {path: _without_ours(path, merge) for path, merge in earlier.settings.items()}
    taken_out = {path: merge.added for path, merge in earlier.settings.items()}
    for path, keys in installation.plan_for(client).traces.items():
        text = files.read(path)
        settings = settings_files.load(path, text)
        trace = [Added(keys, Part.VALUE, None)]
        settings_files.take_out(settings, trace)
        if settings != settings_files.load(path, text):
            restored[path] = settings_files.dump(path, settings)
            taken_out[path] = trace
    if not dry_run:
        for path, text in restored.items():
            _put(path, text)
        for path in [*earlier.files, _receipt_path(client)]:
            _put(path, None)
        for folder in sorted(earlier.folders, reverse=True):
            with suppress(OSError):  # It holds something of somebody else's now.
                os.rmdir(folder)
    return Changes(taken_out, earlier.files)
