"""Finds the records of a Claude Code chat's subagents."""

import os
from collections.abc import Iterator

from holdover.agents import jsonl
from holdover.agents.claude.shapes import Envelope

PREFIX = "agent-"
_ENVELOPE = jsonl.Decoder(Envelope)


def in_own_folder(folder: str, session: str) -> Iterator[str]:
    for parent, _, names in os.walk(os.path.join(folder, session, "subagents")):
        yield from (os.path.join(parent, name) for name in names if name.endswith(".jsonl"))


def beside_the_record(folder: str, session: str) -> Iterator[str]:
    """Older clients kept them there, tied to the chat only by the id inside."""
    for name in os.listdir(folder):
        if name.startswith(PREFIX) and name.endswith(".jsonl"):
            path = os.path.join(folder, name)
            first = _ENVELOPE.part(next(jsonl.lines(path), b""))
            if first and first.sessionId == session:
                yield path
