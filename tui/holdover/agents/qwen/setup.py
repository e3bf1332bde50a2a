"""Connects Qwen Code: hooks and permissions in its settings, and the skills."""

import os

from holdover.agents.client import Client
from holdover.agents.files import json_value
from holdover.agents.plan import Installation, Plan, launch_advice
from holdover.agents.unasked import PRE_ALLOWED


def _faults(settings_path: str) -> tuple[str, ...]:
    if json_value(settings_path, "disableAllHooks"):
        return (f"{settings_path} switches hooks off; switch them on there",)
    return ()


def plan(client: Client, installation: Installation) -> Plan:
    settings_path = os.path.join(client.folder(), "settings.json")
    # Under its other name, `Bash`, the tool would stay switched off in a `-p` run.
    allowed = [f"run_shell_command(holdover {command} *)" for command in PRE_ALLOWED]
    allowed += [f"{tool}(/{installation.drafts}/**)" for tool in ("Edit", "Read")]
    return Plan(
        files=installation.skill_files(client, os.path.join(client.folder(), "skills")),
        additions={settings_path: installation.hook_table(client) | {"permissions": {"allow": allowed}}},
        afterwards=launch_advice(client),
        hooks_path=settings_path,
        faults=_faults(settings_path),
    )
