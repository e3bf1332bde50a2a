"""Scratch installs of the real clients, each pointed at a scripted model. HOLDOVER_TEST_NAME gives the program."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

from support.model import Model

KEY = "dummy-key-for-the-scripted-model"
NODE = shutil.which("node")  # Looked up before the environment is cleared.


class RealClient:
    """`strict` is the mode in which it asks most, and `editing` the one in which it may edit the project."""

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


@contextmanager
def connected(kind, holdover, repo, home, monkeypatch):
    """The client after `holdover setup`. Skips the test if there is no install of it."""
    if not kind.program:
        pytest.skip(f"HOLDOVER_TEST_{kind.name.upper()} is not set")
    with Model() as model:
        client = kind(model)
        (scratch := home.parent / "scratch").mkdir()
        path = os.pathsep.join([os.environ["PATH"], os.path.dirname(NODE or kind.program)])
        environment = {"TMPDIR": str(scratch), "SHELL": "/bin/bash", "PATH": path}
        for name, value in (environment | client.configure(home, repo)).items():
            monkeypatch.setenv(name, value)
        holdover("setup", kind.name)
        try:
            yield client
        finally:
            model.shutdown()
