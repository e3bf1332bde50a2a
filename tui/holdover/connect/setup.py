"""Connects a client and disconnects it. A receipt remembers what was ours."""

import json
import os
from contextlib import suppress
from typing import Any

from holdover.connect import settings_files
from holdover.connect.plans import PLANS
from holdover.connect.settings_files import Added
from holdover.problems import Problem
from holdover.store import files, paths
from holdover.store.store import Store


def _receipt_path(agent: str) -> str:
    return paths.config(f"setup-{agent}.json")


def receipt(agent: str) -> dict[str, Any]:
    try:
        found: dict[str, Any] = json.loads(files.read(_receipt_path(agent)) or "{}")
    except ValueError:
        raise Problem(f"{_receipt_path(agent)}: it is damaged; delete it and run setup again") from None
    return found


def _without_ours(path: str, noted: dict[str, Any] | None) -> str | None:
    """A settings file as it would be had set-up never run: to the byte, if nothing else has changed in it."""
    text = files.read(path)
    if not noted or text is None:
        return text
    settings_files.take_out(
        settings := settings_files.load(path, text), [Added(*row) for row in noted["added"]]
    )
    original: str | None = noted["original"]
    untouched = text == noted["written"] or (
        not path.endswith(".toml") and settings == settings_files.load(path, original)
    )
    return original if untouched else settings_files.dump(path, settings)


def _put(path: str, text: str | None) -> None:
    if text is not None and files.read(path) != text:
        files.write(path, text.encode(), 0o700 if text.startswith("#!") else 0o600)
    elif text is None and os.path.exists(path):
        os.unlink(path)


def _missing_folders(names: list[str]) -> set[str]:
    missing = set()
    for path in names:
        while not os.path.isdir(path := os.path.dirname(path)):
            missing.add(path)
    return missing


def install(agent: str, dry_run: bool = False) -> list[str]:
    plan, old = PLANS[agent](), receipt(agent)
    merged, rows = {}, []
    for path, additions in plan.additions.items():
        original = _without_ours(path, old.get("settings", {}).get(path))
        added = list(settings_files.add(path, settings := settings_files.load(path, original), additions))
        merged[path] = {"original": original, "added": added, "written": settings_files.dump(path, settings)}
        if merged[path]["written"] != files.read(path):
            rows += [f"Adds to {paths.short(path)}:"]
            rows += [
                f"  {'.'.join(keys)}: {json.dumps(value)}"
                for keys, what, value in added
                if what != "container"
            ]
    rows += [f"Writes {paths.short(path)}" for path, text in plan.files.items() if files.read(path) != text]
    if not dry_run:
        Store().local()
        files.make_folder(os.path.join(paths.store(), "drafts"))
        _put(os.path.join(paths.store(), "drafts", ".gitignore"), "*\n")  # A draft is not masked yet.
        folders = sorted({*old.get("folders", ()), *_missing_folders([*plan.files, *merged])})
        # The receipt goes first, so that a set-up that is cut short can still be taken back.
        _put(
            _receipt_path(agent),
            json.dumps({"files": list(plan.files), "folders": folders, "settings": merged}),
        )
        for path, text in (dict.fromkeys(old.get("files", ())) | plan.files).items():
            _put(path, text)
        for path, noted in merged.items():
            _put(path, str(noted["written"]))
    return [*rows, plan.afterwards] if rows else [f"{agent} is already set up; nothing to change."]


def remove(agent: str, dry_run: bool = False) -> list[str]:
    if not (old := receipt(agent)):
        return [f"{agent} is not set up; nothing to change."]
    restored = {path: _without_ours(path, noted) for path, noted in old["settings"].items()}
    for path, keys in PLANS[agent]().traces.items():
        settings_files.take_out(
            settings := settings_files.load(path, text := files.read(path)), [Added(keys, "value", None)]
        )
        if settings != settings_files.load(path, text):
            restored[path] = settings_files.dump(path, settings)
    if not dry_run:
        for path, text in (restored | dict.fromkeys([*old["files"], _receipt_path(agent)])).items():
            _put(path, text)
        for folder in sorted(old["folders"], reverse=True):
            with suppress(OSError):  # It holds something of somebody else's now.
                os.rmdir(folder)
    rows = [f"Takes its additions out of {paths.short(path)}" for path in restored]
    return [
        *rows,
        *(f"Deletes {paths.short(path)}" for path in old["files"]),
        "Your boards and handoffs stay.",
    ]
