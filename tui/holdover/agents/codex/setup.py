"""Connects Codex: hooks, skills, rules for the pre-allowed commands, and the store as a writable root."""

import json
import os
import re

from holdover.agents.client import Client
from holdover.agents.plan import PRE_ALLOWED, Installation, Plan, text_of


def _rule(command: str) -> str:
    return f'prefix_rule(pattern={json.dumps(["holdover", *command.split()])}, decision="allow")\n'


def _faults(client: Client, config_path: str) -> tuple[str, ...]:
    """Codex runs a hook only once the person has trusted it, and notes that in its settings."""
    config = text_of(config_path)
    for event in client.hook_events:
        snake_case = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", event).lower()
        if f"hooks.json:{snake_case}" not in config:
            return (f"its {event} hook is not trusted yet; start `codex` once and accept it",)
    return ()


def plan(client: Client, installation: Installation) -> Plan:
    folder = client.folder()
    hooks_path = os.path.join(folder, "hooks.json")
    config_path = os.path.join(folder, "config.toml")
    files = {os.path.join(folder, "rules", "holdover.rules"): "".join(map(_rule, PRE_ALLOWED))}
    return Plan(
        files=files | installation.skill_files(client, os.path.join(folder, "skills")),
        additions={
            hooks_path: installation.hook_table(client),
            config_path: {"sandbox_workspace_write": {"writable_roots": [installation.store]}},
        },
        afterwards="Codex asks once, when it next starts, whether to trust the new hooks.",
        hooks_path=hooks_path,
        faults=_faults(client, config_path),
    )
