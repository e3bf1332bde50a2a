"""Judges Copilot CLI's questions. Its own lasting rules hold for one repository, and name whole programs."""

import os
import re
from typing import Any

from holdover.agents import unasked
from holdover.agents.hooks import text_in


def is_pre_allowed(request: dict[str, Any], drafts: str) -> bool:
    tool, given = request.get("toolName"), request.get("toolInput")
    if not isinstance(given, dict):
        return False
    if tool == "bash":
        return bool(re.fullmatch(unasked.PLAIN_COMMAND, text_in(given, "command")))
    folder, name = os.path.split(text_in(given, "file_path"))
    return tool == "edit" and folder == drafts and bool(re.fullmatch(unasked.DRAFT_NAME, name))
