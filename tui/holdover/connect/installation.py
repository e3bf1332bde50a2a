"""Describes this copy of holdover to a client's set-up."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from holdover.agents.client import Client
from holdover.agents.setup_plan import Installation, Plan
from holdover.store import paths
from holdover.system import programs

SKILLS = Path(__file__).parent / "skills"


def program() -> list[str]:
    beside = os.path.dirname(sys.executable)
    for folder in (beside, os.path.join(beside, "Scripts")):  # Outside a venv, Windows has it in the second.
        if script := programs.find(os.path.join(folder, "holdover")):
            return [script]
    return [sys.executable, "-P", "-m", "holdover"]


def this_copy() -> Installation:
    return Installation(
        program=program(),
        store=paths.store(),
        drafts=paths.drafts(),
        config=paths.config(),
        skills={path.stem: path.read_text("utf-8") for path in sorted(SKILLS.glob("*.md"))},
    )


def plan_for(client: Client) -> Plan:
    return client.plan(this_copy())


def desktop_entry(project: str) -> str:
    """What a desktop client's MCP settings need."""
    command, *arguments = [*program(), "mcp"]
    if project:
        arguments += ["-p", project]
    entry: dict[str, Any] = {"command": command, "args": arguments}
    if "HOLDOVER_HOME" in os.environ:
        entry["env"] = {"HOLDOVER_HOME": paths.store()}
    return json.dumps({"mcpServers": {"holdover": entry}}, indent=2, ensure_ascii=False)
