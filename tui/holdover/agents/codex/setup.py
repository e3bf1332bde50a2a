"""Connects Codex: hooks, skills, rules for notes and recall, and the store as a writable root."""

import json
import os
import re

from holdover.agents.client import Client
from holdover.agents.setup_plan import Installation, Plan, text_of

# A rule does more than spare the question: Codex runs the command outside its sandbox. The other
# pre-allowed commands can start programs that the model may have written, such as a repository's git
# filters or the script behind a `count:` span. They run inside the sandbox, which needs no question.
OUTSIDE_THE_SANDBOX = ("note", "recall")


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


def _dangers(rules_path: str) -> tuple[str, ...]:
    allowed = re.findall(r'pattern=\["holdover", "(\w+)"', text_of(rules_path))
    if set(allowed) - set(OUTSIDE_THE_SANDBOX):
        return (f"{rules_path} lets a repository's own programs run outside Codex's sandbox",)
    return ()


def plan(client: Client, installation: Installation) -> Plan:
    folder = client.folder()
    hooks_path = os.path.join(folder, "hooks.json")
    config_path = os.path.join(folder, "config.toml")
    rules_path = os.path.join(folder, "rules", "holdover.rules")
    files = {rules_path: "".join(map(_rule, OUTSIDE_THE_SANDBOX))}
    return Plan(
        files=files | installation.skill_files(client, os.path.join(folder, "skills")),
        additions={
            hooks_path: installation.hook_table(client),
            config_path: {"sandbox_workspace_write": {"writable_roots": [installation.store]}},
        },
        afterwards="Codex asks once, when it next starts, whether to trust the new hooks.",
        hooks_path=hooks_path,
        faults=_faults(client, config_path),
        dangers=_dangers(rules_path),
    )
