"""All that the other layers know of a client. A client's folder overrides what applies to it.

Every hook and note imports every client's `client.py`, so those import their reader and their set-up
inside the methods that need them.
"""

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from holdover.agents import hooks, note_forms
from holdover.agents.files import RecordFile, Wanted
from holdover.agents.hooks import Answer, Event, EventKind
from holdover.agents.note_forms import NoteForm
from holdover.system import IS_WINDOWS
from holdover.system.shells import Shell

if TYPE_CHECKING:
    from holdover.agents.reader import Reader
    from holdover.agents.sample import SampleChat
    from holdover.agents.setup_plan import Installation, Plan

# Newer versions of Node name the process after its first thread.
NODE_PROCESS_NAMES = ("node", "node.exe", "MainThread", "node-MainThread")
_UUID_LENGTH = 36


class Client:
    name = ""  # its folder here, and the `agent` of its boards
    label = ""
    command = ""  # empty for a source of chats that is no program, and so has no set-up
    folder_variable = ""  # moves its folder

    def folder(self) -> str:
        """Where it keeps its settings."""
        return os.path.abspath(os.path.expanduser(os.environ.get(self.folder_variable) or f"~/.{self.name}"))

    def records_folder(self) -> str:
        return self.folder()

    def location_variables(self) -> tuple[str, ...]:
        """Every variable that moves its records."""
        return (self.folder_variable,)

    # Its records.

    id_characters = 8  # how many of a UUID's first characters tell its sessions apart

    def short_id(self, session: str) -> str:
        """Enough of a session's id to name it."""
        return session[: self.id_characters] if len(session) == _UUID_LENGTH else session

    def records(self, wanted: Wanted) -> Iterable[RecordFile]:
        """One for each chat, found as cheaply as can be. It may give more than was wanted."""
        return ()

    def reader(self) -> "type[Reader]":
        raise NotImplementedError

    def context_size(self, path: str) -> int:
        """The tokens that a chat's next turn will send, or 0 if unknown. Each prompt's hook asks."""
        return 0

    def titles(self) -> dict[str, str]:
        """By session, the titles that it keeps outside its records."""
        return {}

    def days_kept(self) -> float | None:
        """How long it keeps a record, if it sweeps them."""
        return None

    def resume_command(self, session: str) -> list[str] | None:
        return None

    # Which session is calling, and whether a session is still open.

    session_variable = ""  # holds the session's id in the commands that it runs
    inside_variable = ""  # is set in those commands, even where the session's id is not
    pid_variable = ""  # holds its own process id in those commands
    process_names: tuple[str, ...] = ()
    mcp_session_key = ""  # holds the session's id in the `_meta` of its MCP calls
    shares_process = False  # one process serves many sessions, so the process says little about any one
    reports_end = True  # a session whose end hook never ran can be taken to have died
    trusted_while_idle = float(
        "inf"
    )  # seconds of silence after which its word that a chat is open is in doubt
    open_while_hooked = False  # it marks no session as open, so its start and end hooks stand in for that
    open_list = ""  # the folder, in its own, where it marks its open sessions

    def lists_open_sessions(self) -> bool:
        """Whether a session that `open_sessions` leaves out is sure to be closed."""
        return bool(self.open_list) and os.path.isdir(os.path.join(self.folder(), self.open_list))

    def open_sessions(self) -> dict[str, bool | None]:
        """Sessions that it has marked as open: True if they are, False if it died, None if in doubt."""
        return {}

    def holds_open(self, session: str) -> bool:
        """In place of `open_sessions`, for a client that leaves its mark beside each chat's record."""
        return False

    def sessions_by_process(self) -> dict[str, str]:
        """The session that each of its processes is in now, by the process's fingerprint."""
        return {}

    # Its hooks. The defaults are the dialect that most clients share.

    hook_events: dict[str, EventKind] = hooks.COMMON_EVENTS
    hook_shell = Shell.POSIX  # what runs a hook's command
    windows_hook_shell = Shell.NONE
    permission_event = ""  # the event that `permit` answers
    record_prefix = ""  # of a record's file name, which tells whose event it is when the hook was not told
    drops_context_after_clear = False  # so that the brief has to wait for the next prompt
    drops_context_after_compaction = False  # likewise

    def read_event(self, payload: dict[str, Any], arguments: list[str]) -> Event | None:
        """None for an event that is of no interest. `arguments` follow `holdover hook NAME`."""
        return hooks.read_common(payload, self.hook_events)

    def permit(self, payload: dict[str, Any], arguments: list[str]) -> dict[str, Any] | None:
        """The answer that spares the person a question, if the event asks about a pre-allowed tool call."""
        return None

    def write_answer(self, event: Event, answer: Answer) -> dict[str, Any]:
        return hooks.write_common(event, answer)

    # What the model is told. The note's form passes each client's permission rules, and no shell alters it.

    windows_note_form = note_forms.POSIX_OR_POWERSHELL
    recover_skill = ""  # what the person types to have the model take over a dead chat

    def note_form(self, *, windows: bool = IS_WINDOWS) -> NoteForm:
        return self.windows_note_form if windows else note_forms.POSIX

    # The demo, which asks only the default client.

    sample_model = ""

    def write_sample(self, chat: "SampleChat") -> None:
        raise NotImplementedError

    # Set-up.

    def is_installed(self) -> bool:
        from holdover.system import programs

        return bool(self.command and programs.find(self.command))

    def plan(self, installation: "Installation") -> "Plan":
        """What `setup` writes, and what `doctor` checks."""
        raise NotImplementedError
