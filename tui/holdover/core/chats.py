"""A client's record of a chat, as one row of a list."""

import os
from typing import TYPE_CHECKING, NamedTuple

from holdover.agents import files
from holdover.agents.clients import CLIENTS
from holdover.agents.files import RecordFile
from holdover.text import times
from holdover.text.display import clip
from holdover.text.letters import caseless
from holdover.text.secrets import mask

if TYPE_CHECKING:
    from holdover.agents.record import Record


class Chat(NamedTuple):
    path: str
    modified: float
    agent: str
    session: str
    cwd: str
    title: str  # empty if nobody said anything
    renamed: bool = False
    last_active: float = 0
    tokens: int = 0
    model: str = ""
    ending: str = ""
    cut_short: bool = False


def summary(record: "Record", modified: float) -> Chat:
    spoken = [found.text for found in record.instructions if not found.housekeeping][:5]
    first = next(
        (text for text in spoken if not text.startswith(("/", "[image]"))), spoken[0] if spoken else ""
    )
    fallback = "(a damaged record)" if record.damaged else "(no prompt)" if record.tokens else ""
    title = (record.given_title or record.title or first) if first else fallback
    return Chat(
        record.path, modified, record.agent, record.session, record.cwd, clip(mask(title[:1000]), 100),
        bool(record.given_title), times.read(record.last_active) or modified, min(record.tokens, 1 << 40),
        record.model, mask(record.ending), record.cut_short,
    )  # fmt: skip


def digest(file: RecordFile, whole: bool = False) -> tuple[Chat, str, bytes]:
    """A record's row and, when it is read whole, its distinct words and all that was said."""
    try:
        reader = CLIENTS[file.agent].reader()(file.agent, file.path, False)
        record = reader.read() if whole else reader.skim()
    except OSError as error:
        name = os.path.basename(file.path).partition(".jsonl")[0]
        title = f"(unreadable: {error.strerror})"
        return Chat(file.path, file.modified, file.agent, name, "", title, last_active=file.modified), "", b""
    chat = summary(record, file.modified)
    if not whole:
        return chat, "", b""
    said = mask("\n".join([*(found.text for found in record.instructions), *record.replies]))
    # A query word has no spaces, so it is in the text exactly when it is in one of the text's words.
    return chat, " ".join({*caseless(f"{chat.title} {said}").replace("\0", " ").split()}), said.encode()


def of_session(session: str) -> Chat | None:
    """One session's row, read now and without the catalogue."""
    names = (f"{session}.jsonl", f"-{session[:8]}.jsonl")
    found = (
        digest(file)[0]
        for file in files.records(named=session[:8])
        if any(name in file.path for name in names)
    )
    return next((chat for chat in found if chat.session == session), None)
