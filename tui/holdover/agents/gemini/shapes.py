"""The parts of Gemini CLI's records that are read."""

from msgspec import Raw, Struct, field


class Response(Struct):
    output: str = ""
    error: str = ""


class FunctionResponse(Struct):
    response: Response | None = None


class Part(Struct):
    text: str = ""
    thought: bool = False
    functionResponse: FunctionResponse | None = None


class Question(Struct):
    question: str = ""


class Answers(Struct):
    answers: dict[str, str] = {}  # by the number of the question, from 0


class Arguments(Struct):
    command: str = ""
    file_path: str = ""
    content: str = ""
    old_string: str = ""
    new_string: str = ""
    pattern: str = ""
    questions: list[Question] = []


class Call(Struct):
    id: str = ""
    name: str = ""
    status: str = ""
    args: Raw = Raw()  # Any tool may use the names in `Arguments` for values of another type.
    result: list[Part] | None = None

    def output(self) -> str:
        responses = [part.functionResponse.response for part in self.result or () if part.functionResponse]
        return "".join(response.output or response.error for response in responses if response)


class Tokens(Struct):
    total: int = 0


class Settings(Struct):
    summary: str = ""
    messages: list[Raw] = []


class Line(Settings):
    """A header, a message or a change. An older record is one header with all the messages inside."""

    kind: str = ""
    sessionId: str = ""
    id: str = ""
    type: str = ""
    timestamp: str = ""
    model: str = ""
    content: str | list[Part] | None = None
    tokens: Tokens | None = None
    toolCalls: list[Call] | None = None
    settings: Settings | None = field(default=None, name="$set")
    rewind_to: str | None = field(default=None, name="$rewindTo")

    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text for part in self.content if not part.thought)
        return self.content or ""
