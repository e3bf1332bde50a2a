"""Pairs Claude Code's tool calls with their results."""

from collections.abc import Callable

from holdover.agents import jsonl
from holdover.agents.claude.shapes import Answers, Block, Line, ToolInput, ToolSubject, text_of
from holdover.agents.reader import Reader
from holdover.agents.record import Command
from holdover.text.turns import Delivery

_CHANGING = frozenset(("Bash", "PowerShell", "Write", "Edit", "MultiEdit", "NotebookEdit"))
_DELEGATING = ("Task", "Agent")
_REFUSED = "The user doesn't want to"
_LONGEST_ANSWERS = 20_000
_INPUT, _SUBJECT, _ANSWERS = jsonl.Decoder(ToolInput), jsonl.Decoder(ToolSubject), jsonl.Decoder(Answers)
_OUTPUT: jsonl.Decoder[str | list[Block]] = jsonl.Decoder(str | list[Block])  # type: ignore[arg-type]


class Tools:
    def __init__(self, reader: Reader, is_replay: Callable[[str | None], bool]) -> None:
        self.reader = reader
        self.is_replay = is_replay
        self.awaited: dict[str, Command | ToolInput] = {}
        self.delegated = False

    def call(self, line: Line, block: Block, at: str) -> None:
        reader = self.reader
        if reader.wants_work and block.name in _CHANGING:
            self._await_change(block)
        elif reader.wants_turns and not line.isSidechain and not self.is_replay(block.id):
            subject = _SUBJECT.part(block.input) if reader.wants_subjects else None
            reader.tool_began(block.id, block.name, subject.text() if subject else "", at)
        elif block.name in _DELEGATING:
            self.delegated = True

    def _await_change(self, block: Block) -> None:
        if self.is_replay(block.id) or not (given := _INPUT.part(block.input)):
            return
        if given.command:
            command = self.awaited[block.id] = Command(given.command)
            self.reader.record.commands.append(command)
        else:
            self.awaited[block.id] = given

    def result(self, line: Line, block: Block, at: str) -> None:
        call = self.awaited.pop(block.tool_use_id, None)
        if self.reader.wants_turns:
            self.reader.tool_ended(block.tool_use_id, failed=bool(block.is_error))
        if block.is_error:
            self._error(line, block, call, at)
        elif type(call) is Command:
            call.failed = False
        elif type(call) is ToolInput:
            self._edit(call, at)
        elif len(line.toolUseResult) < _LONGEST_ANSWERS and b'"answers"' in bytes(line.toolUseResult):
            self._answers(line, at)

    def _answers(self, line: Line, at: str) -> None:
        answered = _ANSWERS.part(line.toolUseResult)
        if answered and not line.isSidechain and not self.is_replay(line.uuid):
            for question, answer in answered.answers.items():
                self.reader.answer(question, [answer] if isinstance(answer, str) else answer, at)

    def _error(self, line: Line, block: Block, call: Command | ToolInput | None, at: str) -> None:
        if self.is_replay("result" + (block.tool_use_id or line.uuid or "")):
            return
        output = text_of(_OUTPUT.part(block.content))
        command = call if isinstance(call, Command) else None
        if output.startswith(_REFUSED) or line.toolDenialKind:
            self._refusal(line, output, command, at)
            return
        self.reader.record.failures += 1
        if command and line.toolCallEnded != "end_unknown":
            self.reader.command_failed(command, output)

    def _refusal(self, line: Line, output: str, command: Command | None, at: str) -> None:
        # Esc during a running tool is worded as a refusal too, but that command did start.
        if line.toolCallEnded != "stopped_during_run":
            if output.startswith(_REFUSED) or line.userFeedback:
                self.reader.refused_tool()
            if command:
                self._never_ran(command)
        if words := line.userFeedback or output.partition("the user said:")[2].strip():
            self.reader.instruct(words, at, Delivery.REFUSAL)

    def _never_ran(self, command: Command) -> None:
        commands = self.reader.record.commands
        del commands[next(index for index in reversed(range(len(commands))) if commands[index] is command)]

    def _edit(self, given: ToolInput, at: str) -> None:
        path = given.file_path or given.notebook_path
        if not path:
            return
        expected = self.reader.changed(path, at)
        if given.content is not None:
            expected.write(given.content)
            return
        for edit in given.edits or [given]:
            expected.edit(edit.old_string, edit.new_string, everywhere=bool(edit.replace_all))
