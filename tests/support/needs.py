"""What a test may need that not every machine has. It says so with `needs`, or through a fixture."""

import ctypes
import shutil
import subprocess
import sys

import pytest

from holdover.agents.clients import CLIENTS
from holdover.system.shells import Shell

IS_WINDOWS = sys.platform == "win32"
IS_WINE = IS_WINDOWS and hasattr(ctypes.WinDLL("ntdll"), "wine_get_version")


def _powershell():
    """Wine's own PowerShell is a stub that does nothing."""
    program = shutil.which("pwsh") or shutil.which("powershell")
    answer = (
        program and subprocess.run([program, "-NoProfile", "-Command", "6*7"], capture_output=True).stdout
    )
    return program if answer and answer.strip() == b"42" else None


# Looked up before the environment is cleared.
GIT = shutil.which("git")
POWERSHELL = _powershell()

git = pytest.mark.skipif(not GIT, reason="needs git")
powershell = pytest.mark.skipif(not POWERSHELL, reason="needs PowerShell")
posix = pytest.mark.skipif(IS_WINDOWS, reason="needs POSIX: sh, fork, links, pipes or file modes")
windows = pytest.mark.skipif(not IS_WINDOWS, reason="needs Windows")
birth_times = pytest.mark.skipif(IS_WINE, reason="Wine gives a folder's last change as its birth")
zone_names = pytest.mark.skipif(IS_WINE, reason="Wine cuts the zone that TZ names to two letters")


def hook_shell_of(*agents):
    """For a test in which `doctor` runs these clients' hooks."""
    if (
        IS_WINDOWS
        and not POWERSHELL
        and any(CLIENTS[agent].windows_hook_shell is Shell.POWERSHELL for agent in agents)
    ):
        pytest.skip("needs PowerShell")
