"""Reads one of OpenCode's chats. Its path is `DATABASE#SESSION`."""

import re
from datetime import UTC, datetime

from holdover.agents import jsonl
from holdover.agents.opencode import database
from holdover.agents.opencode.messages import QUEUED, Messages, Session, Stored
from holdover.agents.opencode.shapes import Arguments, Error, Message, Outcome, Part, Revert, State
from holdover.agents.reader import Reader
from holdover.agents.record import Depth, Ending, Instruction, Record
from holdover.agents.tool_calls import Action, Edit, ToolCalls
from holdover.text.turns import Delivery

_ARGUMENTS, _OUTCOME, _REVERT = jsonl.Decoder(Arguments), jsonl.Decoder(Outcome), jsonl.Decoder(Revert)
_SHELLS = ("bash", "shell")
_UNTITLED = "New session - "
_BEFORE_THE_PERSON_S_COMMAND = "The following tool was executed by the user"
_QUOTED_ARGUMENT = r'(?s)"((?:[^"\\]|\\.)*)"'
_NOBODY_TO_ASK = r'"permission":"question","pattern":"\*","action":"deny"'
_REFUSED, _DENIED = "The user rejected permission", "The user has specified a rule"
_BOOKKEEPING = ("idle", "system", "agent-switched", "model-switched")
_LATEST_MILLISECOND = 10**14  # A damaged row may give a time that no date can hold.


def _iso(milliseconds: int) -> str:
    moment = datetime.fromtimestamp(min(max(milliseconds, 0), _LATEST_MILLISECOND) / 1000, UTC)
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _action(name: str, given: Arguments) -> Action:
    path = given.path or given.filePath
    if name in _SHELLS:
        return Action(command=given.command)
    if name == "write":
        return Action(path=path, content=given.content)
    if name == "edit":
        return Action(path=path, edits=[Edit(given.oldString, given.newString, given.replaceAll)])
    return Action(patch=given.patchText, subject=given.pattern or path)


def _unquoted(text: str) -> str:
    """`opencode run` puts double quotes round an argument that has a space in it."""
    quoted = re.fullmatch(_QUOTED_ARGUMENT, text)
    return quoted[1].replace('\\"', '"') if quoted and " " in text else text


