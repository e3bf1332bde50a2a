"""Scratch installs of the real clients, each pointed at a scripted model. HOLDOVER_TEST_NAME gives the program."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from support.commands import PROGRAM
from support.model import Model

KEY = "dummy-key-for-the-scripted-model"
NODE = shutil.which("node")  # Looked up before the environment is cleared.


class RealClient:
    """`strict` is the mode in which it asks most, and `editing` the one in which it may edit the project."""

    strict = editing = None  # for a client that has no modes

    def __init__(self, model):
        self.model = model

    def chat(self, prompt, *steps, mode=None):
        """One whole session with nobody to ask, so that whatever needs permission is refused."""
        self.model.steps[:], self.model.requests[:] = steps, []
        command = [self.program, *self.arguments(prompt, mode or self.strict)]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=180)
        assert (done.returncode, self.model.steps) == (0, []), done.stderr


class RealClaude(RealClient):
    name, program = "claude", os.environ.get("HOLDOVER_TEST_CLAUDE")
    strict, editing = "manual", "acceptEdits"

    def configure(self, home, repo):
        answers = {
            "hasCompletedOnboarding": True,
            "customApiKeyResponses": {"approved": [KEY[-20:]]},
            "projects": {str(repo): {"hasTrustDialogAccepted": True}},
        }
        (home / ".claude.json").write_text(json.dumps(answers))
        return {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL": "1",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
        }

    def arguments(self, prompt, mode):
        return ["-p", prompt, "--permission-mode", mode]

    def shell(self, command):
        return "Bash", {"command": command}


class RealCodex(RealClient):
    name, program = "codex", os.environ.get("HOLDOVER_TEST_CODEX")
    strict, editing = "read-only", "workspace-write"

    def configure(self, home, repo):
        (home / ".codex").mkdir()
        (home / ".codex/config.toml").write_text(f"""\
model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features = {{ plugins = false, apps = false, daemon_updates = false }}

[model_providers.scripted]
name = "scripted"
base_url = "{self.model.url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"

[projects."{repo}"]
trust_level = "trusted"

