"""Reads Gemini CLI's records, in which a message is written again each time that it grows."""

import os
import re

from holdover.agents import jsonl
from holdover.agents.gemini.shapes import Answers, Arguments, Call, Line, Settings
from holdover.agents.jsonl_reader import LinesReader
from holdover.agents.record import Command, Depth, Ending, Record
from holdover.text.turns import Speaker

_INJECTED = r"(?s)<(hook_context|session_context)>.*?</\1>"
_ATTACHED = "\n--- Content from referenced files ---"
_NOT_TYPED = ("- **Workspace Directories:**", "This is the Gemini CLI. We are setting up the context")
_FAILED = r"(?m)^Exit Code: -?[1-9]"
_AROUND_OUTPUT = r"(?m)^(?:</?untrusted_context>|(?:Exit Code|Signal|Process Group PGID): .*)$|^Output: "
_FINISHED = ("success", "error", "cancelled")
_ANSWERS, _ARGUMENTS = jsonl.Decoder(Answers), jsonl.Decoder(Arguments)


def _is_one_object(path: str) -> bool:
    return path.endswith(".json")


def _whole(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


class RecordReader(LinesReader):
    decoder = jsonl.Decoder(Line)

    def __init__(self, agent: str, path: str, depth: Depth) -> None:
        super().__init__(agent, path, depth)
        self.instructions_before: dict[str, int] = {}  # by message id
        self.last_reply_id = ""
        self.commands: dict[str, Command] = {}
        self.begun: set[str] = set()
        self.settled: set[str] = set()
        root = os.path.join(os.path.dirname(os.path.dirname(path)), ".project_root")
        if os.path.isfile(root):
            with open(root, encoding="utf-8", errors="replace") as file:
                self.record.cwd = file.read().strip()

    @classmethod
    def recognises(cls, path: str) -> bool:
        if not _is_one_object(path):
            return super().recognises(path)
        header = cls.decoder.part(_whole(path))
        return header is not None and cls.is_ours(header)

    @classmethod
    def is_ours(cls, line: Line) -> bool:
        return line.type == "gemini" or bool(line.sessionId and not line.type)

    def read(self) -> Record:
        if not _is_one_object(self.record.path):
            return super().read()
        self.feed([_whole(self.record.path)])
        return self.finish()

    def forget(self) -> None:
        self.instructions_before.clear()

    def take(self, line: Line) -> None:
        record = self.record
        record.session = record.session or line.sessionId
        self.saw_time(line.timestamp)
        if line.type:
            self._message(line)
        elif line.rewind_to in self.instructions_before:
            if taken_back := record.instructions[self.instructions_before[line.rewind_to] :]:
                self.rewind_to(taken_back[0])
        elif line.settings or line.sessionId:
            if line.kind == "subagent":
                record.subagent_of = "another chat"
            self._settings(line.settings or line)
        else:
            self.met_unknown_part = True

    def _settings(self, settings: Settings) -> None:
        self.record.title = settings.summary or self.record.title
        self.feed(map(bytes, settings.messages))

    def _message(self, line: Line) -> None:
        is_new = not line.id or line.id not in self.instructions_before
        self.instructions_before.setdefault(line.id, len(self.record.instructions))
        if line.type == "gemini":
            self._model_message(line, is_new=is_new)
        elif not is_new:
            return
        elif line.type == "user":
            self._user_message(line.text(), line.timestamp)
        elif line.type == "error":
            self.service_failed(line.text())
        elif line.text().startswith("Request cancelled"):
            self.interrupted()
        elif line.type not in ("info", "warning"):
            self.met_unknown_part = True

    def _user_message(self, text: str, at: str) -> None:
        words = re.sub(_INJECTED, "", text).strip().partition(_ATTACHED)[0]
        if words.startswith("<state_snapshot>"):
            self.compacted(at)
        elif words and not words.startswith(_NOT_TYPED) and not self.record.subagent_of:
            self.instruct(words, at)

    def _model_message(self, line: Line, *, is_new: bool) -> None:
        record, text = self.record, line.text()
        record.model = line.model or record.model
        if line.tokens:
            record.tokens = line.tokens.total or record.tokens
        if text and line.id and line.id == self.last_reply_id:
            self._grow_reply(text)
        elif text and (is_new or line.id == next(reversed(self.instructions_before))):
            self.reply(text, line.timestamp)
            self.last_reply_id = line.id
        for call in line.toolCalls or ():
            if call.id not in self.settled:
                self._call(call, _ARGUMENTS.part(call.args) or Arguments(), line.timestamp)

    def _grow_reply(self, text: str) -> None:
        record = self.record
        record.replies[-1] = text
        for turn in reversed(record.turns):
            if turn.speaker is Speaker.MODEL:
                turn.text = text
                break

    def _call(self, call: Call, given: Arguments, at: str) -> None:
        if call.id not in self.begun:
            self.begun.add(call.id)
            self.tool_began(call.id, call.name, given.command or given.file_path or given.pattern, at)
            if call.name == "run_shell_command":
                self.commands[call.id] = Command(given.command)
        if call.status not in _FINISHED:
            self.record.ending = Ending.IN_TOOL
            return
        self.record.ending = Ending.WAITING
        self.settled.add(call.id)
        if call.status == "cancelled":
            self.commands.pop(call.id, None)
            self.refused_tool()
            self.tool_ended(call.id, failed=True)
        else:
            self._result(call, given, at)

    def _result(self, call: Call, given: Arguments, at: str) -> None:
        command, output = self.commands.get(call.id), call.output()
        # A command that fails still has the status "success".
        failed = call.status == "error" or bool(command and re.search(_FAILED, output))
        self.tool_ended(call.id, failed=failed)
        if failed:
            self.record.failures += 1
            if command:
                self.command_failed(command, re.sub(_AROUND_OUTPUT, "", output))
        elif command:
            command.failed = False
        elif call.name == "ask_user":
            answers = (_ANSWERS.part(output) or Answers()).answers
            for number, asked in enumerate(given.questions):
                self.answer(asked.question, [answers.get(str(number), "")], at)
        elif call.name == "write_file" and self.wants_work:
            self.changed(given.file_path, at).write(given.content)
        elif call.name == "replace" and self.wants_work:
            self.changed(given.file_path, at).edit(given.old_string, given.new_string)

    def finish(self) -> Record:
        record = self.record
        record.commands = list(self.commands.values())
        record.session = record.session or os.path.basename(record.path).partition(".json")[0]
        return super().finish()
