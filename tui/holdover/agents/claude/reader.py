"""Reads Claude Code's records, old and new, with their subagents."""

import os
from collections import deque
from itertools import islice

from holdover.agents import files, jsonl
from holdover.agents.claude import prompts
from holdover.agents.claude.shapes import Answers, Block, Line, ToolInput, Typed, text_of
from holdover.agents.record import ANSWERED, IN_TOOL, INTERRUPTED, WAITING, Command, Reader, Record

_TOOLS = frozenset(("Bash", "PowerShell", "Write", "Edit", "MultiEdit", "NotebookEdit"))
_INPUT, _ANSWERS, _TYPED = jsonl.Decoder(ToolInput), jsonl.Decoder(Answers), jsonl.Decoder(Typed)
_TEXT: jsonl.Decoder[str] = jsonl.Decoder(str)
_REFUSED = "The user doesn't want to"


class RecordReader(Reader):
    decoder = jsonl.Decoder(Line)

    def __init__(self, agent: str, path: str, deep: bool) -> None:
        super().__init__(agent, path, deep)
        self.record.session = os.path.basename(path).partition(".jsonl")[0]
        self.seen: set[int] = set()
        self.calls: dict[str, Command | ToolInput] = {}
        self.children: dict[tuple[str, str | None], int] = {}
        self.queue: deque[tuple[str, str]] = deque()
        self.delegated = False

    def forget(self) -> None:
        self.seen.clear()
        self.children.clear()
        self.queue.clear()

    def is_damage(self, line: bytes) -> bool:
        typed = _TYPED.part(line)
        return typed.type in ("user", "assistant") if typed else super().is_damage(line)

    def is_replay(self, name: str | None) -> bool:
        if not name:
            return False
        if (key := hash(name)) in self.seen:
            return True
        self.seen.add(key)
        return False

    def take(self, line: Line) -> None:
        record, kind = self.record, line.type
        at = line.timestamp or ""
        if at > record.last_active and at[:2] == "20":
            record.last_active = at
        if not record.cwd and line.cwd:
            record.cwd = line.cwd
        if kind == "assistant":
            self.assistant(line)
        elif kind == "user":
            self.user(line, at)
        elif kind == "attachment":
            self.attachment(line, at)
        elif kind == "system":
            self.system(line, at)
        elif kind == "queue-operation":
            self.queued(line, at)
        elif kind == "cost-state":
            record.closed = True
        else:
            record.given_title = line.customTitle or record.given_title
            record.title = line.aiTitle or record.title

    def assistant(self, line: Line) -> None:
        record, message = self.record, line.message
        if message is None:
            return
        if message.model == "<synthetic>" or line.isApiErrorMessage:
            if not line.isSidechain and not self.is_replay(line.uuid):
                said = text_of(message.content)
                if line.isApiErrorMessage or said.startswith("API Error"):
                    self.fail(said)
            return
        blocks = (
            message.content if type(message.content) is list else [Block("text", text_of(message.content))]
        )
        for block in blocks:
            if block.type == "tool_use":
                if self.deep and block.name in _TOOLS:
                    self.call(block)
                elif block.name in ("Task", "Agent"):
                    self.delegated = True
                if not line.isSidechain:
                    record.ending = IN_TOOL
            elif (
                block.text
                and not line.isSidechain
                and not self.is_replay(line.uuid and line.uuid + block.text[:20])
            ):
                record.replies.append(block.text)
                record.ending = ANSWERED
        if (usage := message.usage) and not line.isSidechain:
            record.tokens = (
                (usage.input_tokens or 0)
                + (usage.cache_creation_input_tokens or 0)
                + (usage.cache_read_input_tokens or 0)
                + (usage.output_tokens or 0)
            ) or record.tokens
            record.model = message.model or record.model

    def call(self, block: Block) -> None:
        if self.is_replay(block.id) or not (given := _INPUT.part(block.input)):
            return
        if given.command:
            self.record.commands.append(command := Command(given.command))
            self.calls[block.id] = command
        else:
            self.calls[block.id] = given

    def user(self, line: Line, at: str) -> None:
        content = line.message.content if line.message else None
        if type(content) is list:
            if not (results := [block for block in content if block.type == "tool_result"]):
                content = text_of(content) or ("[image]" if content else "")
            for block in results:
                self.result(line, block, at)
        if type(content) is not str or line.isMeta or line.isSidechain or line.isCompactSummary:
            return
        if (line.origin and line.origin.kind != "human") or self.is_replay(line.uuid):
            return
        instructions = self.record.instructions
        words, housekeeping = prompts.typed(content)
        if words:
            if not housekeeping:  # Older clients hang these on an earlier line, with no rewind.
                self.branch(line)
            self.instruct(words, at, housekeeping=housekeeping)
            self.record.closed = words in ("/exit", "/quit")
        elif content.startswith("[Request interrupted"):
            self.record.ending = INTERRUPTED
        elif (
            content.startswith("<local-command-stdout>") and instructions and instructions[-1].text[0] == "/"
        ):
            instructions[-1].housekeeping = True
            self.record.ending = ANSWERED if self.record.ending == WAITING else self.record.ending

    def branch(self, line: Line) -> None:
        """A rewind gives the new prompt the parent of the first one that it takes back."""
        if not line.parentUuid:
            return
        # A second process on the same session makes that shape too, and abandons nothing.
        key = line.parentUuid, line.entrypoint
        instructions = self.record.instructions
        left = instructions[self.children.get(key, len(instructions)) :]
        if len(left) == 1 and self.record.ending == WAITING:
            left[0].note = "interrupted before any reply"
        else:
            for instruction in left:
                instruction.abandoned = True
        self.children[key] = len(instructions)

    def result(self, line: Line, block: Block, at: str) -> None:
        call = self.calls.pop(block.tool_use_id, None)
        if not line.isSidechain and self.record.ending == IN_TOOL:
            self.record.ending = WAITING
        if block.is_error:
            self.error(line, block, call, at)
        elif type(call) is Command:
            call.failed = False
        elif type(call) is ToolInput:
            self.edit(call, at)
        elif len(line.toolUseResult) < 20_000 and b'"answers"' in (raw := bytes(line.toolUseResult)):
            answered = _ANSWERS.part(raw)
            if answered and not line.isSidechain and not self.is_replay(line.uuid):
                for question, answer in answered.answers.items():
                    if words := answer if isinstance(answer, str) else ", ".join(answer):
                        self.instruct(words, at, f"answer to “{question}”")

    def error(self, line: Line, block: Block, call: Command | ToolInput | None, at: str) -> None:
        if self.is_replay("result" + (block.tool_use_id or line.uuid or "")):
            return
        said = _TEXT.part(block.content) or ""
        if not said.startswith(_REFUSED) and not line.toolDenialKind:
            self.record.failures += 1
            if type(call) is Command:
                call.failed = None if line.toolCallEnded == "end_unknown" else True
            return
        if type(call) is Command and line.toolCallEnded != "stopped_during_run":
            commands = self.record.commands
            del commands[next(n for n in range(len(commands) - 1, -1, -1) if commands[n] is call)]
        if words := line.userFeedback or said.partition("the user said:")[2].strip():
            self.instruct(words, at, "said in refusing a tool")

    def edit(self, given: ToolInput, at: str) -> None:
        if not (path := given.file_path or given.notebook_path):
            return
        expected = self.changed(path, at)
        if given.content is not None:
            expected.write(given.content)
        else:
            for edit in given.edits or [given]:
                expected.edit(edit.old_string, edit.new_string, bool(edit.replace_all))

    def attachment(self, line: Line, at: str) -> None:
        if not (found := line.attachment):
            return
        if found.type == "edited_text_file" and found.filename in self.record.files:
            shown = [row.partition("\t")[2] for row in found.snippet.split("\n")]
            self.changed(found.filename, at).seen(shown[:50])
        elif found.type == "queued_command" and found.commandMode == "prompt" and not line.isSidechain:
            words, housekeeping = prompts.typed(text_of(found.prompt))
            if words and (not found.origin or found.origin.kind == "human") and not self.is_replay(line.uuid):
                self.instruct(words, at, housekeeping=housekeeping)

    def system(self, line: Line, at: str) -> None:
        content, instructions = text_of(line.content), self.record.instructions
        if line.subtype == "local_command":
            if (words := prompts.typed(content)[0]).startswith("/") and not self.is_replay(line.uuid):
                self.instruct(words, at, housekeeping=True)
        elif content.startswith("Unknown command: /") and not self.is_replay(line.uuid):
            self.instruct(content.partition(": ")[2], at, "the client did not know it", housekeeping=True)
        elif (
            content.startswith("Args from unknown skill: ") and instructions and not self.is_replay(line.uuid)
        ):
            instructions[-1].text += " " + content.partition(": ")[2]

    def queued(self, line: Line, at: str) -> None:
        content = text_of(line.content)
        if line.operation == "enqueue":
            self.queue.append((content, at))
        elif self.queue:
            self.queue.remove(next((item for item in self.queue if item[0] == content), self.queue[0]))

    def subagent_paths(self) -> list[str]:
        record = self.record
        folder = os.path.dirname(record.path)
        own = os.walk(os.path.join(folder, record.session, "subagents"))
        paths = [os.path.join(parent, name) for parent, _, names in own for name in names]
        # Older clients kept them beside the record, tied to it only by the id inside.
        for name in os.listdir(folder) if self.delegated else ():
            if name.startswith("agent-") and name.endswith(".jsonl"):
                starts = map(self.decoder.part, islice(jsonl.lines(os.path.join(folder, name)), 1))
                paths += [
                    os.path.join(folder, name) for line in starts if line and line.sessionId == record.session
                ]
        return sorted(path for path in paths if path.endswith(".jsonl"))

    def merge(self, other: Record) -> None:
        record = self.record
        record.commands += other.commands
        record.damaged += other.damaged
        record.last_active = max(record.last_active, other.last_active)
        for path, theirs in other.files.items():
            ours = record.files.setdefault(path, theirs)
            if theirs.at >= ours.at:
                record.files[path] = theirs
            elif (whole := ours.text()) is not None and theirs.text() != whole:
                ours.seen([])  # Our whole text may lack their edits.
            else:
                ours.pieces = ours.pieces[-1:]

    def finish(self) -> Record:
        record = self.record
        for content, at in self.queue:
            words, housekeeping = prompts.typed(content)
            if words and not any(found.text == words and found.at >= at for found in record.instructions):
                self.instruct(words, at, "still queued; the model never saw it", housekeeping)
        if record.session.startswith("agent-"):
            record.gaps.append("This is a subagent's record. Recovering its parent chat includes it.")
        folder = os.path.join(os.path.dirname(record.path), record.session)
        for saved in files.json_objects(os.path.join(folder, "custom-title.json")):
            record.given_title = record.given_title or str(saved.get("customTitle", ""))
        for path in self.subagent_paths() if self.deep else ():
            helper = RecordReader(record.agent, path, True)
            helper.feed(jsonl.lines(path))
            self.merge(helper.record)
        return record
