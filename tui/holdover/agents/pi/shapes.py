"""The parts of Pi's records that are read."""

from msgspec import Raw, Struct


class Replacement(Struct):
    oldText: str = ""
    newText: str = ""


class Arguments(Replacement):
    """Older releases gave an edit's one replacement here, and not in `edits`."""

    command: str = ""
    path: str = ""
    content: str | None = None
    edits: list[Replacement] = []
    pattern: str = ""


class Block(Struct):
    type: str = ""
    text: str = ""
    id: str = ""
    name: str = ""
    arguments: Raw = Raw()  # Any tool may use the names in `Arguments` for values of another type.


class Usage(Struct):
    totalTokens: int = 0


class Message(Struct):
    role: str = ""
    content: str | list[Block] = ""
    model: str = ""
    usage: Usage | None = None
    stopReason: str = ""
    errorMessage: str = ""
    toolCallId: str = ""
    isError: bool = False
    command: str = ""

    def blocks(self) -> list[Block]:
        return [Block("text", self.content)] if isinstance(self.content, str) else self.content

    def text(self) -> str:
        return "\n".join(block.text for block in self.blocks() if block.type == "text")


class Line(Struct):
    type: str = ""
    id: str = ""
    parentId: str | None = ""  # None at the root of the tree; the first records had no tree
    timestamp: str = ""
    cwd: str = ""
    name: str | None = None
    message: Message | None = None
