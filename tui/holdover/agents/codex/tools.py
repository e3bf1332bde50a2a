"""Pairs Codex's tool calls with their results, which may come later and under another call."""

import os
import re
from collections import deque

from msgspec import Struct

from holdover.agents import jsonl, patches
from holdover.agents.codex.shapes import (
    Answers,
    Arguments,
    Outcome,
    Payload,
    Question,
    shell_text,
    text_of,
)
from holdover.agents.patches import Change
from holdover.agents.reader import Reader
from holdover.agents.record import Command

_SHELLS = ("exec_command", "shell", "shell_command", "container.exec")
_SCRIPTED_COMMAND = r"""exec_command\(\s*\{[^{}]*?["']?cmd["']?\s*:\s*("(?:[^"\\]|\\.)*")"""
_SCRIPTED_POLL = r"""write_stdin\(\s*\{[^{}]*?session_id["']?\s*:\s*"?(\d+)"""
_SHELL_PATCH = r"(?:cd (\S+) && )?(?:apply_?patch\b|(?s:(?:@['\"]|cat <<).*\| *apply_?patch\b))"
_REFUSED = r"(?:exec command|patch) rejected by user"
_UNREPORTED_KEPT = 50
_ARGUMENTS, _ANSWERS, _OUTCOME = jsonl.Decoder(Arguments), jsonl.Decoder(Answers), jsonl.Decoder(Outcome)
_QUOTED: jsonl.Decoder[str] = jsonl.Decoder(str)


class Run(Struct):
    """One command, under a name of its own, since a script can run several in one call."""

    name: str
    call_id: str
    command: Command


class Call(Struct):
    runs: list[Run] = []  # those that it starts, or waits for
    changes: dict[str, Change] = {}
    questions: list[Question] = []


def _outcomes(output: str) -> list[Outcome]:
    """Results are JSON, one to a line, or else a few lines of header above `Output:`."""
    header, _, body = output.partition("Output:\n")
    if ended := re.search(r"(?m)^(?:Process exited with code|Exit code:) (-?\d{1,10})", header):
        return [Outcome(body, exit_code=int(ended[1]))]
    if running := re.search(r"(?m)^Process running with session ID (\d+)", header):
        return [Outcome(body, session_id=running[1])]
    outcomes = []
    for row in output.split("\n"):
        if not row.startswith("{") or not (outcome := _OUTCOME.part(row)):
            continue
        if outcome.metadata:
            outcome.exit_code = outcome.metadata.exit_code
        if outcome.exit_code is not None or outcome.session_id is not None:
            outcomes.append(outcome)
    return outcomes


class Tools:
    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self.awaited: dict[str, Call] = {}
        self.running: dict[str, Run] = {}  # by Codex's number for the process
        self.unreported: deque[Run] = deque(maxlen=_UNREPORTED_KEPT)  # no event has told of their end
        self.runs_started = 0

    def call(self, payload: Payload, at: str) -> None:
        call_id, name = payload.call_id or "", payload.name or payload.type
        given = _ARGUMENTS.part(payload.arguments or "{}") or Arguments()
        call = self.awaited[call_id] = Call(questions=given.questions)
        script, polled = payload.input or given.input, [str(given.session_id)]
        commands = []
        if name == "apply_patch":
            call.changes = patches.changes_in(script)
        elif name == "exec":
            commands = [_QUOTED.part(quoted) or "" for quoted in re.findall(_SCRIPTED_COMMAND, script)]
            polled = re.findall(_SCRIPTED_POLL, script)
        elif name in _SHELLS:
            call.changes = self._patch_in(given)
            if not call.changes:
                commands = [given.cmd or shell_text(given.command)]
        call.runs = [self._start(call_id, command, at) for command in commands if command]
        call.runs += [self.running.pop(process) for process in polled if process in self.running]
        if not call.runs:
            self.reader.tool_began(call_id, name, " ".join(call.changes) or script, at)

    def awaits_patch(self, call_id: str) -> bool:
        return call_id in self.awaited and bool(self.awaited[call_id].changes)

    def _patch_in(self, given: Arguments) -> dict[str, Change]:
        """Codex also takes a patch as a shell command: as its argument, or in a here-document."""
        command = given.cmd or given.command
        text = shell_text(command)
        match = re.match(_SHELL_PATCH, text)
        if not match or patches.BEGINNING not in text:
            return {}
        patch = command if isinstance(command, str) else command[-1]
        folder = os.path.join(given.workdir or "", (match[1] or "").strip("'\""))
        return patches.changes_in(patch, folder)

    def _start(self, call_id: str, text: str, at: str) -> Run:
        self.runs_started += 1
        run = Run(f"run {self.runs_started}", call_id, Command(text))
        self.unreported.append(run)
        self.reader.record.commands.append(run.command)
        self.reader.tool_began(run.name, "shell", text, at)
        return run

    def output(self, payload: Payload, at: str) -> None:
        call_id, output = payload.call_id or "", text_of(payload.output)
        call = self.awaited.pop(call_id, None) or Call()
        if re.match(_REFUSED, output):
            self._refused(call_id, call)
            return
        outcomes = _outcomes(output) if call.runs else []
        for run, outcome in zip(call.runs, outcomes, strict=False):
            if outcome.exit_code is None:
                self.running[str(outcome.session_id)] = run
            else:
                self._settle(run, outcome.output, failed=outcome.exit_code != 0)
        patch_failed = bool(call.changes) and "Success" not in output
        failed = patch_failed or output.startswith("Script failed")
        self.reader.tool_ended(call_id, failed=failed)
        if failed:
            self.reader.record.failures += 1
        elif self.reader.wants_work:
            patches.apply(self.reader, call.changes, at)
        if call.questions:
            self._answers(call.questions, output, at)

    def _refused(self, call_id: str, call: Call) -> None:
        self.reader.refused_tool()
        self.reader.tool_ended(call_id, failed=True)
        commands = self.reader.record.commands
        for run in call.runs:
            self.reader.tool_ended(run.name, failed=True)
            commands[:] = [command for command in commands if command is not run.command]

    def _answers(self, questions: list[Question], output: str, at: str) -> None:
        answers = (_ANSWERS.part(output) or Answers()).answers
        for question in questions:
            if question.id in answers:
                choices = [choice.removeprefix("user_note: ") for choice in answers[question.id].answers]
                self.reader.answer(question.question, choices, at)

    def command_ended(self, call_id: str, text: str, output: str, at: str, *, failed: bool) -> None:
        """An event says that a command ended. Its call came first, unless a script worked the command out."""
        runs = [run for run in self.unreported if run.call_id == call_id]
        runs = runs or [run for run in self.unreported if run.command.command == text]
        unsettled = [run for run in runs if run.command.failed is None]
        if not runs and (not text or patches.BEGINNING in text):
            return
        run = next(iter(unsettled or runs), None) or self._start(call_id, text, at)
        self.unreported.remove(run)
        self._settle(run, output, failed=failed)

    def _settle(self, run: Run, output: str, *, failed: bool) -> None:
        command = run.command
        self.reader.tool_ended(run.name, failed=failed)
        if not failed:
            command.failed = bool(command.failed)
            return
        if not command.failed:
            self.reader.record.failures += 1
        if not command.output:
            self.reader.command_failed(command, output)
