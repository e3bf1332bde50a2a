import os
import subprocess
import time

import pytest
from hypothesis import HealthCheck, settings

from holdover.text import times
from support import environment, needs
from support.clients import FakeClient
from support.commands import Holdover, git
from support.terminal import Terminal

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
if needs.IS_WINDOWS:
    environment.write_files_alike()


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the real home folder, or any of the real environment."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in list(os.environ):
        if name != "PYTEST_CURRENT_TEST":
            monkeypatch.delenv(name)
    for name, value in environment.variables(folder).items():
        monkeypatch.setenv(name, value)
    environment.apply_time_zone()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def store(home):
    return home / ".handoffs"


@pytest.fixture
def repo(home, monkeypatch):
    folder = home / "ledger"
    folder.mkdir()
    (folder / "app.py").write_text("print('one')\n")
    git(folder, "init", "-b", "main")
    git(folder, "add", ".")
    git(folder, "commit", "-m", "Begin")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def holdover(monkeypatch):
    return Holdover(monkeypatch)


@pytest.fixture
def clock(monkeypatch):
    """`clock(hours)` moves the product's time on."""
    ahead = [0.0]
    monkeypatch.setattr(times, "now", lambda: time.time() + ahead[0])

    def advance(hours):
        ahead[0] += hours * 3600

    return advance


@pytest.fixture
def client():
    """Starts processes that stand for a client, each with a session."""
    started = []

    def start(session):
        started.append(FakeClient(session))
        return started[-1]

    yield start
    for each in started:
        each.kill()


@pytest.fixture
def terminal():
    try:
        subprocess.run(["tmux", "-V"], capture_output=True)
    except FileNotFoundError:
        pytest.skip("tmux is not installed")
    opened = Terminal()
    yield opened
    opened.close()
