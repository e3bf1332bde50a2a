"""The parts of OpenCode's rows that are read. Where its two versions differ, both forms are here."""

from msgspec import Raw, Struct


class Question(Struct):
    question: str = ""


class Arguments(Struct):
    command: str = ""
    path: str = ""
    filePath: str = ""  # version 1
    content: str | None = None
    oldString: str = ""
    newString: str = ""
    replaceAll: bool = False
    patchText: str = ""
    pattern: str = ""
    questions: list[Question] = []


class Outcome(Struct):
    exit: int | None = None
    answers: list[list[str]] = []


class ErrorData(Struct):
    message: str = ""


class Error(Struct):
    type: str = ""
    message: str = ""
    name: str = ""  # version 1
    data: ErrorData | None = None  # version 1


class Text(Struct):
    text: str = ""


class State(Struct):
    status: str = ""
    input: Raw = Raw()  # Any tool may use the names in `Arguments` and `Outcome` for values of another type.
    metadata: Raw = Raw()
    content: list[Text] = []
    output: str = ""  # version 1
    error: Error | str = ""


class Part(Struct):
    type: str = ""
    text: str = ""
    synthetic: bool = False
    ignored: bool = False
    name: str = ""
    tool: str = ""  # version 1
    state: State | None = None


class Cache(Struct):
    read: int = 0
    write: int = 0


class Tokens(Struct):
    input: int = 0
    output: int = 0
    reasoning: int = 0
    cache: Cache | None = None

    def size(self) -> int:
        cache = self.cache or Cache()
        return self.input + self.output + self.reasoning + cache.read + cache.write


class Model(Struct):
    id: str = ""


class Message(Struct):
    text: str = ""
    content: list[Part] = []
    command: str = ""
    status: str = ""
    model: Model | None = None
    tokens: Tokens | None = None
    error: Error | None = None
    # The terminal always gives both lists, and `opencode run` only the first.
    files: list[Raw] | None = None
    agents: list[Raw] | None = None
    role: str = ""  # version 1
    modelID: str = ""  # version 1
    mode: str = ""  # version 1


class Revert(Struct):
    messageID: str = ""
