"""What every client's reader shares, however the client stores its records."""

from collections import deque

from holdover.agents.expected import Expected
from holdover.agents.record import Command, Depth, Ending, Instruction, Record
from holdover.system import spelling
from holdover.text.turns import Delivery, Speaker, Stop, Turn, tool_summary

REPLIES_KEPT = 3
SERVICE_ERROR_LENGTH = 160
# Enough to hold a whole private key, whose last lines are masked only together with its first.
OUTPUT_KEPT = 4000
OUTPUTS_KEPT = 2000
UNKNOWN_SHAPE = "The record is in a shape that holdover does not know, so what was said in it is not shown."


class Reader:
    """Reads one record, once. A subclass gives `read`, and reports what it meets through the verbs below."""

    def __init__(self, agent: str, path: str, depth: Depth) -> None:
        self.record = Record(agent, path)
        self.wants_work = depth is Depth.WORK
        self.wants_turns = depth in (Depth.TURNS, Depth.SPEECH)
        self.wants_subjects = depth is Depth.TURNS
        if self.wants_work:
            self.record.replies = deque(maxlen=REPLIES_KEPT)
        self.met_unknown_part = False
        self._failed: deque[Command] = deque()
        self._stop: Stop | None = None
        self._running: dict[str, Turn] = {}

    @classmethod
    def recognises(cls, path: str) -> bool:
        """Whether a file that a person named is this client's."""
        return False

    def read(self) -> Record:
        raise NotImplementedError

    def skim(self) -> Record:
        """Enough for a row in a list."""
        return self.read()

    def finish(self) -> Record:
        record = self.record
        if self.met_unknown_part and not (record.instructions or record.replies or record.subagent_of):
            record.unknown_shape = True
            record.gaps.append(UNKNOWN_SHAPE)
        return record

    def saw_time(self, at: str) -> None:
        if at > self.record.last_active and at.startswith("20"):
            self.record.last_active = at

    def instruct(
        self, text: str, at: str, delivery: Delivery = Delivery.PROMPT, *, housekeeping: bool = False
    ) -> Instruction:
        record = self.record
        instruction = Instruction(
            Speaker.PERSON,
            text,
            at,
            housekeeping=housekeeping,
            delivery=delivery,
            failures_before=record.failures,
        )
        record.instructions.append(instruction)
        if self.wants_turns:
            record.turns.append(instruction)
        if not housekeeping:
            instruction.after, self._stop = self._stop, None
            record.ending, record.closed = Ending.WAITING, False
        return instruction

    def answer(self, question: str, choices: list[str], at: str) -> None:
        if words := ", ".join(choices):
            self.instruct(words, at, Delivery.ANSWER).question = question

    def reply(self, text: str, at: str) -> None:
        self.record.replies.append(text)
        self.record.ending = Ending.ANSWERED
        if self.wants_turns:
            self.record.turns.append(Turn(Speaker.MODEL, text, at))

    def interrupted(self) -> None:
        self.record.ending = Ending.INTERRUPTED
        self._stop = self._stop or Stop.INTERRUPTION

    def refused_tool(self) -> None:
        self._stop = Stop.REFUSED_TOOL

    def compacted(self, at: str) -> None:
        turns = self.record.turns
        # Clients mark one compaction in several lines.
        if self.wants_turns and not (turns and turns[-1].speaker is Speaker.COMPACTION):
            turns.append(Turn(Speaker.COMPACTION, "", at))

    def rewind_to(self, first: Instruction) -> None:
        """Marks `first` as abandoned, with all that came after it."""
        for turn in reversed(self.record.turns or self.record.instructions):
            turn.abandoned = True
            if turn is first:
                break

    def service_failed(self, message: str) -> None:
        self.record.failures += 1
        self.record.ending = Ending.FAILED
        self.record.service_error = message[:SERVICE_ERROR_LENGTH]

    def tool_began(self, call_id: str, name: str, subject: str, at: str) -> None:
        if self.wants_turns:
            turn = Turn(Speaker.TOOL, tool_summary(name, subject) if self.wants_subjects else name, at)
            self.record.turns.append(turn)
            self._running[call_id] = turn

    def tool_ended(self, call_id: str, *, failed: bool | None) -> None:
        if turn := self._running.pop(call_id, None):
            turn.failed = failed

    def command_failed(self, command: Command, output: str) -> None:
        command.failed = True
        command.output = output[-OUTPUT_KEPT:]
        self._failed.append(command)
        if len(self._failed) > OUTPUTS_KEPT:
            # Masking is slow and most errors are never shown, so one is cut down only to free memory.
            oldest = self._failed.popleft()
            oldest.output = oldest.error()

    def changed(self, path: str, at: str) -> Expected:
        files = self.record.files
        path = spelling.joined(self.record.cwd, path)
        if path not in files:
            files[path] = Expected()
        files[path].at = at
        return files[path]
