"""Finds and starts other programs.

Left to itself, Windows looks in the current folder before PATH, so a cloned repository could bring its own
git.exe. It also starts no `.cmd` file by its bare name, which is how npm installs the clients.
"""

import errno
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from holdover.problems import Problem
from holdover.system import IS_WINDOWS, batch_files

_BATCH_ENDINGS = (".bat", ".cmd")
_WINDOWS_ENDINGS = (".com", ".exe", *_BATCH_ENDINGS)
# With this in its environment, cmd too leaves the current folder out of its search.
NOT_FROM_THIS_FOLDER = {"NoDefaultCurrentDirectoryInExePath": "1"} if IS_WINDOWS else {}


def find(name: str, *, windows: bool = IS_WINDOWS) -> str | None:
    """A program's path. On Windows a bare name is looked for only in the absolute folders of PATH."""
    if not windows:
        return shutil.which(name)
    if os.path.dirname(name):
        stems = [os.path.abspath(name)]
    else:
        folders = (folder.strip('"') for folder in os.get_exec_path())
        stems = [os.path.join(folder, name) for folder in folders if os.path.isabs(folder)]
    endings = ("",) if name.lower().endswith(_WINDOWS_ENDINGS) else _WINDOWS_ENDINGS
    return next(filter(os.path.isfile, (stem + ending for stem in stems for ending in endings)), None)


def bare_name(program: str) -> str:
    """`claude` for a path that ends in `claude`, `claude.exe` or `Claude.CMD`."""
    name = os.path.basename(program)
    stem, ending = os.path.splitext(name.lower())
    return stem if ending in _WINDOWS_ENDINGS else name


def _prepared(command: list[str], env: Mapping[str, str] | None) -> dict[str, Any]:
    """The `args` and `env` that have `subprocess` start this command."""
    if not IS_WINDOWS:
        return {"args": command, "env": env}
    name, *arguments = command
    program = find(name)
    if not program:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)
    if not program.lower().endswith(_BATCH_ENDINGS):
        return {"args": [program, *arguments], "env": env}
    if direct := batch_files.behind_npm_shim(program, node=find("node")):
        return {"args": [*direct, *arguments], "env": env}
    return {
        "args": batch_files.in_cmd(batch_files.line([program, *arguments])),
        "env": {**(env or os.environ), **NOT_FROM_THIS_FOLDER},
    }


def start(
    command: list[str], env: Mapping[str, str] | None = None, **options: Any
) -> subprocess.Popen[bytes]:
    """As `subprocess.Popen`."""
    return subprocess.Popen(**_prepared(command, env), **options)


def run(
    command: list[str], env: Mapping[str, str] | None = None, **options: Any
) -> subprocess.CompletedProcess[bytes]:
    """As `subprocess.run`."""
    return subprocess.run(**_prepared(command, env), **options)


def end_with_its_children(child: subprocess.Popen[bytes]) -> None:
    """For a child that was given a session of its own. Windows has none, so there the tree is walked."""
    if sys.platform == "win32":
        import psutil

        with suppress(psutil.Error):
            for descendant in psutil.Process(child.pid).children(recursive=True):
                with suppress(psutil.Error):
                    descendant.kill()
        child.kill()
    else:
        os.killpg(child.pid, signal.SIGKILL)
    child.wait()


def split(line: str, *, windows: bool = IS_WINDOWS) -> list[str]:
    """The words of a command in a variable such as EDITOR. On Windows a backslash is no escape."""
    if os.path.isabs(line) and os.path.isfile(line):
        return [line]  # Its spaces need no quotes.
    words = shlex.shlex(line, posix=True)
    words.whitespace_split, words.commenters = True, ""
    if windows:
        words.escape = ""
        if not line.startswith("'"):  # As it does when written for Git Bash. Otherwise ' is part of a name.
            words.quotes = '"'
    try:
        return list(words)
    except ValueError:
        raise Problem(f"`{line}` has a quote or a backslash that is not closed") from None
