"""Brings the chats of a claude.ai or ChatGPT export into a project."""

import os
import sqlite3
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from holdover.agents.browser import exports, library
from holdover.agents.browser.archives import Unreadable
from holdover.agents.browser.conversation import Conversation, Memory, from_stored
from holdover.agents.browser.library import Outcome
from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store import paths
from holdover.text.secrets import mask

_MEMORIES_TITLE = "Memories and custom instructions"
_BYTES_A_COMMIT = 16_000_000  # Other commands wait for each commit, and an interruption loses no more.


@dataclass
class Imported:
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    empty: int = 0  # chats with no words in them, which are left out
    damaged: list[Unreadable] = field(default_factory=list)
    memories_session: str = ""  # holds the export's memories and custom instructions, if it had any


def _put(database: sqlite3.Connection, place: Place, chat: Conversation) -> tuple[Outcome, int]:
    """What became of the chat, and its size."""
    body = chat.stored()
    return library.put(database, chat.session, place.project.name, chat.updated, body), len(body)


def _keep_memories(database: sqlite3.Connection, place: Place, memories: list[Memory]) -> str:
    """Adds them to the project's one chat of memories, newest first, and returns its session."""
    session = library.MEMORIES_PREFIX + paths.checksum(place.project.key)
    for memory in memories:
        memory.text = mask(memory.text)
    if earlier := library.body_of_session(database, session):
        memories += from_stored(earlier).memories
    oldest_first = sorted(memories, key=lambda memory: memory.at)
    distinct = {memory.text: memory for memory in oldest_first}.values()
    newest_first = sorted(distinct, key=lambda memory: memory.at, reverse=True)
    chat = Conversation(session, _MEMORIES_TITLE, updated=newest_first[0].at, memories=newest_first)
    _put(database, place, chat)
    return session


def _refusal(path: str, imported: Imported) -> Problem:
    if imported.damaged:
        first = imported.damaged[0]
        return Problem(f"{first.name}: {first.cause}; nothing was imported")
    if exports.is_manifest(path):
        return Problem(f"{path}: it only lists an export's zips; download them to a folder, and import that")
    return Problem(f"{path}: not a claude.ai or ChatGPT export; no chat was found in it")


def import_export(place: Place, path: str, progress: Callable[[int], object] | None = None) -> Imported:
    """`progress` is told how many chats have been read. A second import of the same chats changes nothing."""
    if not os.path.exists(path):
        raise Problem(f"{path}: no such file or folder")
    imported = Imported()
    memories: dict[str, Memory] = {}  # by text, since ChatGPT repeats them in each chat
    uncommitted = 0
    with library.opened(place.store.local(library.FILE_NAME), for_writing=True) as database:
        for chat in exports.read(path):
            if isinstance(chat, Unreadable):
                imported.damaged.append(chat._replace(name=mask(chat.name)))
                continue
            for memory in chat.memories:
                if memory.text.strip() and memory.at >= memories.get(memory.text, memory).at:
                    memories[memory.text] = memory
            chat.memories = []
            if not chat.messages:
                imported.empty += bool(chat.session)
                continue
            if not imported.outcomes:
                place.register()
            outcome, size = _put(database, place, chat)
            imported.outcomes[outcome] += 1
            uncommitted += size
            if uncommitted > _BYTES_A_COMMIT:
                database.commit()
                uncommitted = 0
            if progress:
                progress(imported.outcomes.total())
        if memories:
            place.register()
            imported.memories_session = _keep_memories(database, place, list(memories.values()))
    if not (imported.outcomes or imported.empty or memories):
        raise _refusal(path, imported)
    return imported
