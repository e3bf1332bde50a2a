"""The parts of Qwen Code's records that are read."""

from msgspec import Raw, Struct


class Arguments(Struct):
    command: str = ""
    file_path: str = ""
    content: str | None = None
    old_string: str = ""
    new_string: str = ""
    replace_all: bool = False
    pattern: str = ""


class Call(Struct):
    id: str = ""
    name: str = ""
    args: Raw = Raw()  # Any tool may use the names in `Arguments` for values of another type.


class Part(Struct):
    text: str = ""
    thought: bool = False
    functionCall: Call | None = None


class Message(Struct):
    parts: list[Part] = []


class Answered(Struct):
    question: str = ""
    answer: str = ""


class Display(Struct):
    exitCode: int | None = None
    output: str = ""
    answers: list[Answered] = []


class Result(Struct):
    callId: str = ""
    status: str = ""
    executionStatus: str = ""
    resultDisplay: Raw = Raw()  # text, or one of many shapes


class Usage(Struct):
    totalTokenCount: int = 0


class Compaction(Struct):
    newTokenCount: int = 0


class Payload(Struct):
    displayText: str = ""
    customTitle: str = ""
    titleSource: str = ""
    phase: str = ""
    rawCommand: str = ""
    sentToModel: bool = False
    info: Compaction | None = None


class Line(Struct):
    uuid: str = ""
    parentUuid: str | None = None
    sessionId: str = ""
    timestamp: str = ""
    type: str = ""
    subtype: str = ""
    provenance: str = ""
    cwd: str = ""
    model: str = ""
    isSidechain: bool = False
    message: Message | None = None
    usageMetadata: Usage | None = None
    toolCallResult: Result | None = None
    systemPayload: Raw = Raw()  # Each subtype has a shape of its own.

    def parts(self) -> list[Part]:
        return self.message.parts if self.message else []
