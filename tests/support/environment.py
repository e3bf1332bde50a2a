"""The whole environment that a test gets, on each platform."""

import functools
import os
import sys
import sysconfig
import time
from pathlib import Path

from support.needs import GIT, IS_WINDOWS

SCRIPTS = sysconfig.get_path("scripts")
_WINDOWS_CANNOT_DO_WITHOUT = ("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "TEMP", "TMP")
_INHERITED = {name: os.environ[name] for name in _WINDOWS_CANNOT_DO_WITHOUT if name in os.environ}


def _programs():
    if not IS_WINDOWS:
        return [SCRIPTS, "/usr/bin", "/bin", "/usr/local/bin", "/opt/homebrew/bin"]
    system = Path(_INHERITED["SYSTEMROOT"], "System32")
    folders = [SCRIPTS, Path(sys.executable).parent, system, system / "WindowsPowerShell/v1.0"]
    return [*folders, Path(GIT).parent] if GIT else folders


def variables(home):
    common = {
        "HOME": str(home),
        "PATH": os.pathsep.join(map(str, _programs())),
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "TERM": "xterm-256color",
        "GIT_CONFIG_NOSYSTEM": "1",
    }
    return common | _INHERITED | {"USERPROFILE": str(home)} if IS_WINDOWS else common


def apply_time_zone():
    """Has the C library read TZ again."""
    if IS_WINDOWS:
        import ctypes

        ctypes.cdll.ucrtbase._tzset()
    else:
        time.tzset()


def write_files_alike():
    """On Windows a test's own files would be in the local code page, with CRLF. The product's are untouched."""
    read_text, write_text = Path.read_text, Path.write_text

    @functools.wraps(read_text)
    def read_utf8(path, encoding="utf-8", **options):
        return read_text(path, encoding, **options)

    @functools.wraps(write_text)
    def write_utf8(path, text, encoding="utf-8", newline="\n", **options):
        return write_text(path, text, encoding, newline=newline, **options)

    Path.read_text, Path.write_text = read_utf8, write_utf8
