"""Connects OpenCode: one plugin for both versions, and the skills.

No rule goes into its settings: `holdover note *` there would also allow `holdover note x > ANY_FILE`.
The plugin answers OpenCode's questions instead.
"""

import os

from holdover.agents import unasked
from holdover.agents.client import Client
from holdover.agents.plugin_source import plugin_source
from holdover.agents.setup_plan import Installation, Plan, launch_advice


def plan(client: Client, installation: Installation) -> Plan:
    plugin = os.path.join(client.folder(), "plugins", "holdover.js")
    source = plugin_source(
        client,
        installation,
        plain_command=unasked.plain_command(windows=installation.windows),
        draft_name=unasked.DRAFT_NAME,
        drafts=installation.drafts,
    )
    return Plan(
        files={plugin: source} | installation.skill_files(client, os.path.join(client.folder(), "skills")),
        additions={},
        afterwards=launch_advice(client),
        hooks_path=plugin,
    )
