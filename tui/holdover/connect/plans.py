"""What connecting each client takes: files of our own, and additions to the client's settings."""

import json
import os
import re
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from holdover.agents.clients import CLAUDE, CODEX, GEMINI
from holdover.agents.files import json_objects
from holdover.store import paths

# Nothing here runs a command of the caller's choosing, reads any file, gives a verdict or takes over.
PRE_ALLOWED = ("note", "brief", "save", "load", "block next")
PLUGIN = Path(__file__).parent / "plugin"


class Plan(NamedTuple):
    files: dict[str, str]
    additions: dict[str, dict[str, Any]]
    afterwards: str
    traces: dict[str, list[str]] = {}  # a key that the client itself adds to a file on seeing our plugin


def program() -> list[str]:
    """By its full path: a client's hooks may not have the person's PATH."""
    script = os.path.join(os.path.dirname(sys.executable), "holdover")
    return [script] if os.path.exists(script) else [sys.executable, "-P", "-m", "holdover"]


def _hook_command(agent: str) -> str:
    return shlex.join([*program(), "hook", agent])


def _hooks(agent: str, events: tuple[str, ...]) -> dict[str, Any]:
    return {
        "hooks": {
            event: [{"hooks": [{"type": "command", "command": _hook_command(agent)}]}] for event in events
        }
    }


def _drafts() -> str:
    return os.path.join(paths.store(), "drafts")


def _skill(name: str) -> str:
    return (PLUGIN / "skills" / name / "SKILL.md").read_text("utf-8").replace("~/.handoffs/drafts", _drafts())


def _portable_skills(folder: str) -> dict[str, str]:
    """The same skills for a client that substitutes nothing in their text."""
    swaps = {
        "${CLAUDE_SESSION_ID}": "NAME",
        "$ARGUMENTS": "whatever the person added",
        "handoff:": "handoff-",
        "name: ": "name: handoff-",
    }
    found = {}
    for name in ("save", "load", "recover", "block"):
        text = _skill(name)
        for old, new in swaps.items():
            text = text.replace(old, new)
        found[os.path.join(folder, f"handoff-{name}", "SKILL.md")] = text
    return found


def claude() -> Plan:
    folder = paths.config("claude-plugin")
    files = {
        os.path.join(folder, ".claude-plugin", f.name): f.read_text("utf-8")
        for f in (PLUGIN / ".claude-plugin").iterdir()
    }
    files |= {
        os.path.join(folder, "skills", s.name, "SKILL.md"): _skill(s.name)
        for s in (PLUGIN / "skills").iterdir()
    }
    hooks = (PLUGIN / "hooks" / "hooks.json").read_text("utf-8")
    files[os.path.join(folder, "hooks", "hooks.json")] = hooks.replace(
        '"holdover hook claude"', json.dumps(_hook_command("claude"))
    )
    files[os.path.join(folder, "bin", "holdover")] = f'#!/bin/sh\nexec {shlex.join(program())} "$@"\n'
    allowed = [f"Bash(holdover {command} *)" for command in PRE_ALLOWED]
    settings = {
        "extraKnownMarketplaces": {"holdover": {"source": {"source": "directory", "path": folder}}},
        "enabledPlugins": {"handoff@holdover": True},
        "permissions": {"allow": [*allowed, f"Edit(/{_drafts()}/**)", f"Read(/{_drafts()}/**)"]},
        "sandbox": {"filesystem": {"allowWrite": [paths.store()]}},
    }
    afterwards = "Start Claude Code with `holdover launch claude` to land in triage when it exits."
    traces = {
        os.path.join(CLAUDE.folder(), "plugins", "known_marketplaces.json"): ["holdover"],
        os.path.join(CLAUDE.folder(), "plugins", "installed_plugins.json"): ["plugins", "handoff@holdover"],
    }
    return Plan(files, {os.path.join(CLAUDE.folder(), "settings.json"): settings}, afterwards, traces)


def codex() -> Plan:
    folder = CODEX.folder()
    rules = "".join(
        f'prefix_rule(pattern={json.dumps(["holdover", *c.split()])}, decision="allow")\n'
        for c in PRE_ALLOWED
    )
    files = {
        os.path.join(folder, "rules", "holdover.rules"): rules,
        **_portable_skills(os.path.join(folder, "skills")),
    }
    additions = {
        os.path.join(folder, "hooks.json"): _hooks("codex", ("SessionStart",)),
        os.path.join(folder, "config.toml"): {"sandbox_workspace_write": {"writable_roots": [paths.store()]}},
    }
    return Plan(files, additions, "Codex asks once, when it next starts, whether to trust the new hook.")


def gemini() -> Plan:
    folder = os.path.join(GEMINI.folder(), "extensions", "holdover")
    prefixes = json.dumps([f"holdover {command}" for command in PRE_ALLOWED])
    drafts = re.sub(r"([.+*?()\[\]{}|^$\\])", r"\\\1", _drafts())
    draft = rf'"file_path":"{drafts}/[A-Za-z0-9_-]+\.md"'
    policy = (
        f'[[rule]]\ntoolName = "run_shell_command"\ncommandPrefix = {prefixes}\n'
        'decision = "allow"\npriority = 100\nallowRedirection = true\n\n'
        f'[[rule]]\ntoolName = ["write_file", "replace"]\nargsPattern = {json.dumps(draft)}\n'
        'decision = "allow"\npriority = 100\n'
    )
    files = {
        os.path.join(folder, "gemini-extension.json"): json.dumps({"name": "holdover", "version": "0.1.0"}),
        os.path.join(folder, "hooks", "hooks.json"): json.dumps(
            _hooks("gemini", ("SessionStart", "BeforeAgent", "SessionEnd")), indent=2
        ),
        os.path.join(GEMINI.folder(), "policies", "holdover.toml"): policy,
        **_portable_skills(os.path.join(folder, "skills")),
    }
    settings = os.path.join(GEMINI.folder(), "settings.json")
    additions: dict[str, dict[str, Any]] = {
        os.path.join(GEMINI.folder(), "trustedFolders.json"): {_drafts(): "TRUST_FOLDER"}
    }
    afterwards = "Start Gemini CLI with `holdover launch gemini` to land in triage when it exits."
    if json_objects(settings) or not os.path.exists(settings):
        additions[settings] = {"context": {"includeDirectories": [_drafts()]}}
    else:  # Gemini allows comments there, and rewriting the file would drop them.
        afterwards += f" Add {_drafts()} to context.includeDirectories in {settings} by hand."
    return Plan(files, additions, afterwards)


PLANS: dict[str, Callable[[], Plan]] = {"claude": claude, "codex": codex, "gemini": gemini}


def desktop_entry(project: str) -> str:
    command = [*program(), "mcp", *(["-p", project] if project else [])]
    entry: dict[str, Any] = {"command": command[0], "args": command[1:]}
    if "HOLDOVER_HOME" in os.environ:
        entry["env"] = {"HOLDOVER_HOME": paths.store()}
    return json.dumps({"mcpServers": {"holdover": entry}}, indent=2, ensure_ascii=False)
