"""A client's record of a chat, as one row of a list."""

import os
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from holdover.agents.clients import CLIENTS
from holdover.agents.files import RecordFile, Wanted
from holdover.problems import Problem
from holdover.store import assignments, paths
from holdover.system import spelling
from holdover.text import times
from holdover.text.display import clip
from holdover.text.secrets import mask

if TYPE_CHECKING:
    from holdover.agents.record import Record

_LONGEST_TITLE = 100
_TITLE_SOURCE = 1000  # characters that are masked before a title is cut, so that no secret is cut in two
_PROMPTS_TRIED_AS_TITLE = 5
_MOST_TOKENS = 1 << 40  # A damaged record may give a number that SQLite cannot hold.

_folder_of = cache(spelling.real_if_here)  # Many chats share a folder.


class Chat(NamedTuple):
    path: str
    modified: float
    agent: str
    session: str
    cwd: str
    title: str  # empty if no person said anything
    renamed: bool = False
    last_active: float = 0
    tokens: int = 0
    model: str = ""
    ending: str = ""
    cut_short: bool = False
    project: str = ""  # the name of the project that it was started or put in, whatever its folder


def record_files(near: str = "", session: str = "", *, imported: bool = True) -> list[RecordFile]:
    """Every record, or at least those begun `near` a folder and those whose id begins with `session`."""
    wanted = Wanted(paths.store(), spelling.sure_start(near), session)
    sources = [client for client in CLIENTS.values() if imported or client.command]
    return [file for client in sources for file in client.records(wanted)]


def with_assigned_projects(chats: list[Chat]) -> list[Chat]:
    assigned = assignments.every()
    return [
        chat._replace(project=assigned[chat.session]) if chat.session in assigned else chat for chat in chats
    ]


def as_title(text: str) -> str:
    return clip(mask(text[:_TITLE_SOURCE]), _LONGEST_TITLE)


def _title(record: "Record") -> str:
    if record.subagent_of:
        return ""
    spoken = [said.text for said in record.instructions if not said.housekeeping and not said.question]
    if spoken:
        prompts = (text for text in spoken[:_PROMPTS_TRIED_AS_TITLE] if not text.startswith(("/", "[image]")))
        return record.given_title or record.title or next(prompts, spoken[0])
    if record.memories or record.custom_instructions:
        return record.title
    if record.unknown_shape:
        return "(a record in an unknown shape)"
    if record.damaged:
        return "(a damaged record)"
    return "(no prompt)" if record.tokens else ""


def summary(record: "Record", modified: float, project: str = "") -> Chat:
    return Chat(
        path=record.path,
        modified=modified,
        agent=record.agent,
        session=record.session,
        cwd=_folder_of(record.cwd),
        title=as_title(_title(record)),
        renamed=bool(record.given_title),
        last_active=times.read(record.last_active) or modified,
        tokens=min(record.tokens, _MOST_TOKENS),
        model=record.model,
        ending=mask(record.how_it_ended),
        cut_short=record.cut_short,
        project=project,
    )


def _unreadable(file: RecordFile, cause: object) -> Chat:
    return Chat(
        path=file.path,
        modified=file.modified,
        agent=file.agent,
        session=os.path.basename(file.path).partition(".json")[0],
        cwd="",
        title=as_title(f"(unreadable: {cause})"),
        last_active=file.modified,
        project=file.project,
    )


def skimmed(file: RecordFile) -> Chat:
    """A record's row, from its start and its end."""
    from holdover.agents.record import Depth

    try:
        record = CLIENTS[file.agent].reader()(file.agent, file.path, Depth.TEXT).skim()
    except OSError as error:
        return _unreadable(file, error.strerror)
    except Problem as problem:
        return _unreadable(file, problem)
    return summary(record, file.modified, file.project)


def conversation(chat: Chat, *, only_speech: bool = False) -> "Record":
    """A chat's record with its `turns`. Raises OSError if the client has swept it."""
    from holdover.agents.record import Depth

    depth = Depth.SPEECH if only_speech else Depth.TURNS
    return CLIENTS[chat.agent].reader()(chat.agent, chat.path, depth).read()


def of_session(session: str) -> Chat | None:
    """One session's row, read now and without the catalogue."""
    candidates = with_assigned_projects([skimmed(file) for file in record_files(session=session)])
    return next((chat for chat in candidates if chat.session == session), None)
