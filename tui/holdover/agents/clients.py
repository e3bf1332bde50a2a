"""One descriptor for each client: all that the other layers need to know of it."""

import os
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from holdover.agents.record import Reader


class Client(NamedTuple):
    name: str  # also its command, and its package here
    label: str
    folder_variable: str
    session_variable: str  # holds the session's id in the commands that it runs
    inside_variable: str  # is set in those commands
    process_names: tuple[str, ...]
    resume: tuple[str, ...]
    open_list: str  # the folder in which it marks its open sessions, if it does
    reports_end: bool  # whether a session with no end hook can be taken to have died

    def folder(self) -> str:
        chosen = os.environ.get(self.folder_variable)
        if chosen and self.folder_variable != "GEMINI_CLI_HOME":
            return os.path.abspath(os.path.expanduser(chosen))
        return os.path.join(chosen or os.path.expanduser("~"), f".{self.name}")

    def reader(self) -> "type[Reader]":
        from importlib import import_module

        reader: type[Reader] = import_module(f"holdover.agents.{self.name}.reader").RecordReader
        return reader


CLAUDE = Client(
    "claude", "Claude Code", "CLAUDE_CONFIG_DIR", "CLAUDE_CODE_SESSION_ID", "CLAUDECODE",
    ("claude", "claude.exe", "node"), ("claude", "--resume"), "sessions", True,
)  # fmt: skip
CODEX = Client(
    "codex", "Codex", "CODEX_HOME", "CODEX_THREAD_ID", "CODEX_THREAD_ID",
    ("codex", "codex.exe"), ("codex", "resume"), "thread-writer-locks", False,
)  # fmt: skip
GEMINI = Client(
    "gemini", "Gemini CLI", "GEMINI_CLI_HOME", "GEMINI_SESSION_ID", "GEMINI_CLI",
    ("gemini", "node", "node.exe", "MainThread", "node-MainThread"), ("gemini", "--resume"), "", True,
)  # fmt: skip
CLIENTS = {client.name: client for client in (CLAUDE, CODEX, GEMINI)}
