"""The parts of Codex's lines that are read."""

from msgspec import Raw, Struct


class Part(Struct):
    text: str = ""


class Change(Struct):
    type: str = ""
    content: str = ""
    unified_diff: str = ""
    move_path: str | None = None


class Item(Struct):
    type: str = ""
    id: str = ""
    content: list[Part] | None = None
    command: list[str] | str = ""
    source: str = ""
    status: str = ""
    exit_code: int | None = None
    changes: dict[str, Change] = {}


class Usage(Struct):
    total_tokens: int = 0


class Info(Struct):
    last_token_usage: Usage | None = None


class Base(Struct):
    thread_id: str = ""
    end_byte_offset: int = 0


class Failure(Struct):
    message: str = ""


class Payload(Struct):
    type: str = ""
    id: str | None = None
    cwd: str | None = None
    model: str | None = None
    message: str | None = None
    name: str | None = None
    call_id: str | None = None
    input: str | None = None
    arguments: str | None = None
    output: str | list[Part] | None = None
    num_turns: int = 0
    item: Item | None = None
    info: Info | None = None
    error: Failure | str | None = None
    history_base: Base | None = None


class Line(Struct):
    type: str = ""
    timestamp: str = ""
    payload: Raw = Raw()


class Arguments(Struct):
    cmd: str = ""
    command: list[str] | str = ""
