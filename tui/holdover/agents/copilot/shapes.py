"""The parts of Copilot CLI's records that are read."""

from msgspec import Raw, Struct


class Arguments(Struct):
    command: str = ""
    path: str = ""
    file_text: str | None = None
    old_str: str = ""
    new_str: str = ""
    input: str = ""  # a patch, where it is not the whole of the arguments
    pattern: str = ""
    question: str = ""


class Context(Struct):
    cwd: str = ""


class Usage(Struct):
    model: str = ""
    inputTokens: int = 0
    outputTokens: int = 0


class ShellExecution(Struct):
    exitCode: int | None = None


class Result(Struct):
    content: str = ""


class Error(Struct):
    message: str = ""
    code: str = ""


class Data(Struct):
    """What the events that are read have between them."""

    sessionId: str = ""
    context: Context | None = None
    content: str = ""
    source: str | None = None
    delivery: str = ""
    isAutopilotContinuation: bool = False
    model: str | None = None
    usage: Usage | None = None
    toolCallId: str = ""
    parentToolCallId: str | None = None
    toolName: str = ""
    arguments: Raw = Raw()  # Any tool may use the names in `Arguments` for values of another type.
    isUserRequested: bool = False
    success: bool = True
    shellExecution: ShellExecution | None = None
    result: Result | None = None
    error: Error | str | None = None
    message: str = ""
    postCompactionTokens: int = 0
    upToEventId: str = ""


class Line(Struct):
    type: str = ""
    id: str = ""
    timestamp: str = ""
    agentId: str | None = None  # of a subagent
    data: Raw = Raw()  # Most events are of no interest, and have shapes of their own.
