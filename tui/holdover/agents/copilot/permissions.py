"""Judges Copilot CLI's questions. Its own lasting rules hold for one repository, and name whole programs."""

import os
import re
from typing import Any

from holdover.agents import process, unasked
from holdover.agents.hooks import text_in
from holdover.system import spelling

# By tool, the values of `--deny-tool` that may cover a pre-allowed call. One for another program does not.
_SHELL_DENIAL = r"\bshell(?!\((?!holdover)\w)"
_DENIALS = {"bash": _SHELL_DENIAL, "powershell": _SHELL_DENIAL, "edit": r"\bwrite\b"}


def _is_plain(tool: str, given: dict[str, Any], drafts: str) -> bool:
    if tool == "bash":
        return unasked.is_plain_command(given.get("command"))
    if tool == "powershell":
        return bool(re.fullmatch(unasked.PLAIN_IN_POWERSHELL, text_in(given, "command")))
    folder, name = os.path.split(spelling.plain(text_in(given, "file_path")))
    return tool == "edit" and folder == drafts and bool(re.fullmatch(unasked.DRAFT_NAME, name))


def _may_be_denied(tool: str) -> bool:
    """A hook's yes would overrule `--deny-tool`, which only Copilot CLI's command line shows."""
    import psutil

    for pid, _name in process.ancestors():
        try:
            denials = " ".join(psutil.Process(pid).cmdline()).partition("--deny-tool")[2]
        except psutil.Error:
            continue  # It is another user's, so it is not the client.
        if re.search(_DENIALS[tool], denials):
            return True
    return False


def is_pre_allowed(request: dict[str, Any], drafts: str) -> bool:
    tool, given = text_in(request, "toolName"), request.get("toolInput")
    return isinstance(given, dict) and _is_plain(tool, given, drafts) and not _may_be_denied(tool)
