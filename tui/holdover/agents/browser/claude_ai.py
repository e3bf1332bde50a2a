"""Reads one chat of a claude.ai export, or the memories and project instructions beside the chats."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from holdover.agents.browser.conversation import Conversation, Memory, Message, in_order, in_utc
from holdover.text import times
from holdover.text.turns import Speaker

_THINKING = re.compile(r"(?s)<antThinking>.*?(?:</antThinking>|$)")
_ARTIFACT_TAG = re.compile(r"</?antArtifact\b[^>]*>")
_SPEAKERS = {"human": Speaker.PERSON, "assistant": Speaker.MODEL}
_MEMORY_KEYS = ("conversations_memory", "project_memories", "prompt_template")


class _Block(Struct, gc=False):
    type: str = ""
    text: str | None = None
    name: str | None = None


class _Message(Struct, gc=False):
    sender: str
    uuid: str | None = None
    text: str | None = None
    content: list[_Block] | None = None
    created_at: str | None = None
    parent_message_uuid: str | None = None


class _Chat(Struct):
    chat_messages: list[_Message]
    uuid: str | None = None
    name: str | None = None
    model: str | None = None
    created_at: str | None = None
    updated_at: str | None = None
    current_leaf_message_uuid: str | None = None


def is_chat(item: dict[str, Any]) -> bool:
    return "chat_messages" in item


def holds_memories(item: dict[str, Any]) -> bool:
    """Other programs' settings have a `prompt_template` too. A project of claude.ai also has an id."""
    return any(key in item for key in _MEMORY_KEYS) and ("prompt_template" not in item or "uuid" in item)


def _texts_in(value: object) -> list[str]:
    """Memories come as one text, a list of texts, or a text for each project."""
    if isinstance(value, dict):
        value = list(value.values())
    return [text for text in (value if isinstance(value, list) else [value]) if isinstance(text, str)]


def memories(item: dict[str, Any]) -> list[Memory]:
    return [
        Memory(text, is_instruction=key == "prompt_template")
        for key in _MEMORY_KEYS
        for text in _texts_in(item.get(key))
    ]


def _shown(message: _Message, speaker: Speaker) -> Iterator[tuple[Speaker, str]]:
    """`text` can include the thinking, so it counts only in older exports, which have no blocks."""
    for block in message.content or [_Block("text", message.text)]:
        if block.type == "tool_use":
            yield Speaker.TOOL, block.name or "tool"
        elif block.type in ("text", "voice_note") and block.text:
            text = block.text
            if speaker is Speaker.MODEL and "<ant" in text:
                text = _ARTIFACT_TAG.sub("```", _THINKING.sub("", text))
            if text := text.strip():
                yield speaker, text


def conversation(item: dict[str, Any]) -> Conversation:
    chat = msgspec.convert(item, _Chat)
    read = Conversation(
        session=chat.uuid or "",
        title=chat.name or "",
        model=chat.model or "claude.ai",
        updated=in_utc(times.read(chat.updated_at or chat.created_at or "")),
    )
    moments = [times.read(message.created_at or "") for message in chat.chat_messages]
    timed = list(zip(moments, chat.chat_messages, strict=True))
    if all(moments):  # Exports can be out of order, and a prompt can share its time with the reply.
        timed.sort(key=lambda pair: (pair[0], pair[1].sender != "human"))
    by_name = {message.uuid or str(number): (at, message) for number, (at, message) in enumerate(timed)}
    parents = {name: message.parent_message_uuid for name, (_, message) in by_name.items()}
    leaf = chat.current_leaf_message_uuid
    if leaf not in parents:
        followed = set(parents.values())
        leaf = next((name for name in reversed(parents) if name not in followed), None)
    for name, is_abandoned in in_order(parents, leaf):
        at, message = by_name[name]
        if message.sender in _SPEAKERS:
            read.messages += [
                Message(speaker, text, in_utc(at), abandoned=is_abandoned)
                for speaker, text in _shown(message, _SPEAKERS[message.sender])
            ]
    return read
