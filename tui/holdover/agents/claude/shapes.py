"""The parts of Claude Code's lines that are read. The rest is skipped without being built."""

from msgspec import Raw, Struct

NOTHING = Raw()


class Block(Struct, gc=False):
    type: str = ""
    text: str = ""
    id: str = ""
    name: str = ""
    input: Raw = NOTHING
    tool_use_id: str = ""
    is_error: bool | None = None
    content: Raw = NOTHING


class Usage(Struct, gc=False):
    input_tokens: int | None = 0
    cache_creation_input_tokens: int | None = 0
    cache_read_input_tokens: int | None = 0
    output_tokens: int | None = 0

    def total(self) -> int:
        cached = (self.cache_creation_input_tokens or 0) + (self.cache_read_input_tokens or 0)
        return (self.input_tokens or 0) + cached + (self.output_tokens or 0)


class Message(Struct, gc=False):
    content: str | list[Block] | None = None
    model: str | None = None
    usage: Usage | None = None


class Origin(Struct, gc=False):
    kind: str = "human"


class Attachment(Struct, gc=False):
    type: str = ""
    prompt: str | list[Block] | None = None
    commandMode: str = "prompt"
    origin: Origin | None = None
    filename: str = ""
    snippet: str = ""


class Line(Struct, gc=False):
    type: str = ""
    subtype: str | None = None
    uuid: str | None = None
    parentUuid: str | None = None
    timestamp: str | None = None
    cwd: str | None = None
    entrypoint: str | None = None
    isMeta: bool | None = None
    isSidechain: bool | None = None
    isCompactSummary: bool | None = None
    isApiErrorMessage: bool | None = None
    origin: Origin | None = None
    message: Message | None = None
    attachment: Attachment | None = None
    toolUseResult: Raw = NOTHING
    toolCallEnded: str | None = None
    toolDenialKind: str | None = None
    userFeedback: str | None = None
    operation: str | None = None
    content: str | list[Block] | None = None
    customTitle: str | None = None
    aiTitle: str | None = None
    teamName: str | None = None


class Envelope(Struct, gc=False):
    """What can still be read of a line whose other fields have changed shape."""

    type: str = ""
    sessionId: str | None = None


class Edit(Struct, gc=False):
    old_string: str = ""
    new_string: str = ""
    replace_all: bool | None = None


class ToolInput(Edit, gc=False):
    command: str = ""
    file_path: str = ""
    notebook_path: str = ""
    content: str | None = None
    edits: list[Edit] | None = None


class ToolSubject(Struct, gc=False):
    """The inputs, of any tool, that say in a few words what it was used on."""

    command: str = ""
    file_path: str = ""
    notebook_path: str = ""
    pattern: str = ""
    url: str = ""
    query: str = ""
    description: str = ""

    def text(self) -> str:
        path = self.file_path or self.notebook_path
        return self.command or path or self.pattern or self.url or self.query or self.description


class Answers(Struct, gc=False):
    answers: dict[str, str | list[str]] = {}


def text_of(content: str | list[Block] | None) -> str:
    if isinstance(content, str):
        return content
    return "\n".join(block.text for block in content or () if block.type == "text")
