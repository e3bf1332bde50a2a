"""Where things live, and names that are safe to use there."""

import os
import zlib
from functools import cache

from holdover.system import spelling
from holdover.text.letters import composed

STATUS_FILE = "Current Status.md"
DRAFTS = "drafts"  # the store's folder for what a model writes before `save`
LOCAL = ".holdover"  # the store's folder for this machine's own files
_LONGEST_NAME = 60
_LONGEST_BESIDE_CHECKSUM = 48


@cache
def _resolved_once(path: str) -> str:
    return spelling.real(path)


def home() -> str:
    return _resolved_once(os.path.expanduser("~"))


def store() -> str:
    return os.path.realpath(
        os.path.expanduser(spelling.plain(os.environ.get("HOLDOVER_HOME") or "~/.handoffs"))
    )


def drafts() -> str:
    return os.path.join(store(), DRAFTS)


def config(*names: str) -> str:
    base = os.environ.get("XDG_CONFIG_HOME") or os.environ.get("APPDATA") or os.path.expanduser("~/.config")
    return os.path.join(base, "holdover", *names)


def is_inside(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder.rstrip(os.sep) + os.sep)


def project_name(root: str) -> str:
    return composed(os.path.basename(root)).removesuffix(".git") or "root"


def short(path: str) -> str:
    """With ~ for the home folder, and then with slashes, so that it reads the same on any other machine."""
    base = home()
    if not is_inside(path, base) or base == os.sep:
        return path
    return "~" + path[len(base) :].replace(os.sep, "/")


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def file_name(name: str) -> str:
    """Any text as one file name. If it had to change, a checksum keeps it apart from its look-alikes."""
    letters = (letter if letter.isalnum() or letter in "-_. " else "-" for letter in name[:_LONGEST_NAME])
    kept = "".join(letters).replace("..", "-").strip(".- ")
    if spelling.is_device(kept):
        kept = kept.replace(".", "-")  # The checksum must come before the first dot.
    elif name and kept == name and name.lower() != DRAFTS and not name.lower().endswith(".md"):
        return name
    return f"{kept[:_LONGEST_BESIDE_CHECKSUM] or 'x'}-{checksum(name)}"
