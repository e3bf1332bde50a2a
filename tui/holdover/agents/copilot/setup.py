"""Connects Copilot CLI: the skills, and hooks, one of which answers for the pre-allowed commands."""

import json
import os

from holdover.agents.client import Client
from holdover.agents.files import json_value
from holdover.agents.setup_plan import Installation, Plan, launch_advice

HOOK_SECONDS = 5


def _faults(client: Client) -> tuple[str, ...]:
    paths = (os.path.join(client.folder(), name) for name in ("settings.json", "config.json"))
    switched_off = (path for path in paths if json_value(path, "disableAllHooks"))
    return tuple(f"{path} switches hooks off; switch them on there" for path in switched_off)


def plan(client: Client, installation: Installation) -> Plan:
    shell = "powershell" if installation.windows else "bash"
    asking = (client.permission_event, installation.drafts)

    def hook(*arguments: str) -> dict[str, object]:
        command = installation.hook_command(client, *arguments)
        return {"type": "command", shell: command, "timeoutSec": HOOK_SECONDS}

    hooks = {event: [hook(event)] for event in client.hook_events}
    hooks[client.permission_event] = [hook(*asking) | {"matcher": f"{shell}|edit"}]
    hooks_path = os.path.join(client.folder(), "hooks", "holdover.json")
    skills = installation.skill_files(client, os.path.join(client.folder(), "skills"))
    return Plan(
        files={hooks_path: json.dumps({"version": 1, "hooks": hooks}, indent=2) + "\n", **skills},
        additions={},
        afterwards=launch_advice(client),
        hooks_path=hooks_path,
        faults=_faults(client),
        hook_arguments=(*((event,) for event in client.hook_events), asking),
    )
