"""Turns a fence in a gate into checks. A shell reports only its last command, so each is run alone."""

import re
import shlex
from itertools import pairwise
from typing import NamedTuple

from holdover.text.blocks.parts import Part

_SHELLS = ("", "sh", "bash", "zsh", "shell", "console", "shell-session")
_PROMPT = "$ "
_GOES_ON = ("\\", "&&", "||", "|")
_PREPARES = (
    r"(?:cd|pushd|popd|export|unset|source|\.|set|umask|alias|eval)\s|\w+=(?:\S*|\".*\"|'.*'|\$\(.*\))$"
)
_OPENS_A_CONSTRUCT = r"(?:if|for|while|until|case|function)\s|.*(?:<<|[({]$)"
_ALWAYS_SUCCEED = "true : echo printf cat head tail tee less more sort uniq wc cut tr sed"


class Script(NamedTuple):
    checks: list[str]
    doubt: str = ""  # what a person must confirm, because running the checks cannot show it


def _commands(rows: list[str]) -> list[str]:
    commands: list[str] = []
    for row in rows:
        if commands and commands[-1].endswith(_GOES_ON):
            commands[-1] += "\n" + row.rstrip()
        elif row.strip() and not row.lstrip().startswith("#"):
            commands.append(row.strip())
    return commands


def _stands_alone(command: str) -> bool:
    try:
        shlex.split(command, comments=True)
    except ValueError:  # A quote goes on to the next line.
        return False
    return not re.match(_OPENS_A_CONSTRUCT, command)


def hides_failure(command: str) -> bool:
    """Whether its status is that of a last step which cannot fail, as in `pytest | tail` or `pytest &`."""
    lexer = shlex.shlex(command.rpartition("\n")[2], posix=True, punctuation_chars=True)
    try:
        words = list(lexer)
    except ValueError:
        return False
    if words[-1:] == ["&"]:
        return True
    steps = [(sign, step) for sign, step in pairwise(words) if sign in ("|", "|&", "||", ";", "&&")]
    if not steps or "pipefail" in command:
        return False
    sign, last = steps[-1]
    cannot_fail = _ALWAYS_SUCCEED.split()
    return sign != "&&" and last in cannot_fail and words[0] not in ("test", "[", *cannot_fail)


def read(fence: Part) -> Script:
    if fence.is_left_open:
        return Script([], "This holds, although its fence is never closed and so it was not run")
    if fence.language not in _SHELLS:
        return Script([], "This holds")
    commands = _commands(list(fence.lines.values()))
    if not all(map(_stands_alone, commands)):
        return Script([fence.text], "Every step of this script worked, and not only its last")
    doubt = ""
    prompted = [command.removeprefix(_PROMPT) for command in commands if command.startswith(_PROMPT)]
    if prompted:
        doubt = "The output is as shown" if len(prompted) < len(commands) else ""
        commands = prompted
    checks = []
    preparation: list[str] = []  # `cd` and its like, which the commands below rely on
    for command in commands:
        checks.append("\n".join([*preparation, command]))
        if re.match(_PREPARES, command):
            preparation.append(command)
    return Script(checks, doubt)
