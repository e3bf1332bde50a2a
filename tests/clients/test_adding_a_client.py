"""A new client is one folder and one line."""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import holdover as package
from holdover.agents.clients import FOLDERS
from support.commands import run

SOURCE = Path(package.__file__).parent


@pytest.fixture
def toy(tmp_path, home, repo, monkeypatch):
    """Runs a copy of holdover that has the toy client's folder and line, and no other change."""
    copy = shutil.copytree(SOURCE, tmp_path / "copy/holdover")
    shutil.copytree(Path(__file__).parent / "toy", copy / "agents/toy")
    registry = copy / "agents/clients.py"
    registry.write_text(registry.read_text().replace('    "claude",\n', '    "claude",\n    "toy",\n'))
    monkeypatch.setenv("PYTHONPATH", str(copy.parent))
    (home / ".toy").mkdir()
    with closing(sqlite3.connect(home / ".toy/chats.db")) as database, database:
        database.execute("CREATE TABLE chats (id, cwd, prompt, project)")
        chats = [
            ("t1", str(repo), "Mend the kite", ""),
            ("t2", str(repo), "Paint the boat", ""),
            ("t3", "", "Name the keeper", "novel"),
        ]
        database.executemany("INSERT INTO chats VALUES (?, ?, ?, ?)", chats)
    return run


def listed(result):
    return {(row["agent"], row["session"], row["title"]) for row in json.loads(result.out)}


def test_its_chats_are_listed_searched_and_recovered(toy):
    assert listed(toy("list", "--json")) == {("toy", "t1", "Mend the kite"), ("toy", "t2", "Paint the boat")}
    assert listed(toy("search", "boat", "--json")) == {("toy", "t2", "Paint the boat")}
    assert "1. Mend the kite" in toy("recover", "t1").out


def test_a_chat_with_no_folder_is_in_the_project_that_it_names(toy, store):
    assert listed(toy("list", "-p", "novel", "--json")) == {("toy", "t3", "Name the keeper")}
    assert toy("recover", "t3", "--save").status == 0
    assert len(list(store.glob("novel/*-t3.md"))) == 1


def test_its_hooks_speak_its_own_dialect(toy, repo):
    def hook(event, session):
        return toy("hook", "toy", event, stdin=json.dumps({"chat": session, "where": str(repo)})).out

    toy("note", "the string is frayed", env={"TOY_SESSION": "t1"})
    assert hook("closed", "t1") == ""
    assert "the string is frayed" in json.loads(hook("opened", "t4"))["tell"]
    row = json.loads(toy("list", "--json").out)[0]
    assert (row["agent"], row["state"], row["group"]) == ("toy", "ended", "To triage")


def test_it_is_set_up_checked_and_removed(toy, home):
    assert "Toy records: 3 chats" in toy("doctor").out
    assert "Wind the toy up." in toy("setup", "toy").out
    assert json.loads((home / ".toy/toy.json").read_text()) == {"plugins": ["plugin.js"]}
    (home / ".toy/asleep").touch()
    assert "BROKEN  Toy: it is asleep; wake it" in toy("doctor").out
    toy("setup", "toy", "--remove")
    assert {path.name for path in (home / ".toy").iterdir()} == {"chats.db", "asleep"}


def test_no_file_outside_a_client_s_folder_imports_it_or_tests_for_its_name():
    # Browser chats come from no program, and the verbs that store and erase them have to know it.
    names = "|".join(name for name in FOLDERS if name != "browser")
    knows_a_client = re.compile(rf"""agents\.({names})\b|["']({names})["']""")
    outside = [
        path
        for path in SOURCE.rglob("*.py")
        if path.parent.name not in FOLDERS and path != SOURCE / "agents/clients.py"
    ]
    assert [path for path in outside if knows_a_client.search(path.read_text())] == []


def test_knowing_the_clients_loads_no_reader_and_no_set_up():
    script = "import sys, holdover.agents.clients; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert re.findall(r"holdover\S*\.(?:reader|setup|plan)\b|msgspec|tomlkit", loaded) == []
