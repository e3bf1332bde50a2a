"""Liveness as macOS and Windows judge it, through psutil."""

import json
import os
import time

import psutil
import pytest

from holdover.agents import process
from holdover.agents.clients import CLIENTS


@pytest.fixture(autouse=True)
def no_proc(monkeypatch):
    monkeypatch.setattr(process, "HAS_PROC", False)


def test_a_session_lives_as_long_as_its_client(holdover, client):
    claude = client("s1")
    holdover("note", "one", env=claude.env)
    assert holdover.json("list")[0]["state"] == "live"
    claude.kill()
    assert holdover.json("list")[0]["state"] == "died"


def test_a_reused_process_id_is_not_the_client(home):
    (folder := home / ".claude/sessions").mkdir(parents=True)
    for session, written in (("now", time.time()), ("earlier", psutil.Process().create_time() - 60)):
        entry = {"pid": os.getpid(), "sessionId": session, "startedAt": written * 1000, "procStart": "Mon"}
        (folder / f"{session}.json").write_text(json.dumps(entry))
    assert CLIENTS["claude"].open_sessions() == {"now": True, "earlier": False}


def test_codex_s_locks_are_in_doubt_only_while_it_runs(home, monkeypatch):
    (folder := home / ".codex/thread-writer-locks").mkdir(parents=True)
    (folder / "thread.lock").touch()
    monkeypatch.setattr(CLIENTS["codex"], "process_names", (psutil.Process().name(),))
    assert CLIENTS["codex"].open_sessions() == {"thread": None}
    monkeypatch.setattr(CLIENTS["codex"], "process_names", ("no such program",))
    assert CLIENTS["codex"].open_sessions() == {}
