"""Reads Claude Code's records, old and new, with their subagents."""

import os

from holdover.agents import files, jsonl
from holdover.agents.claude import prompts, subagents
from holdover.agents.claude.prompts import Prompt
from holdover.agents.claude.queue import Queue, Queued
from holdover.agents.claude.shapes import Block, Envelope, Line, text_of
from holdover.agents.claude.tools import Tools
from holdover.agents.jsonl_reader import LinesReader
from holdover.agents.record import Depth, Ending, Record
from holdover.text.turns import Delivery

_MESSAGES = ("user", "assistant")
# A record may hold nothing but these, and is then empty and not of an unknown shape.
_BOOKKEEPING = frozenset((
    "summary", "ai-title", "custom-title", "agent-name", "last-prompt", "mode", "permission-mode", "progress",
    "file-history-snapshot", "file-history-delta", "attachment", "system", "queue-operation", "cost-state",
))  # fmt: skip
_ENVELOPE = jsonl.Decoder(Envelope)
_SCRIPTED_ENTRY = "sdk-cli"
_REPLY_START = 20  # enough characters to tell apart the text blocks of one line
_SNIPPET_LINES = 50


class RecordReader(LinesReader):
    decoder = jsonl.Decoder(Line)

    def __init__(self, agent: str, path: str, depth: Depth) -> None:
        super().__init__(agent, path, depth)
        self.record.session = os.path.basename(path).partition(".jsonl")[0]
        self.tools = Tools(self, self.is_replay)
        self.queue = Queue()
        self.seen: set[int] = set()
        self.first_child: dict[tuple[str, str | None], int] = {}  # an instruction's index, by parent line
        self.entry_points: set[str | None] = set()

    @classmethod
    def recognises(cls, path: str) -> bool:
        return not os.path.getsize(path) or super().recognises(path)

    @classmethod
    def is_ours(cls, line: Line) -> bool:
        # Qwen Code has the same types of line. Its messages have parts, and no content.
        if line.type in _MESSAGES:
            return bool(line.message and line.message.content)
        return line.type in _BOOKKEEPING and line.type != "system"

    def forget(self) -> None:
        self.seen.clear()
        self.first_child.clear()
        self.queue = Queue()

    def take_unreadable(self, line: bytes) -> None:
        envelope = _ENVELOPE.part(line)
        if envelope and envelope.type not in _MESSAGES:
            self.met_unknown_part = True
        else:
            super().take_unreadable(line)

    def is_replay(self, name: str | None) -> bool:
        if not name:
            return False
        key = hash(name)
        if key in self.seen:
            return True
        self.seen.add(key)
        return False

    def take(self, line: Line) -> None:
        record, kind, at = self.record, line.type, line.timestamp or ""
        self.saw_time(at)
        if not record.cwd and line.cwd:
            record.cwd = line.cwd
        if kind == "assistant":
            self._assistant(line, at)
        elif kind == "user":
            self._user(line, at)
        elif kind == "attachment":
            self._attachment(line, at)
        elif kind == "system":
            self._system(line, at)
        elif kind == "queue-operation":
            self._queue_operation(line, at)
        elif kind == "cost-state":
            record.closed = True
        elif kind in _BOOKKEEPING:
            record.given_title = line.customTitle or record.given_title
            record.title = line.aiTitle or record.title
        else:
            self.met_unknown_part = True

    def _assistant(self, line: Line, at: str) -> None:
        record, message = self.record, line.message
        if message is None:
            self.met_unknown_part = True
            return
        if message.model == "<synthetic>" or line.isApiErrorMessage:
            self._from_the_client(line, text_of(message.content))
            return
        blocks = message.content or []
        if isinstance(blocks, str):
            blocks = [Block("text", blocks)]
        for block in blocks:
            if block.type == "tool_use":
                self.tools.call(line, block, at)
                if not line.isSidechain:
                    record.ending = Ending.IN_TOOL
            elif block.text and not line.isSidechain:
                name = line.uuid and line.uuid + block.text[:_REPLY_START]
                if not self.is_replay(name):
                    self.reply(block.text, at)
        if message.usage and not line.isSidechain:
            record.tokens = message.usage.total() or record.tokens
            record.model = message.model or record.model

    def _from_the_client(self, line: Line, text: str) -> None:
        """A reply that no model wrote."""
        is_error = line.isApiErrorMessage or text.startswith("API Error")
        if is_error and not line.isSidechain and not self.is_replay(line.uuid):
            self.service_failed(text)

    def _user(self, line: Line, at: str) -> None:
        content = line.message.content if line.message else None
        if content is None:
            self.met_unknown_part = True
        elif isinstance(content, str):
            self._user_text(line, content, at)
        elif results := [block for block in content if block.type == "tool_result"]:
            if self.record.ending is Ending.IN_TOOL and not line.isSidechain:
                self.record.ending = Ending.WAITING
            for block in results:
                self.tools.result(line, block, at)
        elif content:
            self._user_text(line, text_of(content) or "[image]", at)

    def _user_text(self, line: Line, text: str, at: str) -> None:
        if line.isSidechain or self.is_replay(line.uuid):
            return
        record, prompt = self.record, prompts.typed(text)
        if line.isCompactSummary:
            self.compacted(at)
        elif line.isMeta or (line.origin and line.origin.kind != "human"):
            self.queue.drop(prompt.words)
        elif prompt.words:
            self._prompt(line, prompt, at)
        elif text.startswith(prompts.INTERRUPTION):
            self.interrupted()
        elif text.startswith(prompts.COMMAND_OUTPUT):
            self._client_answered()
        else:
            self.queue.expects_prompt = False
            if text.startswith(prompts.FROM_AN_AGENT) and not record.instructions and not record.replies:
                record.subagent_of = line.teamName or "a team"

    def _prompt(self, line: Line, prompt: Prompt, at: str) -> None:
        queue = self.queue
        was_dequeued, queue.expects_prompt = queue.expects_prompt, False
        if not queue.drop(prompt.words):
            if was_dequeued and queue.is_echo(prompt.words):
                return
            if was_dequeued:
                queue.drop_dequeued(prompt.words)
            elif not prompt.housekeeping:
                self._lose_queue()  # The client was idle, so what it had queued died with an earlier run.
        if not prompt.housekeeping:  # Older clients hang those on an earlier line, with no rewind.
            self._note_branch(line)
            self.entry_points.add(line.entrypoint)
        self._add(prompt, at, Delivery.PROMPT)
        self.record.closed = prompt.words in prompts.FAREWELLS
        self.record.subagent_of = ""

    def _add(self, prompt: Prompt, at: str, delivery: Delivery) -> None:
        self.instruct(prompt.words, at, delivery, housekeeping=prompt.housekeeping).pasted = prompt.pasted

    def _client_answered(self) -> None:
        """The client printed a command's output, so that command was not for the model."""
        record = self.record
        if record.instructions and record.instructions[-1].text.startswith("/"):
            record.instructions[-1].housekeeping = True
            if record.ending is Ending.WAITING:
                record.ending = Ending.ANSWERED

    def _note_branch(self, line: Line) -> None:
        """A rewind gives the new prompt the parent of the first one that it takes back."""
        if not line.parentUuid:
            return
        # A second process on the same session makes that shape too, and abandons nothing.
        parent = line.parentUuid, line.entrypoint
        instructions = self.record.instructions
        left = instructions[self.first_child.get(parent, len(instructions)) :]
        if len(left) == 1 and self.record.ending is Ending.WAITING:
            left[0].delivery = Delivery.UNANSWERED
            self.interrupted()
        elif left:
            self.rewind_to(left[0])
        self.first_child[parent] = len(instructions)

    def _attachment(self, line: Line, at: str) -> None:
        attachment = line.attachment
        if attachment is None:
            return
        if attachment.type == "edited_text_file" and attachment.filename in self.record.files:
            shown = [row.partition("\t")[2] for row in attachment.snippet.split("\n")]
            self.changed(attachment.filename, at).seen(shown[:_SNIPPET_LINES])
        elif attachment.type == "queued_command" and not line.isSidechain and not self.is_replay(line.uuid):
            prompt = prompts.typed(text_of(attachment.prompt))
            is_human = attachment.origin is None or attachment.origin.kind == "human"
            is_new = not self.queue.is_echo(prompt.words)
            if prompt.words and is_new and is_human and attachment.commandMode == "prompt":
                self._add(prompt, at, Delivery.MID_TURN)

    def _system(self, line: Line, at: str) -> None:
        text, instructions = text_of(line.content), self.record.instructions
        if line.isSidechain or self.is_replay(line.uuid):
            return
        if line.subtype == "compact_boundary":
            self.compacted(at)
        elif line.subtype == "local_command":
            words = prompts.typed(text).words
            if words.startswith("/"):
                self.queue.drop(words)
                self.instruct(words, at, housekeeping=True)
        elif text.startswith("Unknown command: /"):
            command = text.partition(": ")[2]
            if self.queue.expects_prompt:
                self.queue.drop_dequeued(command)
            self.instruct(command, at, Delivery.UNKNOWN_COMMAND, housekeeping=True)
        elif text.startswith("Args from unknown skill: ") and instructions:
            instructions[-1].text += " " + text.partition(": ")[2]

    def _queue_operation(self, line: Line, at: str) -> None:
        text = text_of(line.content)
        prompt = prompts.typed(text)
        if line.operation == "enqueue":
            if prompt.words and not self.is_replay(at and at + text):
                self.queue.waiting.append(Queued(prompt, at))
        elif line.operation == "dequeue":
            self.queue.expects_prompt = True
        elif text:
            self.queue.drop(prompt.words)
        elif line.operation == "popAll":  # The person took it back into the editor.
            self.queue.abandon()
        elif queued := self.queue.hand_over():
            # Older clients leave no other trace of words that were typed in mid-turn.
            self._add(queued.prompt, queued.at, Delivery.MID_TURN)

    def _lose_queue(self) -> None:
        for prompt, at in self.queue.abandon():
            # Lines are not always written in the order of their times.
            if not any(said.text == prompt.words and said.at >= at for said in self.record.instructions):
                self._add(prompt, at, Delivery.NEVER_SEEN)

    def _add_subagents(self, folder: str) -> None:
        record = self.record
        paths = list(subagents.in_own_folder(folder, record.session))
        if self.tools.delegated:
            paths += subagents.beside_the_record(folder, record.session)
        for path in sorted(paths):
            subagent = RecordReader(record.agent, path, Depth.WORK)
            subagent.feed(jsonl.lines(path))
            record.add_work_of(subagent.record)

    def finish(self) -> Record:
        record, folder = self.record, os.path.dirname(self.record.path)
        self._lose_queue()
        record.scripted = self.entry_points == {_SCRIPTED_ENTRY}
        if record.session.startswith(subagents.PREFIX):
            record.gaps.append("This is a subagent's record. Recovering its parent chat includes it.")
        for saved in files.json_objects(os.path.join(folder, record.session, "custom-title.json")):
            record.given_title = record.given_title or str(saved.get("customTitle", ""))
        if self.wants_work:
            self._add_subagents(folder)
        return super().finish()
