"""The parts of Codex's lines that are read."""

import shlex

from msgspec import Raw, Struct

from holdover.agents.patches import Change


class Part(Struct):
    text: str = ""


class Item(Struct):
    type: str = ""
    id: str = ""
    content: list[Part] | None = None
    command: list[str] | str = ""
    source: str = ""
    status: str = ""
    exit_code: int | None = None
    aggregated_output: str | None = None
    changes: dict[str, Change] = {}


class Usage(Struct):
    total_tokens: int = 0


class Info(Struct):
    last_token_usage: Usage | None = None


class Failure(Struct):
    message: str = ""


class Payload(Struct):
    type: str = ""
    model: str | None = None
    message: str | None = None
    role: str | None = None
    content: str | list[Part] | None = None
    name: str | None = None
    call_id: str | None = None
    input: str | None = None
    arguments: str | None = None
    output: str | list[Part] | None = None
    command: list[str] | str = ""
    source: str | None = None
    status: str | None = None
    exit_code: int | None = None
    aggregated_output: str | None = None
    num_turns: int = 0
    item: Item | None = None
    info: Info | None = None
    error: Failure | str | None = None


class Base(Struct):
    thread_id: str = ""
    end_byte_offset: int = 0


class Spawn(Struct):
    parent_thread_id: str = ""


class Subagent(Struct):
    thread_spawn: Spawn | None = None


class Source(Struct):
    subagent: Subagent | str | None = None
    internal: str | None = None


class Meta(Struct):
    id: str | None = None
    cwd: str | None = None
    source: Source | str | None = None
    thread_source: str | None = None
    parent_thread_id: str | None = None
    history_base: Base | None = None

    def subagent_of(self) -> str:
        """The thread that started this one. Empty if a person did."""
        source = self.source if isinstance(self.source, Source) else Source()
        if isinstance(source.subagent, Subagent) and source.subagent.thread_spawn:
            return source.subagent.thread_spawn.parent_thread_id or "another chat"
        if source.subagent or source.internal or self.thread_source in ("subagent", "guardian_review"):
            return self.parent_thread_id or "another chat"
        return self.parent_thread_id or ""


class Line(Struct):
    type: str = ""
    timestamp: str = ""
    payload: Raw = Raw()
    id: str | None = None  # only in the first rollouts, whose lines have no payload around them


class Question(Struct):
    id: str = ""
    question: str = ""


class Arguments(Struct):
    cmd: str = ""
    command: list[str] | str = ""
    input: str = ""
    workdir: str | None = None
    session_id: int | str | None = None
    questions: list[Question] = []


class Choice(Struct):
    answers: list[str] = []


class Answers(Struct):
    answers: dict[str, Choice] = {}


class Reply(Struct):
    """The answer to a question that the model asked without waiting."""

    answer: str
    question: str = ""


class Metadata(Struct):
    exit_code: int | None = None


class Outcome(Struct):
    """A command's result. `session_id` names a process that is still running."""

    output: str = ""
    exit_code: int | None = None
    session_id: int | str | None = None
    metadata: Metadata | None = None


def text_of(parts: str | list[Part] | None) -> str:
    if isinstance(parts, str):
        return parts
    return "\n".join(part.text for part in parts or () if part.text)


def shell_text(command: list[str] | str) -> str:
    match command:
        case str():
            return command
        case [_, "-lc" | "-c" | "-Command", script]:
            return script
        case _:
            return shlex.join(command)
