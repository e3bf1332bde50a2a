"""Connects Pi: an extension that calls the hook, and the skills. Pi asks no permissions, so none is given."""

import os

from holdover.agents.client import Client
from holdover.agents.plugin_source import plugin_source
from holdover.agents.setup_plan import Installation, Plan, launch_advice


def plan(client: Client, installation: Installation) -> Plan:
    extension = os.path.join(client.folder(), "extensions", "holdover.js")
    skills = installation.skill_files(client, os.path.join(client.folder(), "skills"))
    return Plan(
        files={extension: plugin_source(client, installation), **skills},
        additions={},
        afterwards=launch_advice(client),
        hooks_path=extension,
    )
