"""Writes a made-up record, so that the demo has chats to list and recover."""

import json
from pathlib import Path

from holdover.agents.sample import SampleChat


def write(client_folder: str, chat: SampleChat, model: str) -> None:
    lines = []
    for number, (text, at) in enumerate(chat.turns):
        role = "assistant" if number % 2 else "user"
        message = {"content": text, "model": model, "usage": {"input_tokens": chat.tokens}}
        if chat.died and number == len(chat.turns) - 1:
            message["model"] = "<synthetic>"  # as Claude Code marks an outage
        lines.append(json.dumps({"type": role, "cwd": chat.cwd, "timestamp": at, "message": message}))
    path = Path(client_folder, "projects", "samples", f"{chat.session}.jsonl")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n")