class RecordReader(Reader):
    def __init__(self, agent: str, path: str, depth: Depth) -> None:
        super().__init__(agent, path, depth)
        self.database_path, _, self.record.session = path.rpartition("#")
        self.calls = ToolCalls(self)
        self.prompts: dict[str, Instruction] = {}  # by message
        self.began_as_a_run = False
        self.next_call_is_the_person_s = False

    def read(self) -> Record:
        return self._read(ends_only=False)

    def skim(self) -> Record:
        return self._read(ends_only=True)

    def _read(self, *, ends_only: bool) -> Record:
        record = self.record
        with database.opened(self.database_path) as connection:
            messages = Messages(connection, record.session)
            self._session(messages.session)
            for stored in messages.in_order(ends_only=ends_only):
                self._take(stored)
            record.damaged += messages.damaged_parts
            subagent_ids = messages.subagents() if self.wants_work and not record.subagent_of else []
        revert = _REVERT.part(messages.session.revert or "")
        if revert and revert.messageID in self.prompts:
            self.rewind_to(self.prompts[revert.messageID])
        for subagent_id in subagent_ids:
            subagent = RecordReader(record.agent, f"{self.database_path}#{subagent_id}", Depth.WORK)
            subagent.record.subagent_of = record.session
            record.add_work_of(subagent.read())
        return self.finish()

    def _session(self, session: Session) -> None:
        self.record.cwd = session.directory
        if session.title and not session.title.startswith(_UNTITLED):
            self.record.title = session.title
        self.began_as_a_run = bool(re.search(_NOBODY_TO_ASK, session.permission or ""))

    def _take(self, stored: Stored) -> None:
        message, at = stored.message, _iso(stored.milliseconds)
        self.saw_time(at)
        if message is None:
            self.record.damaged += 1
        elif stored.type in ("user", QUEUED):
            self.prompts[stored.id] = self._prompt(message, at, is_queued=stored.type == QUEUED)
        elif stored.type == "assistant":
            self._model_message(message, at)
        elif stored.type == "shell":
            self.instruct(f"!{message.command}", at, housekeeping=True)
        elif stored.type == "synthetic":
            self.next_call_is_the_person_s = message.text == _BEFORE_THE_PERSON_S_COMMAND
        elif stored.type == "compaction":
            if message.status == "completed":
                self.compacted(at)
        elif stored.type not in _BOOKKEEPING:
            self.met_unknown_part = True

    def _prompt(self, message: Message, at: str, *, is_queued: bool) -> Instruction:
        record = self.record
        is_from_a_run = self.began_as_a_run or (message.files is not None and message.agents is None)
        record.scripted = is_from_a_run and (record.scripted or not record.instructions)
        words = _unquoted(message.text) if is_from_a_run else message.text
        # Version 1 stores a prompt at once, so one that follows an unfinished call has not been sent.
        is_in_tool = record.ending is Ending.IN_TOOL
        prompt = self.instruct(words or "[image]", at)
        if is_queued or is_in_tool:
            prompt.delivery = Delivery.NEVER_SEEN
        if is_in_tool:
            record.ending = Ending.IN_TOOL
        return prompt

    def _model_message(self, message: Message, at: str) -> None:
        record = self.record
        if self.next_call_is_the_person_s:
            self.next_call_is_the_person_s = False
            for state in filter(None, (part.state for part in message.content)):
                given = _ARGUMENTS.part(state.input) or Arguments()
                self.instruct(f"!{given.command}", at, housekeeping=True)
            return
        self._deliver_waiting_prompts()
        if message.model:
            record.model = message.model.id or record.model
        if message.tokens:
            record.tokens = message.tokens.size() or record.tokens
        for part in message.content:
            if part.type == "text" and part.text.strip() and not part.synthetic:
                self.reply(part.text, at)
            elif part.state:
                self._call(part, part.state, at)
        if message.error:
            self._error(message.error)

    def _deliver_waiting_prompts(self) -> None:
        for prompt in reversed(self.record.instructions):
            if prompt.delivery is not Delivery.NEVER_SEEN:
                break
            prompt.delivery = Delivery.PROMPT

    def _error(self, error: Error) -> None:
        if error.type == "aborted" or error.name == "MessageAbortedError":
            self.interrupted()
        else:
            self.service_failed(error.data.message if error.data else error.message)

    def _call(self, part: Part, state: State, at: str) -> None:
        """A part holds both the call and its result."""
        name, given = part.name or part.tool, _ARGUMENTS.part(state.input) or Arguments()
        self.calls.began(name, name, _action(name, given), at)
        if state.status == "error":
            self._call_failed(name, state.error if isinstance(state.error, Error) else Error("", state.error))
        elif state.status == "completed":
            outcome = _OUTCOME.part(state.metadata) or Outcome()
            if outcome.exit:
                self.calls.failed(name, state.output or "".join(block.text for block in state.content[:1]))
            elif name in _SHELLS and outcome.exit is None:
                self.calls.gave_no_result(name)
            else:
                self.calls.succeeded(name, at)
            for asked, choices in zip(given.questions, outcome.answers, strict=False):
                self.answer(asked.question, choices, at)

    def _call_failed(self, call: str, error: Error) -> None:
        if error.type == "permission.rejected" or error.message.startswith(_REFUSED):
            self.calls.refused(call)
            self.interrupted()  # It ends the turn, unless a reply follows.
        elif error.type.startswith("permission.") or error.message.startswith(_DENIED):
            self.calls.never_ran(call)
        elif error.type == "aborted" or error.message == "Tool execution aborted":
            self.calls.gave_no_result(call)
        else:
            self.calls.failed(call, error.message)
