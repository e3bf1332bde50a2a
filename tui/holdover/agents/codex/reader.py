"""Reads Codex's rollouts: the first bare ones, the older events, the newer items, forks and subagents."""

import os
from collections.abc import Iterable, Iterator

from holdover.agents import jsonl, patches
from holdover.agents.codex import prompts, rollouts
from holdover.agents.codex.shapes import Base, Failure, Item, Line, Meta, Payload, shell_text, text_of
from holdover.agents.codex.tools import Tools
from holdover.agents.jsonl_reader import LinesReader
from holdover.agents.record import Depth, Ending, Record

MAX_FORKS = 50
_UUID_LENGTH = 36
_PAYLOAD, _META = jsonl.Decoder(Payload), jsonl.Decoder(Meta)
_LINE_TYPES = (
    "session_meta", "turn_context", "event_msg", "response_item", "compacted", "world_state",
    "token_usage_record",
)  # fmt: skip
# A rollout may hold no events but these, and is then empty and not of an unknown shape.
_QUIET_EVENTS = ("task_started", "task_complete", "token_count", "thread_settings_applied")


class RecordReader(LinesReader):
    decoder = jsonl.Decoder(Line)

    def __init__(self, agent: str, path: str, depth: Depth) -> None:
        super().__init__(agent, path, depth)
        self.wants_tools = depth is not Depth.TEXT
        self.tools = Tools(self)
        self.seen: set[str] = set()
        self.forks = 0
        self.is_bare = False  # one of the first rollouts, with no events and no envelope around a line

    @classmethod
    def is_ours(cls, line: Line) -> bool:
        is_bare_start = bool(line.id and line.timestamp and not line.type)
        return is_bare_start or (line.type in _LINE_TYPES and len(line.payload) > 0)

    def forget(self) -> None:
        self.seen.clear()

    def is_replay(self, name: str | None) -> bool:
        if not name:
            return False
        is_known = name in self.seen
        self.seen.add(name)
        return is_known

    def feed(self, lines: Iterable[bytes]) -> None:
        super().feed(self._in_envelopes(lines))

    def _in_envelopes(self, lines: Iterable[bytes]) -> Iterator[bytes]:
        for line in lines:
            if self.is_bare and line.strip():
                yield b'{"type":"response_item","payload":%b}' % line
            else:
                yield line

    def take(self, line: Line) -> None:
        kind, at = line.type, line.timestamp
        self.saw_time(at)
        if kind == "response_item":
            if self.wants_tools or self.is_bare:
                self._response(_PAYLOAD.part(line.payload) or Payload(), at)
        elif kind == "event_msg":
            self._event(_PAYLOAD.part(line.payload) or Payload(), at)
        elif kind == "turn_context":
            self.record.model = (_PAYLOAD.part(line.payload) or Payload()).model or self.record.model
        elif kind == "session_meta":
            self._start(_META.part(line.payload) or Meta())
        elif kind == "compacted":
            self.compacted(at)
        elif line.id and not kind and not self.record.session:
            self.record.session, self.is_bare = line.id, True
        elif kind not in _LINE_TYPES:
            self.met_unknown_part = True

    def _start(self, meta: Meta) -> None:
        record = self.record
        if not record.session:  # Later ones are of the threads that this one was forked from.
            record.session = meta.id or ""
            record.scripted = meta.source == "exec"
            record.subagent_of = meta.subagent_of()
        record.cwd = record.cwd or meta.cwd or ""
        if meta.history_base and self.wants_tools and not record.subagent_of:
            self._read_parent(meta.history_base)

    def _read_parent(self, base: Base) -> None:
        self.forks += 1
        if self.forks > MAX_FORKS:
            return
        if path := rollouts.of_thread(base.thread_id, near=self.record.path):
            self.feed(jsonl.lines(path, base.end_byte_offset))
        else:
            self.record.gaps.append(f"It was forked from {base.thread_id}, whose record is gone.")

    def _prompt(self, text: str, at: str) -> None:
        words = prompts.typed(text)
        if not words or self.record.subagent_of:  # A subagent's prompts come from the model that started it.
            return
        replies = prompts.replies_in(words)
        for reply in replies:
            self.answer(reply.question, [reply.answer], at)
        if not replies:
            self.instruct(words, at)

    def _response(self, payload: Payload, at: str) -> None:
        record = self.record
        if payload.type.endswith("_call") and not self.is_replay(
            payload.call_id and "call" + payload.call_id
        ):
            if payload.call_id:  # A web search has none, and no output follows it.
                record.ending = Ending.IN_TOOL
            self.tools.call(payload, at)
        elif payload.type.endswith("_call_output"):
            if record.ending is Ending.IN_TOOL:
                record.ending = Ending.WAITING
            self.tools.output(payload, at)
        elif self.is_bare and payload.role == "user":
            text = text_of(payload.content)
            if text.startswith("<environment_context>"):
                record.cwd = record.cwd or prompts.folder_in(text)
            self._prompt(text, at)
        elif self.is_bare and payload.role == "assistant":
            self.reply(text_of(payload.content), at)
        elif payload.role == "assistant":
            self.met_unknown_part = True  # It counts only if no event repeats the message.

    def _event(self, payload: Payload, at: str) -> None:
        record, kind = self.record, payload.type
        failure = payload.error.message if isinstance(payload.error, Failure) else payload.error
        if kind == "item_completed" and payload.item:
            self._item(payload.item, at)
        elif kind == "user_message":
            self._prompt(payload.message or "", at)
        elif kind == "agent_message" and payload.message:
            self.reply(payload.message, at)
        elif kind == "exec_command_end":
            self._item(_as_item(payload), at)
        elif kind == "token_count" and payload.info and payload.info.last_token_usage:
            record.tokens = payload.info.last_token_usage.total_tokens or record.tokens
        elif kind == "turn_aborted":
            self.interrupted()
        elif kind == "error" or (kind == "task_complete" and failure):
            self.service_failed(failure or payload.message or "")
        elif kind == "task_complete" and record.is_mid_turn:
            record.ending = Ending.ANSWERED
        elif kind == "thread_rolled_back":
            self._roll_back(payload.num_turns)
        elif kind not in _QUIET_EVENTS:
            self.met_unknown_part = True

    def _roll_back(self, turns: int) -> None:
        typed = [said for said in self.record.spoken() if not said.question]
        if typed and turns > 0:
            self.rewind_to(typed[-min(turns, len(typed))])

    def _item(self, item: Item, at: str) -> None:
        if self.is_replay(item.id):
            return
        if item.type == "UserMessage":
            self._prompt(text_of(item.content), at)
        elif item.type == "AgentMessage":
            self.reply(text_of(item.content), at)
        elif item.type == "ContextCompaction":
            self.compacted(at)
        elif item.type == "CommandExecution":
            self._command(item, at)
        elif item.type == "FileChange":
            # A patch that has a call of its own is applied with that call's output.
            if item.status == "completed" and self.wants_work and not self.tools.awaits_patch(item.id):
                patches.apply(self, item.changes, at)
        else:
            self.met_unknown_part = True

    def _command(self, item: Item, at: str) -> None:
        text = shell_text(item.command)
        if item.source == "user_shell":
            self.instruct("!" + text, at, housekeeping=True)
        elif self.wants_tools and item.status != "declined":
            failed = bool(item.exit_code) or item.status == "failed"
            self.tools.command_ended(item.id, text, item.aggregated_output or "", at, failed=failed)

    def _add_subagents(self) -> None:
        record = self.record
        for path in rollouts.subagents(record.path, record.session, record.last_active):
            if self.is_replay(path):
                continue
            subagent = RecordReader(record.agent, path, Depth.WORK)
            subagent.seen = self.seen  # A subagent's record may begin with a copy of this one.
            record.add_work_of(subagent.read())

    def finish(self) -> Record:
        record = self.record
        record.session = (
            record.session or os.path.basename(record.path).partition(".jsonl")[0][-_UUID_LENGTH:]
        )
        if record.subagent_of:
            record.gaps.append(f"This is no person's chat: Codex started it to help {record.subagent_of}.")
        if self.wants_work:
            self._add_subagents()
        return super().finish()


def _as_item(ended: Payload) -> Item:
    """An older `exec_command_end` event, in the shape that replaced it."""
    return Item(
        type="CommandExecution",
        id=ended.call_id or "",
        command=ended.command,
        source=ended.source or "",
        status=ended.status or "",
        exit_code=ended.exit_code,
        aggregated_output=ended.aggregated_output,
    )
