"""Reads Pi's records, which are trees: the conversation is the path from the last entry back to the root."""

import os
import re

from holdover.agents import jsonl
from holdover.agents.jsonl_reader import LinesReader
from holdover.agents.pi.shapes import Arguments, Block, Line, Message
from holdover.agents.record import Depth, Record
from holdover.agents.tool_calls import Action, Edit, ToolCalls
from holdover.text.turns import Delivery, Turn

_ARGUMENTS = jsonl.Decoder(Arguments)
_SKILL = r'(?s)\A<skill name="([^"]+)".*</skill>\s*'  # what Pi puts in place of /skill:NAME
_EXIT_LINE = r"Command exited with code \d+\Z"
_BOOKKEEPING = (
    "model_change",
    "thinking_level_change",
    "custom",
    "custom_message",
    "label",
    "branch_summary",
)


def _action(call: Block) -> Action:
    given = _ARGUMENTS.part(call.arguments) or Arguments()
    if call.name in ("bash", "powershell"):
        return Action(command=given.command)
    if call.name == "write":
        return Action(path=given.path, content=given.content)
    if call.name == "edit":
        edits = [Edit(edit.oldText, edit.newText) for edit in given.edits or [given]]
        return Action(path=given.path, edits=edits)
    return Action(subject=given.pattern or given.path)


class RecordReader(LinesReader):
    decoder = jsonl.Decoder(Line)

    def __init__(self, agent: str, path: str, depth: Depth) -> None:
        super().__init__(agent, path, depth)
        self.calls = ToolCalls(self)
        self.is_working = False  # the model's last message called a tool
        self.parents: dict[str, str | None] = {}
        self.turns_of: dict[str, list[Turn]] = {}  # by entry

    @classmethod
    def is_ours(cls, line: Line) -> bool:
        return line.type == "session" and bool(line.id and line.cwd)

    def take(self, line: Line) -> None:
        record = self.record
        self.saw_time(line.timestamp)
        if line.type == "session":
            record.session, record.cwd = line.id, line.cwd
            return
        self.parents[line.id] = line.parentId
        if line.message:
            turns = record.turns if self.wants_turns else record.instructions
            before = len(turns)
            self._message(line.message, line.timestamp)
            self.turns_of[line.id] = [*turns[before:]]
        elif line.type == "compaction":
            self.compacted(line.timestamp)
        elif line.type == "session_info":
            record.given_title = line.name or ""
        elif line.type not in _BOOKKEEPING:
            self.met_unknown_part = True

    def _message(self, message: Message, at: str) -> None:
        if message.role == "user":
            words = re.sub(_SKILL, r"/skill:\1 ", message.text()).strip() or "[image]"
            self.instruct(words, at, Delivery.MID_TURN if self.is_working else Delivery.PROMPT)
        elif message.role == "assistant":
            self._model_message(message, at)
        elif message.role == "bashExecution":
            self.instruct(f"!{message.command}", at, housekeeping=True)
        elif message.role == "toolResult":
            self._result(message, at)

    def _model_message(self, message: Message, at: str) -> None:
        record = self.record
        self.is_working = message.stopReason == "toolUse"
        record.model = message.model or record.model
        if message.usage:
            record.tokens = message.usage.totalTokens or record.tokens
        if text := message.text().strip():
            self.reply(text, at)
        if message.stopReason == "aborted":
            self.interrupted()
        elif message.stopReason == "error":
            self.service_failed(message.errorMessage)
        else:
            for block in message.blocks():
                if block.type == "toolCall":
                    self.calls.began(block.id, block.name, _action(block), at)

    def _result(self, message: Message, at: str) -> None:
        if not message.isError:
            self.calls.succeeded(message.toolCallId, at)
        elif message.text().endswith("Command aborted"):
            self.calls.gave_no_result(message.toolCallId)
            self.interrupted()
        else:
            self.calls.failed(message.toolCallId, re.sub(_EXIT_LINE, "", message.text()))

    def _mark_abandoned(self) -> None:
        """Marks what /tree has left behind. If an entry on the way to the root is missing, nothing is."""
        left_behind = dict(self.parents)
        entry = next(reversed(left_behind), None)
        while entry and entry in left_behind:
            entry = left_behind.pop(entry)
        if entry is None:
            for abandoned in left_behind:
                for turn in self.turns_of.get(abandoned, ()):
                    turn.abandoned = True

    def finish(self) -> Record:
        self._mark_abandoned()
        name = os.path.basename(self.record.path).partition(".json")[0]
        self.record.session = self.record.session or name.rpartition("_")[2]
        return super().finish()
