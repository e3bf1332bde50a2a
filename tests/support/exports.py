"""Builds chats in the shapes that claude.ai and ChatGPT export."""

import io
import json
import zipfile
from datetime import UTC, datetime

START = 1_750_000_000
ROOT = "00000000-0000-4000-8000-000000000000"


class ChatGptChat:
    def __init__(self, session, title="A chat"):
        self.mapping = {"root": {"id": "root", "message": None, "parent": None}}
        self.data = {
            "title": title,
            "update_time": START,
            "mapping": self.mapping,
            "current_node": "root",
            "id": session,
        }

    def add(self, role, text="", content=None, parent=None, recipient="all", **metadata):
        name = f"node-{len(self.mapping)}"
        message = {
            "id": name,
            "author": {"role": role, "name": None, "metadata": {}},
            "create_time": START + len(self.mapping) + 0.25,
            "update_time": None,
            "content": content or {"content_type": "text", "parts": [text]},
            "status": "finished_successfully",
            "end_turn": role == "assistant",
            "weight": 1.0,
            "metadata": {"timestamp_": "absolute", "message_type": None, "citations": [], **metadata},
            "recipient": recipient,
        }
        self.mapping[name] = {"id": name, "message": message, "parent": parent or self.data["current_node"]}
        self.data["current_node"] = name
        return self

    def exchange(self, prompt, reply="Very well.", parent=None):
        return self.add("user", prompt, parent=parent).add("assistant", reply, model_slug="model-9")


class ClaudeChat:
    def __init__(self, session, title="A chat"):
        self.messages = []
        self.data = {"uuid": session, "name": title, "chat_messages": self.messages}

    def add(self, sender, text, blocks=(), parent=None):
        previous = self.messages[-1]["uuid"] if self.messages else ROOT
        self.messages.append(
            {
                "uuid": f"message-{len(self.messages)}",
                "sender": sender,
                "text": " ".join([*(block.get("thinking", "") for block in blocks), text]),
                "content": [*blocks, {"type": "text", "text": text}],
                "created_at": datetime.fromtimestamp(START + len(self.messages) // 2, UTC).isoformat(),
                "parent_message_uuid": parent or previous,
            }
        )
        return self

    def exchange(self, prompt, reply="Very well.", parent=None):
        return self.add("human", prompt, parent=parent).add("assistant", reply)


def as_json(*chats):
    return json.dumps([getattr(chat, "data", chat) for chat in chats]).encode()


def zipped(members):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()
