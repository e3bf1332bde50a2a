"""Works with files that others have open. Windows lets nobody rename over one, or delete it."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from holdover.system import IS_WINDOWS

T = TypeVar("T")

_PAUSE = 0.005  # seconds
_A_GLANCE = 0.2  # seconds; what another holdover or an indexer needs to read a file
_A_SCAN = 2.0  # seconds; what a virus scanner or a sync tool may hold one for


def patiently(action: Callable[[], T], seconds: float = _A_SCAN) -> T:
    """On Windows, tries again while the file is refused."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return action()
        except PermissionError:
            if not IS_WINDOWS or time.monotonic() > deadline:
                raise
        time.sleep(_PAUSE)


def _overwrite(staged: str, path: str) -> None:
    with open(staged, "rb") as source, open(path, "r+b", buffering=0) as file:
        file.write(source.read())
        file.truncate()
        os.fsync(file.fileno())


def replace(staged: str, path: str) -> None:
    """As `os.replace`. A file that a reader will not let go of is written in place, in one call."""

    def replace_or_overwrite() -> None:
        try:
            patiently(lambda: os.replace(staged, path), _A_GLANCE)
        except PermissionError:
            if not IS_WINDOWS or not os.path.exists(path):
                raise
            _overwrite(staged, path)
            with suppress(OSError):  # A stray staged file is harmless, and the next write replaces it.
                os.unlink(staged)

    patiently(replace_or_overwrite)
