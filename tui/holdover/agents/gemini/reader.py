"""Reads Gemini CLI's records, in which a message is written again each time that it grows."""

import os
import re

from msgspec import Struct, field

from holdover.agents import jsonl
from holdover.agents.record import ANSWERED, IN_TOOL, WAITING, Command, Reader, Record


class Response(Struct):
    output: str = ""


class FunctionResponse(Struct):
    response: Response | None = None


class Part(Struct):
    text: str = ""
    thought: bool = False
    functionResponse: FunctionResponse | None = None


class Arguments(Struct):
    command: str = ""
    file_path: str = ""
    content: str = ""
    old_string: str = ""
    new_string: str = ""


class Call(Struct):
    id: str = ""
    name: str = ""
    status: str = ""
    args: Arguments | None = None
    result: list[Part] | None = None


class Tokens(Struct):
    total: int = 0


class Settings(Struct):
    summary: str = ""


class Line(Struct):
    sessionId: str = ""
    id: str = ""
    type: str = ""
    timestamp: str = ""
    model: str = ""
    content: str | list[Part] | None = None
    tokens: Tokens | None = None
    toolCalls: list[Call] | None = None
    settings: Settings | None = field(default=None, name="$set")
    rewind_to: str | None = field(default=None, name="$rewindTo")


class RecordReader(Reader):
    decoder = jsonl.Decoder(Line)

    def __init__(self, agent: str, path: str, deep: bool) -> None:
        super().__init__(agent, path, deep)
        self.instructions_before: dict[str, int] = {}
        self.last_reply = ""
        self.commands: dict[str, Command] = {}
        self.settled: set[str] = set()
        root = os.path.join(os.path.dirname(os.path.dirname(path)), ".project_root")
        if os.path.isfile(root):
            with open(root, encoding="utf-8", errors="replace") as file:
                self.record.cwd = file.read().strip()

    def forget(self) -> None:
        self.instructions_before.clear()

    def take(self, line: Line) -> None:
        record = self.record
        record.session = record.session or line.sessionId
        if line.timestamp > record.last_active and line.timestamp[:2] == "20":
            record.last_active = line.timestamp
        if line.settings:
            record.title = line.settings.summary or record.title
        if line.rewind_to in self.instructions_before:
            for instruction in record.instructions[self.instructions_before[line.rewind_to] :]:
                instruction.abandoned = True
        is_new = line.id not in self.instructions_before
        self.instructions_before.setdefault(line.id, len(record.instructions))
        parts = line.content if isinstance(line.content, list) else [Part(line.content or "")]
        text = "".join(part.text for part in parts if not part.thought)
        if line.type == "user" and is_new:
            words = re.sub(r"(?s)<(hook_context|session_context)>.*?</\1>", "", text).strip()
            words = words.partition("\n--- Content from referenced files ---")[0]
            if words and not words.startswith("- **Workspace Directories:**"):
                self.instruct(words, line.timestamp)
        elif line.type == "error" and is_new:
            self.fail(text)
        elif line.type == "gemini":
            self.reply(line, text, is_new)

    def reply(self, line: Line, text: str, is_new: bool) -> None:
        record = self.record
        record.model = line.model or record.model
        record.tokens = (line.tokens.total if line.tokens else 0) or record.tokens
        if text and (is_new or line.id == self.last_reply):
            if line.id == self.last_reply and record.replies:
                record.replies.pop()
            record.replies.append(text)
            record.ending, self.last_reply = ANSWERED, line.id
        for call in line.toolCalls or ():
            if call.id not in self.settled:
                self.call(call, call.args or Arguments(), line.timestamp)

    def call(self, call: Call, given: Arguments, at: str) -> None:
        record = self.record
        if call.name == "run_shell_command" and call.id not in self.commands:
            self.commands[call.id] = Command(given.command)
        record.ending = IN_TOOL
        if call.status not in ("success", "error", "cancelled"):
            return
        record.ending = WAITING
        self.settled.add(call.id)
        answers = [part.functionResponse.response for part in call.result or () if part.functionResponse]
        output = "".join(answer.output for answer in answers if answer)
        failed = call.status == "error"
        if call.status == "cancelled":
            self.commands.pop(call.id, None)
        elif call.id in self.commands:
            failed = self.commands[call.id].failed = failed or bool(
                re.search(r"(?m)^Exit Code: -?[1-9]", output)
            )
        elif call.name == "write_file" and not failed:
            self.changed(given.file_path, at).write(given.content)
        elif call.name == "replace" and not failed:
            self.changed(given.file_path, at).edit(given.old_string, given.new_string)
        record.failures += failed

    def finish(self) -> Record:
        self.record.commands = list(self.commands.values())
        self.record.session = self.record.session or os.path.basename(self.record.path).partition(".jsonl")[0]
        return self.record
