import json

import pytest

THREAD = "01a2d000-0000-7000-8000-00000000000a"


class Rollout:
    """Writes one Codex record."""

    def __init__(self, home, cwd, thread=THREAD, **meta):
        self.thread = thread
        self.path = home / f".codex/sessions/2026/03/01/rollout-2026-03-01T09-00-00-{thread}.jsonl"
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.row("session_meta", id=thread, cwd=str(cwd), **meta)

    def row(self, kind, **payload):
        with self.path.open("a") as file:
            print(
                json.dumps({"timestamp": "2026-03-01T09:00:00Z", "type": kind, "payload": payload}), file=file
            )
        return self

    def event(self, kind, **payload):
        return self.row("event_msg", type=kind, **payload)

    def user(self, text):
        return self.event("user_message", message=text)

    def call(self, call_id, name, **given):
        return self.row(
            "response_item", type="function_call", name=name, call_id=call_id, arguments=json.dumps(given)
        )

    def script(self, call_id, source):
        return self.row("response_item", type="custom_tool_call", name="exec", call_id=call_id, input=source)

    def output(self, call_id, output):
        return self.row("response_item", type="function_call_output", call_id=call_id, output=output)


@pytest.fixture
def rollout(home, repo):
    return lambda **meta: Rollout(home, repo, **meta)
