"""Puts together the plugin of a client that runs JavaScript in place of hook commands."""

import json
from pathlib import Path

from holdover.agents.client import Client
from holdover.agents.setup_plan import Installation

_AGENTS = Path(__file__).parent


def plugin_source(client: Client, installation: Installation, **constants: str) -> str:
    """`hook_call.js`, then the client's `plugin.js`, with each HOLDOVER_NAME replaced by its value."""
    parts = (_AGENTS / "hook_call.js", _AGENTS / client.name / "plugin.js")
    source = "\n".join(part.read_text("utf-8") for part in parts)
    values = {"hook": installation.hook_words(client), **constants}
    for name, value in values.items():
        source = source.replace(f"HOLDOVER_{name.upper()}", json.dumps(value))
    return source
