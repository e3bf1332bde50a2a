"""Reads Copilot CLI's records: a log of events, with the title in a file beside it."""

import os
import re
from collections.abc import Callable
from contextlib import suppress

import yaml

from holdover.agents import jsonl
from holdover.agents.copilot.shapes import Arguments, Data, Error, Line
from holdover.agents.jsonl_reader import LinesReader
from holdover.agents.record import Depth, Instruction, Record
from holdover.agents.tool_calls import Action, Edit, ToolCalls
from holdover.text.turns import Delivery

_DATA, _ARGUMENTS, _TEXT = jsonl.Decoder(Data), jsonl.Decoder(Arguments), jsonl.Decoder(str)
_YAML_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # Either reads every value as text.
_EVENT_START = rb'(?=\{"type":"[\w.]+","data":)'
_LONGEST_SPLIT_EVENT = 1 << 16
_EXIT_LINE = r"<(?:shellId: \S+ completed|exited) with exit code (-?\d+)>\Z"
_ANSWER = r"(?s)User (?:selected|responded): (.+)"
_OF_TOOLS = ("tool.execution_start", "tool.execution_complete")


def _action(name: str, given: Arguments) -> Action:
    if name in ("bash", "powershell"):
        return Action(command=given.command)
    if name == "create":
        return Action(path=given.path, content=given.file_text)
    if name == "edit":
        return Action(path=given.path, edits=[Edit(given.old_str, given.new_str)])
    if name == "apply_patch":
        return Action(patch=given.input)
    return Action(subject=given.pattern or given.path)


def _arguments(data: Data) -> Arguments:
    return _ARGUMENTS.part(data.arguments) or Arguments(input=_TEXT.part(data.arguments) or "")


def _workspace(folder: str) -> dict[str, str]:
    path = os.path.join(folder, "workspace.yaml")
    with suppress(OSError, yaml.YAMLError, AttributeError), open(path, "rb") as file:
        return {key: value for key, value in yaml.load(file, _YAML_LOADER).items() if isinstance(value, str)}
    return {}


