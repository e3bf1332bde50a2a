"""Pairs tool calls with their results, for a client that gives each call an id and one result."""

from collections.abc import Sequence
from typing import NamedTuple

from holdover.agents import patches
from holdover.agents.reader import Reader
from holdover.agents.record import Command, Ending


class Edit(NamedTuple):
    old: str
    new: str
    everywhere: bool = False


class Action(NamedTuple):
    """What a call sets out to do, whatever its client calls the tool and its arguments."""

    command: str = ""
    path: str = ""
    content: str | None = None  # all that is written to `path`
    edits: Sequence[Edit] = ()
    patch: str = ""
    subject: str = ""  # what it is about, if that is no command and no file


class ToolCalls:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._awaited: dict[str, Action] = {}
        self._commands: dict[str, Command] = {}

    def began(self, call_id: str, name: str, action: Action, at: str) -> None:
        reader = self.reader
        reader.record.ending = Ending.IN_TOOL
        reader.tool_began(call_id, name, action.command or action.path or action.subject, at)
        self._awaited[call_id] = action
        if action.command and reader.wants_work:
            self._commands[call_id] = Command(action.command)
            reader.record.commands.append(self._commands[call_id])

    def succeeded(self, call_id: str, at: str) -> None:
        action, command = self._settle(call_id, failed=False)
        if command:
            command.failed = False
        elif self.reader.wants_work:
            self._change_files(action, at)

    def failed(self, call_id: str, output: str) -> None:
        _, command = self._settle(call_id, failed=True)
        self.reader.record.failures += 1
        if command:
            self.reader.command_failed(command, output)

    def gave_no_result(self, call_id: str) -> None:
        """It started, and was then stopped or left to run in the background."""
        self._settle(call_id, failed=None)

    def never_ran(self, call_id: str) -> None:
        _, command = self._settle(call_id, failed=True)
        if command:
            record = self.reader.record
            record.commands = [other for other in record.commands if other is not command]

    def refused(self, call_id: str) -> None:
        self.never_ran(call_id)
        self.reader.refused_tool()

    def _settle(self, call_id: str, *, failed: bool | None) -> tuple[Action, Command | None]:
        if self.reader.record.ending is Ending.IN_TOOL:
            self.reader.record.ending = Ending.WAITING
        self.reader.tool_ended(call_id, failed=failed)
        return self._awaited.pop(call_id, Action()), self._commands.pop(call_id, None)

    def _change_files(self, action: Action, at: str) -> None:
        if action.patch:
            patches.apply(self.reader, patches.changes_in(action.patch), at)
        elif action.path and action.content is not None:
            self.reader.changed(action.path, at).write(action.content)
        elif action.path:
            for edit in action.edits:
                self.reader.changed(action.path, at).edit(edit.old, edit.new, everywhere=edit.everywhere)