# The scratch home is in the temporary folder, and must count as outside the sandbox.
[sandbox_workspace_write]
exclude_slash_tmp = true
exclude_tmpdir_env_var = true
""")
        return {"SCRIPTED_KEY": KEY}

    def arguments(self, prompt, mode):
        # Nobody is there to trust the hooks, and the only ones in the scratch home are holdover's.
        return ["exec", "--dangerously-bypass-hook-trust", "--sandbox", mode, prompt]

    def shell(self, command):
        return "exec_command", {"cmd": command, "login": False}  # A login shell would reset the PATH.


class RealGemini(RealClient):
    name, program = "gemini", os.environ.get("HOLDOVER_TEST_GEMINI")
    strict, editing = "default", "auto_edit"

    def configure(self, home, repo):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "model": {"name": "gemini-2.5-flash", "disableLoopDetection": True},
        }
        (home / ".gemini").mkdir()
        (home / ".gemini/settings.json").write_text(json.dumps(settings))
        (home / ".gemini/trustedFolders.json").write_text(json.dumps({str(repo): "TRUST_FOLDER"}))
        return {"GEMINI_API_KEY": KEY, "GOOGLE_GEMINI_BASE_URL": self.model.url}

    def arguments(self, prompt, mode):
        return ["--approval-mode", mode, "-p", prompt]

    def shell(self, command):
        return "run_shell_command", {"command": command}


def _write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


class RealOpenCode(RealClient):
    """It asks nothing by default, so here it is told to ask about every command and edit."""

    name, program = "opencode", os.environ.get("HOLDOVER_TEST_OPENCODE")
    tool, path_key, options = "bash", "filePath", ()

    def configure(self, home, repo):
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self.model.url}/v1", "apiKey": KEY},
            "models": {"scripted": {"limit": {"context": 200_000, "output": 8000}}},
        }
        settings = {
            "autoupdate": False,
            "share": "disabled",
            "enabled_providers": ["scripted"],
            "model": "scripted/scripted",
            "provider": {"scripted": provider},
            "permission": {
                "bash": {"*": "ask", "python3 *": "allow", "holdover load*": "deny"},
                "edit": "ask",
            },
            "experimental": {"continue_loop_on_deny": True},
        }
        _write_json(home / ".config/opencode/opencode.json", settings)
        switches = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
        return {f"OPENCODE_DISABLE_{name}": "1" for name in switches} | {"npm_config_offline": "true"}

    def arguments(self, prompt, mode):
        return ["run", *self.options, prompt]

    def shell(self, command):
        return self.tool, {"command": command, "description": "Run it"}

    def write(self, path, text):
        return "write", {self.path_key: str(path), "content": text}


class RealOpenCode2(RealOpenCode):
    program = os.environ.get("HOLDOVER_TEST_OPENCODE2")
    tool, path_key, options = "shell", "path", ("--standalone",)  # Its service would outlive the test.


class RealCopilot(RealClient):
    name, program = "copilot", os.environ.get("HOLDOVER_TEST_COPILOT")
    denied = "rm"

    def configure(self, home, repo):
        _write_json(home / ".copilot/config.json", {"trustedFolders": [str(repo)]})
        return {
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_PROVIDER_BASE_URL": f"{self.model.url}/v1",
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_MODEL": "scripted",
        }

    def arguments(self, prompt, mode):
        return ["-p", prompt, "--allow-tool=shell(python3:*)", f"--deny-tool=shell({self.denied}:*)"]

    def shell(self, command):
        return "bash", {"command": command, "description": "Run it"}

    def write(self, path, text):
        return "create", {"path": str(path), "file_text": text}


class RealPi(RealClient):
    name, program = "pi", os.environ.get("HOLDOVER_TEST_PI")

    def configure(self, home, repo):
        provider = {"baseUrl": f"{self.model.url}/v1", "api": "openai-completions", "apiKey": KEY}
        models = {"providers": {"scripted": provider | {"models": [{"id": "scripted"}]}}}
        _write_json(home / ".pi/agent/models.json", models)
        _write_json(
            home / ".pi/agent/settings.json", {"defaultProvider": "scripted", "defaultModel": "scripted"}
        )
        return {"PI_OFFLINE": "1", "PI_TELEMETRY": "0"}

    def arguments(self, prompt, mode):
        return ["-p", prompt]

    def shell(self, command):
        return "bash", {"command": command}

    def write(self, path, text):
        return "write", {"path": str(path), "content": text}


class RealQwen(RealClient):
    name, program = "qwen", os.environ.get("HOLDOVER_TEST_QWEN")
    strict, editing = "default", "auto-edit"

    def configure(self, home, repo):
        model = {"id": "scripted", "envKey": "SCRIPTED_KEY", "baseUrl": f"{self.model.url}/v1"}
        settings = {
            "security": {"auth": {"selectedType": "openai"}},
            "model": {"name": "scripted"},
            "modelProviders": {"openai": [model]},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
            "general": {"enableAutoUpdate": False},
            "memory": {"enableManagedAutoMemory": False, "enableManagedAutoDream": False},
            # A `-p` run has no shell at all unless a rule gives this name for it.
            "permissions": {"allow": ["run_shell_command(python3 *)"], "deny": ["Bash(holdover load *)"]},
        }
        _write_json(home / ".qwen/settings.json", settings)
        return {"SCRIPTED_KEY": KEY}

    def arguments(self, prompt, mode):
        return ["--approval-mode", mode, "-p", prompt]

    def shell(self, command):
        return "run_shell_command", {"command": command, "is_background": False}

    def write(self, path, text):
        return "write_file", {"file_path": str(path), "content": text}


@contextmanager
def connected(kind, holdover, repo, home, monkeypatch):
    """The client after `holdover setup`. Skips the test if there is no install of it."""
    if not kind.program:
        pytest.skip(f"HOLDOVER_TEST_{kind.__name__.removeprefix('Real').upper()} is not set")
    with Model() as model:
        client = kind(model)
        (scratch := home.parent / "scratch").mkdir()
        path = os.pathsep.join(
            [os.path.dirname(PROGRAM), os.path.dirname(NODE or kind.program), os.environ["PATH"]]
        )
        environment = {"TMPDIR": str(scratch), "SHELL": "/bin/bash", "PATH": path}
        for name, value in (environment | client.configure(home, repo)).items():
            monkeypatch.setenv(name, value)
        holdover("setup", kind.name)
        try:
            yield client
        finally:
            model.shutdown()
