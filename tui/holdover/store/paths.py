"""Where things live, and names that are safe to use there."""

import os
import zlib
from functools import cache

STATUS_FILE = "Current Status.md"
_RESERVED = ("drafts", "con", "prn", "aux", "nul")


@cache
def _resolved_once(path: str) -> str:
    return os.path.realpath(path)


def home() -> str:
    return _resolved_once(os.path.expanduser("~"))


def store() -> str:
    return os.path.realpath(os.path.expanduser(os.environ.get("HOLDOVER_HOME") or "~/.handoffs"))


def config(*names: str) -> str:
    base = os.environ.get("XDG_CONFIG_HOME") or os.environ.get("APPDATA") or os.path.expanduser("~/.config")
    return os.path.join(base, "holdover", *names)


def is_inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def short(path: str) -> str:
    """With ~ for the home folder, which also reads the same on a second machine."""
    base = home()
    return "~" + path[len(base) :] if is_inside(path, base) and base != os.sep else path


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def file_name(name: str) -> str:
    """Any text as one file name. If it had to change, a checksum keeps it apart from its look-alikes."""
    kept = (
        "".join(c if c.isalnum() or c in "-_. " else "-" for c in name[:60]).replace("..", "-").strip(".- ")
    )
    if kept == name and name.lower() not in _RESERVED and not name.lower().endswith(".md") and name:
        return name
    return f"{kept[:48] or 'x'}-{checksum(name)}"
