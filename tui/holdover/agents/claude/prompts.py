"""Tells a person's words from all else that Claude Code records as a user's line."""

import re
from typing import NamedTuple

INTERRUPTION = "[Request interrupted by user"
COMMAND_OUTPUT = "<local-command-stdout>"
FROM_AN_AGENT = ("<teammate-message", "<agent-message", "Another Claude session sent a message")
NOT_TYPED = (
    *FROM_AN_AGENT, INTERRUPTION, "<local-command-", "<bash-stdout>", "<bash-stderr>",
    "<user-prompt-submit-hook>", "Caveat: The messages below were generated",
    "This session is being continued from a previous",
)  # fmt: skip
FAREWELLS = ("/exit", "/quit")
FOR_THE_CLIENT = (
    *FAREWELLS, "/clear", "/compact", "/model", "/context", "/rename", "/branch", "/resume", "/rewind",
    "/status", "/doctor", "/cost", "/help", "/mcp", "/config", "/login",
)  # fmt: skip
_NOTIFICATION = r'<[a-z-]+-notification>|\{"task_id":'
_INJECTED = r"(?s)<(system-reminder|ide_opened_file|ide_selection|ide_diagnostics)>.*?</\1>"
_PASTE_EDGE = r'(?:\n\n)?<pasted_content id="\w*">\n?|\n?</pasted_content id="\w*">(?:\n\n)?'


class Prompt(NamedTuple):
    words: str = ""  # empty if no person typed it
    housekeeping: bool = False  # for the client and not the model
    pasted: tuple[str, ...] = ()


def _inside(tag: str, text: str) -> str:
    return text.partition(f"<{tag}>")[2].rpartition(f"</{tag}>")[0].strip()


def typed(text: str) -> Prompt:
    if "<system-reminder>" in text or "<ide_" in text:
        text = re.sub(_INJECTED, "", text).strip()
    start = text.lstrip()
    if not start or start.startswith(NOT_TYPED):
        return Prompt()
    if start.startswith(("<", "{")) and re.match(_NOTIFICATION, start):
        return Prompt()
    if text.startswith(("<command-name>", "<command-message>", "<command-args>")):
        name = "/" + _inside("command-name", text).lstrip("/")
        return Prompt(f"{name} {_inside('command-args', text)}".strip(), name in FOR_THE_CLIENT)
    if text.startswith("<bash-input>"):
        return Prompt("!" + _inside("bash-input", text), housekeeping=True)
    if "<pasted_content" in text:
        parts = re.split(_PASTE_EDGE, text)  # Typed and pasted parts take turns.
        return Prompt("".join(parts), pasted=tuple(filter(None, parts[1::2])))
    return Prompt(text)
