"""Streams the chats out of an export, one at a time. Each is told by its shape, never by its file's name."""

import re
from collections.abc import Iterator

import msgspec

from holdover.agents.browser import archives, chatgpt, claude_ai, streaming
from holdover.agents.browser.archives import Document, Unreadable
from holdover.agents.browser.conversation import Conversation, Damaged
from holdover.text.display import clip
from holdover.text.secrets import mask

_LONGEST_ID = 200
_LONGEST_NAME = 80
_STRANGERS_TRIED = 100  # A list that begins with this many things of other shapes is not a list of chats.
_LOOKS_LIKE_CHATS = re.compile(rb'"(?:mapping|chat_messages)"')
_NAMES_A_SHARD = re.compile(rb"conversations-\d+\.zip")


def _conversation(item: object) -> Conversation | None:
    """None for a thing of another shape. Memories that belong to no chat come with no session."""
    if not isinstance(item, dict):
        return None
    site = next((site for site in (claude_ai, chatgpt) if site.is_chat(item)), None)
    if not site:
        return Conversation(memories=claude_ai.memories(item)) if claude_ai.holds_memories(item) else None
    try:
        read: Conversation = site.conversation(item)
    except msgspec.ValidationError as error:
        raise Damaged(str(error)) from None
    if not (0 < len(read.session) <= _LONGEST_ID and read.session.isprintable()):
        raise Damaged("it has no usable id")
    read.updated = max([read.updated, *(message.at for message in read.messages)])
    return read


def _name_of(item: object, number: int) -> str:
    fields = item if isinstance(item, dict) else {}
    name = f"chat {number}"
    if title := fields.get("title") or fields.get("name"):
        name += f" “{clip(mask(str(title)), _LONGEST_NAME)}”"
    if session := fields.get("id") or fields.get("uuid"):
        name += f" ({clip(mask(str(session)), _LONGEST_NAME)})"
    return name


def _in_document(document: Document) -> Iterator[Conversation | Unreadable]:
    """An export holds other JSON too, such as attached files. What is wrong with those is no concern."""
    holds_chats = False
    strangers: list[Unreadable] = []
    try:
        for number, item in enumerate(streaming.items(document), 1):
            try:
                read: Conversation | Unreadable | None = _conversation(item)
            except Damaged as damage:
                read = Unreadable(_name_of(item, number), str(damage))
            if read:
                holds_chats = holds_chats or isinstance(read, Unreadable) or bool(read.session)
                yield read
            else:
                strangers.append(Unreadable(_name_of(item, number), "it has no messages"))
            if holds_chats:
                yield from strangers
                strangers.clear()
            elif len(strangers) > _STRANGERS_TRIED:
                return
    except (Damaged, *archives.UNREADABLE_ZIP) as damage:
        if holds_chats or _LOOKS_LIKE_CHATS.search(document.opening):
            yield Unreadable(document.name, f"{damage}, so it was not read to its end")


def read(path: str) -> Iterator[Conversation | Unreadable]:
    for document in archives.documents(path):
        if isinstance(document, Unreadable):
            yield document
        else:
            yield from _in_document(document)


def is_manifest(path: str) -> bool:
    """claude.ai can send a list of links, where one expects the export itself."""
    return any(
        isinstance(document, Document) and _NAMES_A_SHARD.search(document.opening)
        for document in archives.documents(path)
    )
