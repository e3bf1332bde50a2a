"""Tells whether a process that was seen once is still that process."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from holdover.agents.machine import is_own, own_id

HAS_PROC = sys.platform == "linux"

# Columns of /proc/PID/stat, counted from the one after the name.
_STATE, _PARENT, _START_TIME = 0, 1, 19
_ZOMBIE_OR_DEAD = ("Z", "X")
_CLOCK_SLACK = 5  # seconds by which a clock may have been set since


class _Process(NamedTuple):
    parent: int
    name: str
    started: str


def _from_psutil(pid: int) -> _Process | None:
    import psutil

    try:
        process = psutil.Process(pid)
        if process.status() == psutil.STATUS_ZOMBIE:
            return None
        return _Process(process.ppid(), process.name(), str(int(process.create_time())))
    except (psutil.NoSuchProcess, OverflowError):
        return None
    except psutil.Error as error:
        raise PermissionError(str(error)) from None


def _from_proc(pid: int) -> _Process | None:
    """A hook reads /proc itself, as psutil is slow to import."""
    try:
        with open(f"/proc/{pid}/stat", "rb") as file:
            name, _, rest = file.read().decode(errors="replace").partition("(")[2].rpartition(")")
    except (FileNotFoundError, ProcessLookupError):
        # With hidepid, /proc leaves out processes that exist. Signal 0 only asks whether one does.
        try:
            os.kill(pid, 0)
        except (ProcessLookupError, OverflowError):
            return None
        raise PermissionError(f"process {pid} is hidden") from None
    columns = rest.split()
    if columns[_STATE] in _ZOMBIE_OR_DEAD:
        return None
    return _Process(int(columns[_PARENT]), name, columns[_START_TIME])


def _inspect(pid: int) -> _Process | None:
    """None if the process is gone. Raises OSError if we may not look at it."""
    if HAS_PROC:
        return _from_proc(pid)
    return _from_psutil(pid)


def _visible(pid: int) -> _Process | None:
    try:
        return _inspect(pid)
    except OSError:
        return None


def name_of(pid: int) -> str:
    """Empty if the process is gone or hidden."""
    process = _visible(pid)
    return process.name if process else ""


def began_after(pid: int, moment: float) -> bool:
    """Where there is no /proc: whether this process is too young to be the one that had its id then."""
    process = _visible(pid)
    return process is not None and int(process.started) > moment + _CLOCK_SLACK


def any_named(names: tuple[str, ...]) -> bool:
    import psutil

    for process in psutil.process_iter():
        with suppress(psutil.Error):  # It has just ended, or is another user's.
            if process.name() in names:
                return True
    return False


def machine() -> str:
    """The first part of a fingerprint."""
    return own_id()


def namespace() -> str:
    return os.readlink("/proc/self/ns/pid").strip("pid:[]") if HAS_PROC else "0"


def fingerprint(pid: int) -> str:
    """The start time is part of it, so a reused id is another process."""
    process = _visible(pid)
    return f"{machine()}/{namespace()}/{pid}/{process.started}" if process else ""


def alive(seen: str) -> bool | None:
    """None where it cannot be judged: on another machine, across a sandbox's edge, or hidden from us."""
    try:
        seen_on, seen_in, pid, started = seen.split("/")
        if not is_own(seen_on) or seen_in != namespace() or not pid.isdecimal():
            return None
        process = _inspect(int(pid))
    except (ValueError, OSError):
        return None
    return process is not None and started in (process.started, "")


def ancestors() -> Iterator[tuple[int, str]]:
    """Each process above this one with its name, nearest first."""
    # Windows reuses the id of a parent that has ended, so the chain can lead back to its own start.
    visited = {os.getpid()}
    pid = os.getppid()
    while pid > 0 and pid not in visited:
        process = _visible(pid)
        if not process:
            return
        visited.add(pid)
        yield pid, process.name
        pid = process.parent
