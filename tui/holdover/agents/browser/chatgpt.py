"""Reads one chat of a ChatGPT export."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct

from holdover.agents.browser.conversation import Conversation, Memory, Message, in_order, in_utc
from holdover.text.turns import Speaker

_CITATION = re.compile("\ue200[^\ue201]*\ue201")
_SPOKEN = ("text", "multimodal_text")
_EVERYONE = "all"  # the recipient of a message that is not a tool call
_MEMORY_TOOL = "bio"


class _Author(Struct, gc=False):
    role: str = ""


class _Content(Struct, gc=False):
    content_type: str = "text"
    parts: list[Any] | None = None
    user_profile: str | None = None
    user_instructions: str | None = None
    model_set_context: str | None = None


class _Metadata(Struct, gc=False):
    is_visually_hidden_from_conversation: bool | None = None
    model_slug: str | None = None
    user_context_message_data: dict[str, Any] | None = None


class _Message(Struct, gc=False):
    author: _Author
    content: _Content | None = None
    create_time: float | None = None
    metadata: _Metadata | None = None
    recipient: str | None = None
    channel: str | None = None


class _Node(Struct, gc=False):
    message: _Message | None = None
    parent: str | None = None


class _Chat(Struct):
    mapping: dict[str, _Node]
    id: str | None = None
    conversation_id: str | None = None
    title: str | None = None
    create_time: float | None = None
    update_time: float | None = None
    current_node: str | None = None


_NO_METADATA = _Metadata()


def is_chat(item: dict[str, Any]) -> bool:
    return ("mapping" in item or "current_node" in item) and ("title" in item or "current_node" in item)


def _text_of_part(part: object) -> str:
    if isinstance(part, str):
        return part
    if not isinstance(part, dict):
        return ""
    if part.get("content_type") == "audio_transcription":
        return str(part.get("text") or "")
    return "[image]" if part.get("content_type") == "image_asset_pointer" else ""


def _text(content: _Content) -> str:
    text = "\n".join(filter(None, map(_text_of_part, content.parts or ())))
    return _CITATION.sub("", text).strip()


def _without_preamble(text: str | None) -> str:
    """ChatGPT puts what the person wrote in backticks, after a sentence of its own."""
    _preamble, fence, rest = (text or "").partition("```")
    return rest.rpartition("```")[0] if fence else text or ""


def _memories(message: _Message, content: _Content, at: str) -> Iterator[Memory]:
    typed = (message.metadata or _NO_METADATA).user_context_message_data or {}
    if typed or content.content_type == "user_editable_context":
        about = typed.get("about_user_message") or _without_preamble(content.user_profile)
        wishes = typed.get("about_model_message") or _without_preamble(content.user_instructions)
        yield Memory(str(about), at)
        yield Memory(str(wishes), at, is_instruction=True)
    elif content.model_set_context:
        yield Memory(re.sub(r"(?m)^\d+\. (?:\[[\d-]+\]\.? )?", "", content.model_set_context), at)
    elif message.recipient == _MEMORY_TOOL:
        yield Memory(_text(content), at)


def _shown(message: _Message, content: _Content) -> Message | None:
    """What the person saw of a message. Thinking, tool output and hidden messages give None."""
    role, at = message.author.role, in_utc(message.create_time)
    if (message.metadata or _NO_METADATA).is_visually_hidden_from_conversation:
        return None
    if role == "assistant" and message.recipient not in (None, _EVERYONE):
        return Message(Speaker.TOOL, str(message.recipient), at)
    if role not in ("user", "assistant") or content.content_type not in _SPOKEN:
        return None
    text = _text(content)
    if not text or message.channel == "analysis":
        return None
    return Message(Speaker.PERSON if role == "user" else Speaker.MODEL, text, at)


def _last_node(chat: _Chat) -> str | None:
    if chat.current_node in chat.mapping:
        return chat.current_node
    parents = {node.parent for node in chat.mapping.values()}
    leaves = {
        name: node.message.create_time or 0
        for name, node in reversed(chat.mapping.items())
        if node.message and name not in parents
    }
    return max(leaves, key=leaves.__getitem__, default=None)


def conversation(item: dict[str, Any]) -> Conversation:
    chat = msgspec.convert(item, _Chat)
    read = Conversation(
        session=chat.id or chat.conversation_id or "",
        title=chat.title or "",
        model="ChatGPT",
        updated=in_utc(chat.update_time or chat.create_time),
    )
    parents = {name: node.parent for name, node in chat.mapping.items()}
    for name, is_abandoned in in_order(parents, _last_node(chat)):
        message = chat.mapping[name].message
        if not message or not message.content:
            continue
        shown = _shown(message, message.content)
        if shown:
            shown.abandoned = is_abandoned
            read.messages.append(shown)
        if not is_abandoned and (not shown or shown.speaker is Speaker.TOOL):
            read.memories += _memories(message, message.content, read.updated)
        if message.metadata and message.metadata.model_slug:
            read.model = message.metadata.model_slug
    return read
