"""What a test may need that not every machine has. It says so with `needs`, or through a fixture."""

import os
import shutil
import sys

import pytest

IS_WINDOWS = sys.platform == "win32"
# Looked up before the environment is cleared.
GIT = shutil.which("git")
POWERSHELL = os.environ.get("HOLDOVER_TEST_POWERSHELL") or shutil.which("pwsh") or shutil.which("powershell")

git = pytest.mark.skipif(not GIT, reason="needs git")
powershell = pytest.mark.skipif(not POWERSHELL, reason="needs PowerShell")
posix = pytest.mark.skipif(IS_WINDOWS, reason="needs POSIX: sh, fork, links, pipes or file modes")
windows = pytest.mark.skipif(not IS_WINDOWS, reason="needs Windows")
