"""Tells this machine from the others whose sessions a synced store holds.

A laptop's host name changes with the network, so the id is random and stored. It lies in the state folder,
because people sync both the store and the config folder between machines.
"""

import os
import sys
import zlib
from contextlib import suppress
from functools import cache

_ID_BYTES = 4


def _id_file() -> str:
    base = os.environ.get("XDG_STATE_HOME") or os.environ.get("LOCALAPPDATA")
    return os.path.join(base or os.path.expanduser("~/.local/state"), "holdover", "machine")


def _id_from_host_name() -> str:
    host = os.environ.get("COMPUTERNAME", "") if sys.platform == "win32" else os.uname().nodename
    return f"{zlib.crc32(os.fsencode(host + os.path.expanduser('~'))):08x}"


def _create(path: str) -> None:
    """The file appears whole, and of two processes that race to make it, the first wins."""
    os.makedirs(os.path.dirname(path), exist_ok=True)
    staged = f"{path}.{os.getpid()}"
    try:
        with open(staged, "w", encoding="ascii") as file:
            file.write(f"{os.urandom(_ID_BYTES).hex()} {_id_from_host_name()}\n")
        os.link(staged, path)
    finally:
        os.unlink(staged)


@cache
def _ids(path: str) -> list[str]:
    """The id in use, then the host name's id, which boards got before this file existed."""
    with suppress(OSError):  # A sandbox may let us read the file, but not make it.
        if not os.path.exists(path):
            _create(path)
    with suppress(OSError, ValueError), open(path, encoding="ascii") as file:
        if stored := file.read().split():
            return stored
    return [_id_from_host_name()]


def own_id() -> str:
    return _ids(_id_file())[0]


def is_own(stamp: str) -> bool:
    """Whether a machine's id, or a process's fingerprint that begins with one, is from here."""
    return stamp.partition("/")[0] in _ids(_id_file())
