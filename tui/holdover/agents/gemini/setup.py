"""Connects Gemini CLI: an extension with the hooks and skills, a policy, and access to the drafts folder."""

import json
import os
import re
from typing import Any

from holdover.agents.client import Client
from holdover.agents.files import json_objects
from holdover.agents.setup_plan import Installation, Plan, launch_advice, text_of
from holdover.agents.unasked import PRE_ALLOWED
from holdover.system import spelling

_POLICY = """\
[[rule]]
toolName = "run_shell_command"
commandPrefix = {commands}
decision = "allow"
priority = 100

[[rule]]
toolName = ["write_file", "replace"]
argsPattern = {draft}
decision = "allow"
priority = 100
"""


def _escaped(text: str) -> str:
    """Python's own escaping also covers signs that JavaScript's patterns do not let be escaped."""
    return re.sub(r"([.+*?()\[\]{}|^$\\])", r"\\\1", text)


def _inside(folder: str) -> str:
    """A pattern for how a path in the folder begins, in JSON, where each backslash is doubled."""
    if not spelling.has_drive(folder):
        return _escaped(folder) + "/"
    drive, *names = folder.split("\\")
    parts = [f"[{drive[0].upper()}{drive[0].lower()}]:", *map(_escaped, names), ""]
    return r"(?:\\\\|/)".join(parts)


def _policy(drafts: str) -> str:
    return _POLICY.format(
        commands=json.dumps([f"holdover {command}" for command in PRE_ALLOWED]),
        draft=json.dumps(rf'"file_path":"{_inside(drafts)}[A-Za-z0-9_-]+\.md"'),
    )


def _dangers(policy_path: str) -> tuple[str, ...]:
    if re.search(r"(?m)^\s*allowRedirection\s*=\s*true", text_of(policy_path)):
        return (f"{policy_path} lets the model read and overwrite any file unasked, by redirection",)
    return ()


def plan(client: Client, installation: Installation) -> Plan:
    folder = client.folder()
    extension = os.path.join(folder, "extensions", "holdover")
    hooks_path = os.path.join(extension, "hooks", "hooks.json")
    policy_path = os.path.join(folder, "policies", "holdover.toml")
    files = {
        os.path.join(extension, "gemini-extension.json"): json.dumps(
            {"name": "holdover", "version": "0.1.0"}
        ),
        hooks_path: json.dumps(installation.hook_table(client), indent=2),
        policy_path: _policy(installation.drafts),
        **installation.skill_files(client, os.path.join(extension, "skills")),
    }
    additions: dict[str, dict[str, Any]] = {
        os.path.join(folder, "trustedFolders.json"): {installation.drafts: "TRUST_FOLDER"}
    }
    afterwards = launch_advice(client)
    settings_path = os.path.join(folder, "settings.json")
    if json_objects(settings_path) or not os.path.exists(settings_path):
        additions[settings_path] = {"context": {"includeDirectories": [installation.drafts]}}
    else:  # Gemini CLI allows comments there, and rewriting the file would drop them.
        afterwards += f" Add {installation.drafts} to context.includeDirectories in {settings_path} by hand."
    return Plan(files, additions, afterwards, hooks_path, dangers=_dangers(policy_path))
