"""Reads Qwen Code's records. They mark neither an interruption nor a failure of the model's service."""

import os

from holdover.agents import jsonl
from holdover.agents.jsonl_reader import LinesReader
from holdover.agents.qwen.shapes import Arguments, Call, Display, Line, Payload, Result
from holdover.agents.record import Depth, Record
from holdover.agents.tool_calls import Action, Edit, ToolCalls
from holdover.text.turns import Delivery

_ARGUMENTS, _DISPLAY, _PAYLOAD = jsonl.Decoder(Arguments), jsonl.Decoder(Display), jsonl.Decoder(Payload)
_TEXT = jsonl.Decoder(str)
_NOT_TYPED = ("<qwen:", "<system-reminder>", "<task-notification>")
_TYPED_MID_TURN = "mid_turn_user_message"
_FAREWELLS = ("/quit", "/exit")


def _action(call: Call) -> Action:
    given = _ARGUMENTS.part(call.args) or Arguments()
    if call.name == "run_shell_command":
        return Action(command=given.command)
    if call.name == "write_file":
        return Action(path=given.file_path, content=given.content)
    if call.name == "edit":
        return Action(
            path=given.file_path, edits=[Edit(given.old_string, given.new_string, given.replace_all)]
        )
    return Action(subject=given.pattern or given.file_path)


def _payload(line: Line) -> Payload:
    return _PAYLOAD.part(line.systemPayload) or Payload()


def _is_typed(line: Line) -> bool:
    if line.provenance:
        return line.provenance == "real_user"
    return line.subtype in ("", _TYPED_MID_TURN)  # Older releases give no provenance.


class RecordReader(LinesReader):
    decoder = jsonl.Decoder(Line)

    def __init__(self, agent: str, path: str, depth: Depth) -> None:
        super().__init__(agent, path, depth)
        self.calls = ToolCalls(self)
        self.instructions_up_to: dict[str | None, int] = {}  # by line

    @classmethod
    def is_ours(cls, line: Line) -> bool:
        return bool(line.uuid and line.sessionId and line.parts())

    def forget(self) -> None:
        self.instructions_up_to.clear()

    def take(self, line: Line) -> None:
        record = self.record
        if line.isSidechain or line.uuid in self.instructions_up_to:
            return
        record.cwd = record.cwd or line.cwd
        record.session = line.sessionId or record.session
        self.saw_time(line.timestamp)
        if line.type == "user":
            self._user_message(line)
        elif line.type == "assistant":
            self._model_message(line)
        elif line.toolCallResult:
            self._result(line.toolCallResult, line.timestamp)
        elif line.type == "system":
            self._system_line(line)
        else:
            self.met_unknown_part = True
        if line.uuid:
            self.instructions_up_to[line.uuid] = len(record.instructions)

    def _user_message(self, line: Line) -> None:
        if not _is_typed(line):
            return
        # The parts also hold what hooks, commands and @files added to the person's words.
        texts = (part.text for part in line.parts() if not part.text.lstrip().startswith(_NOT_TYPED))
        words = _payload(line).displayText or next(filter(None, texts), "")
        if words:
            delivery = Delivery.MID_TURN if line.subtype == _TYPED_MID_TURN else Delivery.PROMPT
            self.instruct(words, line.timestamp, delivery)

    def _model_message(self, line: Line) -> None:
        record = self.record
        record.model = line.model or record.model
        if line.usageMetadata:
            record.tokens = line.usageMetadata.totalTokenCount or record.tokens
        if text := "".join(part.text for part in line.parts() if not part.thought).strip():
            self.reply(text, line.timestamp)
        for call in filter(None, (part.functionCall for part in line.parts())):
            self.calls.began(call.id, call.name, _action(call), line.timestamp)

    def _result(self, result: Result, at: str) -> None:
        display = _DISPLAY.part(result.resultDisplay) or Display(
            output=_TEXT.part(result.resultDisplay) or ""
        )
        has_started = result.executionStatus != "not_started"
        if result.status == "cancelled":
            if has_started:
                self.calls.gave_no_result(result.callId)
            else:
                self.calls.refused(result.callId)
            self.interrupted()  # Either ends the turn.
        elif not has_started:
            self.calls.never_ran(result.callId)
            self.record.failures += 1
        elif result.status == "error" or display.exitCode:
            self.calls.failed(result.callId, display.output)
        else:
            self.calls.succeeded(result.callId, at)
            for answered in display.answers:
                self.answer(answered.question, [answered.answer], at)

    def _system_line(self, line: Line) -> None:
        record = self.record
        if line.subtype == "custom_title":
            payload = _payload(line)
            if payload.titleSource == "auto":
                record.title = payload.customTitle
            else:
                record.given_title = payload.customTitle
        elif line.subtype == "chat_compression":
            self.compacted(line.timestamp)
            if compaction := _payload(line).info:
                record.tokens = compaction.newTokenCount or record.tokens
        elif line.subtype == "slash_command":
            self._command(_payload(line), line.timestamp)
        elif line.subtype == "rewind":
            self._rewind(line.parentUuid)

    def _command(self, payload: Payload, at: str) -> None:
        # One that is sent to the model has a user's line too.
        if payload.phase == "invocation" and not payload.sentToModel:
            self.instruct(payload.rawCommand, at, housekeeping=True)
            self.record.closed = payload.rawCommand in _FAREWELLS

    def _rewind(self, last_kept: str | None) -> None:
        kept = self.instructions_up_to.get(last_kept) if last_kept else 0
        if kept is not None and kept < len(self.record.instructions):
            self.rewind_to(self.record.instructions[kept])

    def finish(self) -> Record:
        record = self.record
        record.session = record.session or os.path.basename(record.path).partition(".json")[0]
        return super().finish()
