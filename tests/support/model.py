"""A scripted model on loopback. It speaks just enough of the streaming Messages API."""

import json
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def _anthropic(step):
    usage = {"input_tokens": 1000, "output_tokens": 5}
    if isinstance(step, str):
        block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": step}
    else:
        block = {"type": "tool_use", "id": f"toolu_{uuid.uuid4().hex}", "name": step[0], "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(step[1])}
    message = {
        "id": f"msg_{uuid.uuid4().hex}",
        "role": "assistant",
        "model": "scripted",
        "content": [],
        "usage": usage,
    }
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {
            "type": "message_delta",
            "delta": {"stop_reason": "end_turn" if isinstance(step, str) else "tool_use"},
            "usage": usage,
        },
        {"type": "message_stop"},
    ]


class Model(ThreadingHTTPServer):
    """Plays `steps` in order: a reply's text, or a (tool, input) pair. `requests` has all that reached it."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.steps, self.requests = [], []
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def heard(self):
        return "\n".join(self.requests)


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append(json.dumps(body, ensure_ascii=False))
        step = (
            self.server.steps.pop(0)
            if body.get("tools") and self.server.steps
            else "<summary>Very well.</summary>"
        )
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in _anthropic(step):
            self.wfile.write(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n".encode())
