"""The records that real clients wrote, and how to have holdover find one case of them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

REAL = Path(__file__).parents[1] / "records/real"
VARIABLES = {
    "codex": "CODEX_HOME",
    "copilot": "COPILOT_HOME",
    "pi": "PI_CODING_AGENT_DIR",
    "qwen": "QWEN_HOME",
}


def opencode_database(case):
    """Builds the case's database where OpenCode keeps it."""
    path = Path.home() / ".local/share/opencode/opencode.db"
    path.parent.mkdir(parents=True)
    with closing(sqlite3.connect(path)) as database:
        database.executescript((REAL / case / "opencode.db.sql").read_text("utf-8"))
        database.execute("PRAGMA journal_mode = WAL")
    return path


def environment_for(case):
    folder = REAL / case
    client = json.loads((folder / "truth.json").read_text())["client"]
    if client == "opencode":
        opencode_database(case)
    elif "gemini" in case and not (copy := Path.home() / ".gemini").exists():
        shutil.copytree(folder, copy)
    return {VARIABLES.get(client, "CLAUDE_CONFIG_DIR"): str(folder)}
