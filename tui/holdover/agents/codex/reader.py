"""Reads Codex's rollouts: the older events, the newer items, and forks that point into a parent."""

import os
import re
import shlex

from holdover.agents import files, jsonl
from holdover.agents.codex.shapes import (
    Arguments,
    Base,
    Change,
    Failure,
    Item,
    Line,
    Part,
    Payload,
)
from holdover.agents.record import ANSWERED, IN_TOOL, INTERRUPTED, WAITING, Command, Reader, Record

MAX_FORKS = 50


_PAYLOAD, _ARGUMENTS = jsonl.Decoder(Payload), jsonl.Decoder(Arguments)
_TEXT: jsonl.Decoder[str] = jsonl.Decoder(str)
_EXIT = r'(?:exited with code |Exit code: |"exit_code": ?)(-?\d+)'
_SCRIPTED = r"""exec_command\(\s*\{[^{}]*?["']?cmd["']?\s*:\s*("(?:[^"\\]|\\.)*")"""


def _shell_text(command: list[str] | str) -> str:
    if isinstance(command, str):
        return command
    return command[2] if len(command) == 3 and command[1] in ("-lc", "-c") else shlex.join(command)


def _text(parts: str | list[Part] | None) -> str:
    return parts if isinstance(parts, str) else "\n".join(part.text for part in parts or () if part.text)


