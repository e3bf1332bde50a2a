"""A scripted model on loopback. It speaks just enough of the three vendors' streaming APIs."""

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


def _openai(step):
    if isinstance(step, str):
        item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": step}]}
    else:
        tool, given = step
        item = {
            "type": "function_call",
            "call_id": uuid.uuid4().hex,
            "name": tool,
            "arguments": json.dumps(given),
        }
    response = {"id": f"resp_{uuid.uuid4().hex}"}
    return [
        {"type": "response.created", "response": response},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": response},
    ]


def _google(step):
    if isinstance(step, str):
        part = {"text": step}
    else:
        tool, given = step
        part = {"functionCall": {"name": tool, "args": given}}
    return [{"candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}]}]


def _chat_completions(step):
    if isinstance(step, str):
        delta, reason = {"content": step}, "stop"
    else:
        tool, given = step
        function = {"name": tool, "arguments": json.dumps(given)}
        call = {"index": 0, "id": f"call_{uuid.uuid4().hex}", "type": "function", "function": function}
        delta, reason = {"tool_calls": [call]}, "tool_calls"
    chunk = {"id": uuid.uuid4().hex, "object": "chat.completion.chunk", "created": 1, "model": "scripted"}
    usage = {"prompt_tokens": 1000, "completion_tokens": 5, "total_tokens": 1005}
    return [
        chunk | {"choices": [{"index": 0, "delta": {"role": "assistant", **delta}, "finish_reason": None}]},
        chunk | {"choices": [{"index": 0, "delta": {}, "finish_reason": reason}], "usage": usage},
    ]


# By a part of the request's path.
DIALECTS = {
    "/chat/completions": _chat_completions,
    "/messages": _anthropic,
    "/responses": _openai,
    ":streamGenerateContent": _google,
}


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
        dialect = next((write for part, write in DIALECTS.items() if part in self.path), None)
        if not dialect:
            self.send_error(404)
            return
        step = "<summary>Very well.</summary>"
        if dialect is _chat_completions:
            step = "Very well."  # Qwen Code refuses a reply that opens with a tag.
        if body.get("tools") and self.server.steps:
            step = self.server.steps.pop(0)
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for event in dialect(step):
            name = f"event: {event['type']}\n" if "type" in event else ""
            self.wfile.write(f"{name}data: {json.dumps(event)}\n\n".encode())
        if dialect is _chat_completions:
            self.wfile.write(b"data: [DONE]\n\n")
