"""Tells a person's words from all else that Claude Code records as a user's line."""

import re

NOT_TYPED = (
    "<local-command-", "<bash-stdout>", "<bash-stderr>", "<task-notification>",
    "[Request interrupted by user", "Caveat: The messages below were generated",
    "This session is being continued from a previous",
)  # fmt: skip
FOR_THE_CLIENT = (
    "/exit", "/quit", "/clear", "/compact", "/model", "/context", "/rename", "/branch", "/resume", "/rewind",
    "/status", "/doctor", "/cost", "/help", "/mcp", "/config", "/login",
)  # fmt: skip
_WRAPPED = r"(?s)<(system-reminder|ide_opened_file|ide_selection|ide_diagnostics)>.*?</\1>"


def _tag(name: str, text: str) -> str:
    return text.partition(f"<{name}>")[2].rpartition(f"</{name}>")[0].strip()


def typed(text: str) -> tuple[str, bool]:
    """The words as they were typed, and whether they were for the client and not the model."""
    if "<" in text:
        if "<system-reminder>" in text or "<ide_" in text:
            text = re.sub(_WRAPPED, "", text).strip()
        if text.startswith(("<command-name>", "<command-message>", "<command-args>")):
            name = "/" + _tag("command-name", text).lstrip("/")
            return f"{name} {_tag('command-args', text)}".strip(), name in FOR_THE_CLIENT
        if text.startswith("<bash-input>"):
            return "!" + _tag("bash-input", text), True
        if "<pasted_content" in text:
            text = re.sub(
                r'(?:\n\n)?<pasted_content id="\w*">\n?|\n?</pasted_content id="\w*">(?:\n\n)?', "", text
            )
    return ("" if text.startswith(NOT_TYPED) or text.isspace() else text), False
