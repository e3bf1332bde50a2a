"""Connects Claude Code: a local plugin with the hooks and skills, and permissions in its settings."""

import json
import os
import shlex

from holdover.agents.client import Client
from holdover.agents.files import json_value
from holdover.agents.setup_plan import Installation, Plan, launch_advice
from holdover.agents.unasked import PRE_ALLOWED
from holdover.system import spelling

PLUGIN = "handoff"
MARKETPLACE = "holdover"
PLUGIN_ID = f"{PLUGIN}@{MARKETPLACE}"
HOOK_SECONDS = 5

_MARKETPLACE_MANIFEST = {
    "name": MARKETPLACE,
    "description": "The plugin that comes with holdover.",
    "owner": {"name": "holdover"},
    "plugins": [
        {"name": PLUGIN, "source": "./", "description": "Save, load and recover work between chats."}
    ],
}
_PLUGIN_MANIFEST = {
    "name": PLUGIN,
    "version": "0.1.0",
    "description": "Starts each chat from a short brief, and hands work on through holdover.",
    "author": {"name": "holdover"},
}


def _faults(settings_path: str) -> tuple[str, ...]:
    plugin_is_off = json_value(settings_path, "enabledPlugins", PLUGIN_ID) is False
    if plugin_is_off or json_value(settings_path, "disableAllHooks"):
        return (f"{settings_path} switches hooks or the plugin off; switch it on there",)
    return ()


def _in_a_rule(path: str) -> str:
    r"""Rules write `C:\Users` as `/c/Users`."""
    if not spelling.has_drive(path):
        return path
    drive, _, rest = path.partition(":")
    return f"/{drive.lower()}" + rest.replace("\\", "/")


def plan(client: Client, installation: Installation) -> Plan:
    folder = os.path.join(installation.config, "claude-plugin")
    hooks_path = os.path.join(folder, "hooks", "hooks.json")
    json_files = {
        os.path.join(folder, ".claude-plugin", "marketplace.json"): _MARKETPLACE_MANIFEST,
        os.path.join(folder, ".claude-plugin", "plugin.json"): _PLUGIN_MANIFEST,
        hooks_path: installation.hook_table(client, timeout=HOOK_SECONDS),
    }
    files = {path: json.dumps(content, indent=2) + "\n" for path, content in json_files.items()}
    files |= installation.skill_files(
        client,
        os.path.join(folder, "skills"),
        installation.skills,
        plugin=PLUGIN,
        arguments="$ARGUMENTS",
    )
    # Claude Code adds a plugin's bin folder to the PATH of the model's commands.
    if not installation.windows:  # PowerShell could not run the script.
        script = f'#!/bin/sh\nexec {shlex.join(installation.program)} "$@"\n'
        files[os.path.join(folder, "bin", "holdover")] = script

    shell_tools = ("Bash", "PowerShell") if installation.windows else ("Bash",)
    allowed = [f"{tool}(holdover {command} *)" for tool in shell_tools for command in PRE_ALLOWED]
    allowed += [f"{tool}(/{_in_a_rule(installation.drafts)}/**)" for tool in ("Edit", "Read")]
    settings = {
        "extraKnownMarketplaces": {MARKETPLACE: {"source": {"source": "directory", "path": folder}}},
        "enabledPlugins": {PLUGIN_ID: True},
        "permissions": {"allow": allowed},
        "sandbox": {"filesystem": {"allowWrite": [installation.store]}},
    }
    settings_path = os.path.join(client.folder(), "settings.json")
    plugins = os.path.join(client.folder(), "plugins")
    return Plan(
        files=files,
        additions={settings_path: settings},
        afterwards=launch_advice(client),
        hooks_path=hooks_path,
        traces={
            os.path.join(plugins, "known_marketplaces.json"): [MARKETPLACE],
            os.path.join(plugins, "installed_plugins.json"): ["plugins", PLUGIN_ID],
        },
        faults=_faults(settings_path),
    )
