"""A real process that stands for a client, and records as the clients write them."""

import json
import os
import subprocess
import sys
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

from support.commands import run


class FakeClient:
    def __init__(self, session):
        self.session = session
        self.process = subprocess.Popen(
            [sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE
        )
        self.env = {"CLAUDE_CODE_SESSION_ID": session, "CLAUDE_PID": str(self.process.pid)}

    def hook(self, event, **fields):
        payload = {"hook_event_name": event, "session_id": self.session, "cwd": os.getcwd(), **fields}
        result = run("hook", stdin=json.dumps(payload), env=self.env)
        assert (result.status, result.err) == (0, "")
        return json.loads(result.out or "{}")

    def start(self, source="startup"):
        """What the model is told, and what the person is told."""
        answer = self.hook("SessionStart", source=source, model="model-9")
        return answer["hookSpecificOutput"]["additionalContext"], answer.get("systemMessage", "")

    def kill(self):
        self.process.kill()
        self.process.communicate()


class Chat:
    """Builds one Claude Code record."""

    def __init__(self, cwd, session=None, start=None):
        self.cwd, self.session = str(cwd), session or str(uuid.uuid4())
        self.at = start or datetime(2026, 3, 1, 9, tzinfo=UTC)
        self.lines, self.parent = [], None

    def add(self, kind, **fields):
        self.at += timedelta(seconds=1)
        name = str(uuid.uuid4())
        at = self.at.isoformat().replace("+00:00", "Z")
        chain = {
            "uuid": name,
            "parentUuid": self.parent,
            "timestamp": at,
            "cwd": self.cwd,
            "sessionId": self.session,
        }
        chain |= {"isSidechain": False, "userType": "external", "version": "2.1.358"}
        self.lines.append({"type": kind, **chain, **fields})
        self.parent = name
        return self

    def user(self, content, **fields):
        return self.add("user", message={"role": "user", "content": content}, **fields)

    def reply(self, content, tokens=1000, **fields):
        blocks = [{"type": "text", "text": content}] if isinstance(content, str) else content
        usage = {"input_tokens": 10, "cache_read_input_tokens": tokens - 15, "output_tokens": 5}
        return self.add(
            "assistant",
            message={
                "id": "msg",
                "type": "message",
                "role": "assistant",
                "model": "model-9",
                "content": blocks,
                "usage": usage,
            },
            **fields,
        )

    def call(self, name, **given):
        self.call_id = f"toolu_{uuid.uuid4().hex}"
        return self.reply([{"type": "tool_use", "id": self.call_id, "name": name, "input": given}])

    def result(self, content="ok", error=False, **fields):
        return self.user(
            [{"type": "tool_result", "tool_use_id": self.call_id, "content": content, "is_error": error}],
            **fields,
        )

    def write(self, name, content):
        return self.call("Write", file_path=f"{self.cwd}/{name}", content=content).result()

    def outage(self):
        message = {
            "model": "<synthetic>",
            "content": [{"type": "text", "text": "API Error: 529 Overloaded"}],
            "usage": {"input_tokens": 0},
        }
        return self.add("assistant", message=message, isApiErrorMessage=True)

    def raw(self, **line):
        self.lines.append(line)
        return self

    def data(self):
        return "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in self.lines).encode()

    def save(self, data=None, home=None, name=None):
        folder = "".join(c if c.isascii() and c.isalnum() else "-" for c in self.cwd)
        path = Path(home or os.environ["HOME"], ".claude/projects", folder, name or f"{self.session}.jsonl")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.data() if data is None else data)
        return path
