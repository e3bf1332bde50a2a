"""Writes a command for the shell that will read it, and runs it there."""

import re
import shlex
import sys
from enum import Enum, auto

from holdover.problems import Problem

# A word of these means the same in every shell, unquoted.
_NEEDS_NO_QUOTES = r"\w[\w./:~-]*"
_LONGEST_PATH = 32_768


class Shell(Enum):
    NONE = auto()  # the program is started with its arguments as they are
    POSIX = auto()
    POWERSHELL = auto()
    CMD = auto()


def _quoted(word: str, shell: Shell) -> str:
    if re.fullmatch(_NEEDS_NO_QUOTES, word):
        return word
    if shell is Shell.CMD:
        return f'"{word}"'
    # PowerShell takes curly quotes for straight ones, so they too are doubled.
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def _short_name(folder: str) -> str:
    """Windows keeps a name with no spaces for most folders. Otherwise the same."""
    if sys.platform != "win32":
        return folder
    import ctypes

    short = ctypes.create_unicode_buffer(_LONGEST_PATH)
    ctypes.windll.kernel32.GetShortPathNameW(folder, short, _LONGEST_PATH)
    return short.value or folder


def _for_any_shell(program: str) -> str:
    """The program's path in a form that needs no quotes, if it has one."""
    folder, separator, name = program.rpartition("\\")
    for path in (program, _short_name(folder) + separator + name):
        with_slashes = path.replace("\\", "/")
        if re.fullmatch(_NEEDS_NO_QUOTES, with_slashes):
            return with_slashes
    return program


def line(command: list[str], shell: Shell) -> str:
    """On Windows a client's shell depends on what is installed, so the line suits them all where it can."""
    if shell in (Shell.POSIX, Shell.NONE):
        return shlex.join(command)
    program, *arguments = command
    words = [_quoted(word, shell) for word in (_for_any_shell(program), *arguments)]
    if words[0].startswith("'"):
        words.insert(0, "&")  # Without it, PowerShell would only print the quoted path.
    return " ".join(words)


def starting(command: list[str], shell: Shell) -> list[str] | str:
    """What `subprocess` needs to run the command's line in that shell, as a client does."""
    from holdover.system import batch_files, programs

    text = line(command, shell)
    if shell is Shell.POSIX:
        return ["/bin/sh", "-c", text]
    if shell is Shell.CMD:
        return batch_files.in_cmd(text)
    if shell is Shell.POWERSHELL:
        powershell = programs.find("pwsh") or programs.find("powershell")
        if not powershell:
            raise Problem("PowerShell is not on PATH")
        return [powershell, "-NoProfile", "-NonInteractive", "-Command", text]
    return command
