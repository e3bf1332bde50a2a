"""Connects Qwen Code: hooks and the drafts folder in its settings, and the skills.

No command gets a rule: `holdover note *` there would also allow `holdover note "$(ANYTHING)"`.
A hook answers Qwen Code's questions instead.
"""

import os

from holdover.agents.client import Client
from holdover.agents.files import json_value
from holdover.agents.setup_plan import Installation, Plan, launch_advice


def _faults(settings_path: str) -> tuple[str, ...]:
    if json_value(settings_path, "disableAllHooks"):
        return (f"{settings_path} switches hooks off; switch them on there",)
    return ()


def plan(client: Client, installation: Installation) -> Plan:
    settings_path = os.path.join(client.folder(), "settings.json")
    settings = installation.hook_table(client)
    hook = installation.hook_entry(client)
    settings["hooks"][client.permission_event] = [{"matcher": "run_shell_command", "hooks": [hook]}]
    drafts = installation.drafts
    if installation.windows:
        drafts = "/" + drafts.replace("\\", "/")
    settings["permissions"] = {"allow": [f"{tool}(/{drafts}/**)" for tool in ("Edit", "Read")]}
    return Plan(
        files=installation.skill_files(client, os.path.join(client.folder(), "skills")),
        additions={settings_path: settings},
        afterwards=launch_advice(client),
        hooks_path=settings_path,
        faults=_faults(settings_path),
    )