class RecordReader(Reader):
    decoder = jsonl.Decoder(Line)

    def __init__(self, agent: str, path: str, deep: bool) -> None:
        super().__init__(agent, path, deep)
        self.commands: dict[str, list[Command]] = {}
        self.patches: dict[str, str] = {}
        self.awaiting_item: list[Command] = []
        self.seen: set[str] = set()
        self.forks = 0

    def forget(self) -> None:
        self.seen.clear()

    def take(self, line: Line) -> None:
        record, at = self.record, line.timestamp
        if at > record.last_active and at[:2] == "20":
            record.last_active = at
        if line.type == "response_item" and not self.deep:
            return
        if not (payload := _PAYLOAD.part(line.payload)):
            return
        if line.type == "session_meta":
            record.session = record.session or payload.id or ""
            record.cwd = record.cwd or payload.cwd or ""
            if payload.history_base:
                self.parent(payload.history_base)
        elif line.type == "turn_context":
            record.model = payload.model or record.model
        elif line.type == "event_msg":
            self.event(payload, at)
        elif payload.type.endswith("_call"):
            self.call(payload)
        elif payload.type.endswith("_call_output"):
            self.output(payload, at)

    def parent(self, base: Base) -> None:
        self.forks += 1
        if not self.deep or self.forks > MAX_FORKS:
            return
        paths = [file.path for file in files.records(named=f"{base.thread_id}.jsonl")]
        if paths and base.thread_id:
            self.feed(jsonl.lines(paths[0], base.end_byte_offset))
        else:
            self.record.gaps.append(f"It was forked from {base.thread_id}, whose record is gone.")

    def prompt(self, text: str, at: str) -> None:
        if text.startswith("# Context from my IDE"):
            text = text.partition("## My request for Codex:")[2].strip()
        if text.strip():
            self.instruct(text, at)

    def event(self, payload: Payload, at: str) -> None:
        record, kind = self.record, payload.type
        failure = payload.error.message if isinstance(payload.error, Failure) else payload.error
        if kind == "item_completed" and payload.item:
            self.item(payload.item, at)
        elif kind == "user_message":
            self.prompt(payload.message or "", at)
        elif kind == "agent_message" and payload.message:
            record.replies.append(payload.message)
            record.ending = ANSWERED
        elif kind == "token_count" and payload.info and payload.info.last_token_usage:
            record.tokens = payload.info.last_token_usage.total_tokens or record.tokens
        elif kind == "turn_aborted":
            record.ending = INTERRUPTED
        elif kind == "error" or (kind == "task_complete" and failure):
            self.fail(failure or payload.message or "")
        elif kind == "task_complete" and record.ending in (WAITING, IN_TOOL):
            record.ending = ANSWERED
        elif kind == "thread_rolled_back" and payload.num_turns > 0:
            for instruction in record.spoken()[-payload.num_turns :]:
                instruction.abandoned = True

    def item(self, item: Item, at: str) -> None:
        if item.id and item.id in self.seen:
            return
        self.seen.add(item.id)
        if item.type == "UserMessage":
            self.prompt(_text(item.content), at)
        elif item.type == "AgentMessage":
            self.record.replies.append(_text(item.content))
            self.record.ending = ANSWERED
        elif item.type == "CommandExecution" and item.source == "user_shell":
            self.instruct("!" + _shell_text(item.command), at, housekeeping=True)
        elif item.type == "CommandExecution" and self.deep:
            text = _shell_text(item.command)
            # The call came first, if its script spelled the command out.
            command = next((found for found in self.awaiting_item if found.command == text), None)
            if command:
                self.awaiting_item = [found for found in self.awaiting_item if found is not command]
            else:
                self.record.commands.append(command := Command(text))
            self.settle(command, bool(item.exit_code) or item.status == "failed")
        elif item.type == "FileChange" and item.status == "completed" and self.deep:
            for path, change in item.changes.items():
                self.change(path, change, at)

    def settle(self, command: Command, failed: bool) -> None:
        self.record.failures += failed and not command.failed
        command.failed = failed

    def change(self, path: str, change: Change, at: str) -> None:
        expected = self.changed(path, at)
        if change.type == "add":
            expected.write(change.content)
        for hunk in re.split(r"(?m)^@@.*\n", change.unified_diff):
            rows = [row for row in hunk.split("\n") if row[:1] in (" ", "+", "-")]
            if rows:
                expected.edit(*("".join(row[1:] + "\n" for row in rows if row[0] != s) for s in "+-"))  # type: ignore[arg-type]
        if change.move_path:
            self.record.files[os.path.join(self.record.cwd, change.move_path)] = expected
            del self.record.files[os.path.join(self.record.cwd, path)]
        if change.move_path or change.type == "delete":
            self.changed(path, at).deleted = True

    def call(self, payload: Payload) -> None:
        name = payload.call_id or ""
        self.record.ending = IN_TOOL
        texts = []
        if payload.name == "apply_patch":
            self.patches[name] = payload.input or ""
        elif payload.name == "exec":
            texts = [_TEXT.part(quoted) or "" for quoted in re.findall(_SCRIPTED, payload.input or "")]
        elif payload.name in ("exec_command", "shell", "shell_command"):
            given = _ARGUMENTS.part(payload.arguments or "") or Arguments()
            texts = [given.cmd or _shell_text(given.command)]
        self.commands[name] = commands = [Command(text) for text in texts if text]
        self.record.commands += commands
        self.awaiting_item = self.awaiting_item[-20:] + commands

    def output(self, payload: Payload, at: str) -> None:
        said, name = _text(payload.output), payload.call_id or ""
        if self.record.ending == IN_TOOL:
            self.record.ending = WAITING
        for command, status in zip(self.commands.pop(name, []), re.findall(_EXIT, said), strict=False):
            self.settle(command, status != "0")
        patch = self.patches.pop(name, "")
        if said.startswith("Script failed") or (patch and "Success" not in said[:200]):
            self.record.failures += 1
            return
        for action, path, body in re.findall(
            r"(?ms)^\*\*\* (Add|Update|Delete) File: (.+?)\n(.*?)(?=^\*\*\* (?!Move))", patch
        ):
            moved = re.match(r"\*\*\* Move to: (.+)", body)
            content = "".join(row[1:] + "\n" for row in body.split("\n") if row.startswith("+"))
            diff = body if action == "Update" else ""
            self.change(path, Change(action.lower(), content, diff, moved[1] if moved else None), at)

    def finish(self) -> Record:
        self.record.session = (
            self.record.session or os.path.basename(self.record.path).partition(".jsonl")[0][-36:]
        )
        return self.record
