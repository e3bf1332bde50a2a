"""Tells whether a process that was seen once is still that process."""

import os
import sys
import zlib
from collections.abc import Iterator

HAS_PROC = sys.platform == "linux"


def _look_up(pid: int) -> tuple[int, str, str] | None:
    """Parent, name and start time. On Linux a hook reads these itself, as psutil is slow to import."""
    if not HAS_PROC:
        import psutil

        try:
            found = psutil.Process(pid)
            dead = found.status() == psutil.STATUS_ZOMBIE
            return None if dead else (found.ppid(), found.name(), str(int(found.create_time())))
        except psutil.Error:
            return None
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            name, _, rest = file.read().decode(errors="replace").partition("(")[2].rpartition(")")
    except OSError:
        return None
    columns = rest.split()
    return None if columns[0] in "ZX" else (int(columns[1]), name, columns[19])


def machine() -> str:
    """This host and account. A synced store also holds other machines' sessions."""
    host = os.environ.get("COMPUTERNAME", "") if sys.platform == "win32" else os.uname().nodename
    return f"{zlib.crc32(os.fsencode(host + os.path.expanduser('~'))):08x}"


def namespace() -> str:
    return os.readlink("/proc/self/ns/pid").strip("pid:[]") if HAS_PROC else "0"


def fingerprint(pid: int) -> str:
    """The start time is part of it, so a reused id is another process."""
    found = _look_up(pid)
    return f"{machine()}/{namespace()}/{pid}/{found[2]}" if found else ""


def alive(seen: str) -> bool | None:
    """None where it cannot be judged: on another machine, or across a sandbox's edge."""
    parts = seen.split("/")
    if len(parts) != 4 or parts[:2] != [machine(), namespace()] or not parts[2].isdigit():
        return None
    found = _look_up(int(parts[2]))
    return found is not None and parts[3] in (found[2], "")


def ancestors() -> Iterator[tuple[int, str]]:
    """Each process above this one with its name, nearest first."""
    pid = os.getppid()
    while pid > 0 and (found := _look_up(pid)):
        yield pid, found[1]
        pid = found[0] if found[0] != pid else 0