class RecordReader(LinesReader):
    decoder = jsonl.Decoder(Line)

    def __init__(self, agent: str, path: str, depth: Depth) -> None:
        super().__init__(agent, path, depth)
        self.calls = ToolCalls(self)
        self.prompts: dict[str, Instruction] = {}  # by event
        self.questions: dict[str, str] = {}  # by call
        self.shell_calls: set[str] = set()
        self.split_event = b""
        self.handlers: dict[str, Callable[[Line, Data], None]] = {
            "session.start": self._start,
            "user.message": self._user_message,
            "assistant.message": self._model_message,
            "session.usage_record": self._usage,
            "tool.user_requested": self._person_s_command,
            "tool.execution_start": self._call,
            "tool.execution_complete": self._result,
            "session.compaction_complete": self._compaction,
            "session.snapshot_rewind": self._rewind,
            "session.error": lambda _, data: self.service_failed(data.message),
            "abort": lambda *_: self.interrupted(),
        }

    @classmethod
    def is_ours(cls, line: Line) -> bool:
        return line.type in ("session.start", "user.message") and len(line.data) > 0

    def take_unreadable(self, line: bytes) -> None:
        """Copilot CLI has glued events into one line, and split one at a line break in its text."""
        continuation, *beginnings = re.split(_EVENT_START, line.rstrip(b"\r\n"))
        if self.split_event and (continuation or not beginnings):
            self.record.damaged -= 1  # It is counted again below, if it is still not whole.
            beginnings.insert(0, self.split_event + b"\\n" + continuation)
        else:
            super().take_unreadable(continuation)
        self.split_event = b""
        for piece in beginnings:
            if event := self.decoder.part(piece):
                self.take(event)
            else:
                self.record.damaged += 1
                self.split_event = piece if len(piece) < _LONGEST_SPLIT_EVENT else b""

    def take(self, line: Line) -> None:
        self.split_event = b""
        self.saw_time(line.timestamp)
        if line.type == "session.shutdown":
            self.record.closed = True
        elif line.type in self.handlers:
            data = _DATA.part(line.data)
            if data is None:
                self.record.damaged += 1
            elif not (line.agentId or data.parentToolCallId) or (line.type in _OF_TOOLS and self.wants_work):
                self.handlers[line.type](line, data)  # Of a subagent, only its work counts.
        elif "." not in line.type:
            self.met_unknown_part = True

    def _start(self, _: Line, data: Data) -> None:
        self.record.session = data.sessionId
        if data.context:
            self.record.cwd = data.context.cwd

    def _user_message(self, line: Line, data: Data) -> None:
        is_typed = data.source in (None, "", "user") and not data.isAutopilotContinuation
        if is_typed and data.content.strip():
            delivery = Delivery.MID_TURN if data.delivery == "steering" else Delivery.PROMPT
            self.prompts[line.id] = self.instruct(data.content, line.timestamp, delivery)

    def _model_message(self, line: Line, data: Data) -> None:
        self.record.model = data.model or self.record.model
        if data.content.strip():
            self.reply(data.content, line.timestamp)

    def _usage(self, _: Line, data: Data) -> None:
        if data.usage:
            self.record.tokens = data.usage.inputTokens + data.usage.outputTokens or self.record.tokens

    def _person_s_command(self, line: Line, data: Data) -> None:
        self.instruct(f"!{_arguments(data).command}", line.timestamp, housekeeping=True)

    def _call(self, line: Line, data: Data) -> None:
        given = _arguments(data)
        action = _action(data.toolName, given)
        self.calls.began(data.toolCallId, data.toolName, action, line.timestamp)
        if action.command:
            self.shell_calls.add(data.toolCallId)
        elif data.toolName == "ask_user":
            self.questions[data.toolCallId] = given.question

    def _result(self, line: Line, data: Data) -> None:
        call_id = data.toolCallId
        output = data.result.content if data.result else ""
        if data.isUserRequested:
            return
        if not data.success:
            self._error(call_id, data.error if isinstance(data.error, Error) else Error(data.error or ""))
        elif call_id in self.shell_calls:
            self._shell_result(data, output, line.timestamp)
        else:
            self.calls.succeeded(call_id, line.timestamp)
            if call_id in self.questions and (answer := re.match(_ANSWER, output)):
                self.answer(self.questions[call_id], [answer[1]], line.timestamp)

    def _error(self, call_id: str, error: Error) -> None:
        if error.code == "rejected":
            self.calls.refused(call_id)
        elif error.code == "denied":
            self.calls.never_ran(call_id)
        else:
            self.calls.failed(call_id, error.message)

    def _shell_result(self, data: Data, output: str, at: str) -> None:
        """A command that fails is a success too. Older releases give its status only in the text."""
        status = data.shellExecution.exitCode if data.shellExecution else None
        if status is None and (exit_line := re.search(_EXIT_LINE, output)):
            status = int(exit_line[1])
        if status is None:
            self.calls.gave_no_result(data.toolCallId)
        elif status:
            self.calls.failed(data.toolCallId, re.sub(_EXIT_LINE, "", output))
        else:
            self.calls.succeeded(data.toolCallId, at)

    def _compaction(self, line: Line, data: Data) -> None:
        if data.success:
            self.compacted(line.timestamp)
            self.record.tokens = data.postCompactionTokens or self.record.tokens

    def _rewind(self, _: Line, data: Data) -> None:
        if data.upToEventId in self.prompts:
            self.rewind_to(self.prompts[data.upToEventId])

    def finish(self) -> Record:
        record, folder = self.record, os.path.dirname(self.record.path)
        workspace = _workspace(folder)
        record.session = record.session or os.path.basename(folder)
        record.cwd = record.cwd or workspace.get("cwd", "")
        record.title = workspace.get("name") or workspace.get("summary", "")
        if workspace.get("user_named") == "true":
            record.given_title = record.title
        return super().finish()
