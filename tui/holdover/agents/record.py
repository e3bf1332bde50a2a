"""What is known of one chat, whichever client recorded it and however it is stored."""

from collections import deque
from enum import Enum, StrEnum, auto

from msgspec import Struct

from holdover.agents.expected import Expected
from holdover.text.display import clip
from holdover.text.secrets import mask
from holdover.text.turns import Turn

ERROR_LINES = 3
ERROR_LINE_LENGTH = 200


class Depth(Enum):
    """What a reader gathers besides the person's instructions."""

    TEXT = auto()  # every reply, for lists
    WORK = auto()  # commands, changed files and the last replies, for a recovery
    TURNS = auto()  # the whole conversation in order, in `Record.turns`
    SPEECH = auto()  # the same turns in the same places, but a tool's turn has only its name


class Ending(StrEnum):
    NOT_BEGUN = ""
    WAITING = "stopped before the last instruction was answered"
    IN_TOOL = "stopped in the middle of a tool call"
    ANSWERED = "the last instruction was answered"
    INTERRUPTED = "the person interrupted it"
    FAILED = "the model's service failed"


class Instruction(Turn, gc=False):
    """A turn of the person's."""

    failures_before: int = 0


class Command(Struct, gc=False):
    command: str
    failed: bool | None = None  # None: no result was recorded
    output: str = ""  # the end of it, if it failed

    def error(self) -> str:
        """The last lines of its output, masked."""
        if not self.output:
            return ""
        lines = [line for line in mask(self.output).splitlines() if line.strip()]
        return "\n".join(clip(line, ERROR_LINE_LENGTH) for line in lines[-ERROR_LINES:])


class Record:
    def __init__(self, agent: str, path: str) -> None:
        self.agent = agent
        self.path = path
        self.session = ""
        self.cwd = ""
        self.model = ""
        self.title = ""  # the client's own
        self.given_title = ""  # the person's
        self.last_active = ""  # ISO 8601 in UTC, which sorts as text
        self.tokens = 0  # the size of the context at the last reply
        self.scripted = False  # a one-shot run, such as `claude -p`
        self.subagent_of = ""  # the chat that started it, if it is an agent's thread and not a person's chat

        self.ending = Ending.NOT_BEGUN
        self.service_error = ""
        self.closed = False  # the client wrote its farewell
        self.failures = 0  # of tool calls and of requests to the model

        self.instructions: list[Instruction] = []
        self.replies: deque[str] = deque()
        self.turns: list[Turn] = []
        # What a site told every chat, from an export. Each is also in `turns`.
        self.memories: list[Turn] = []
        self.custom_instructions: list[Turn] = []
        self.commands: list[Command] = []
        self.files: dict[str, Expected] = {}

        self.damaged = 0  # lines
        self.unknown_shape = False
        self.gaps: list[str] = []  # a sentence for each part that could not be read

    @property
    def how_it_ended(self) -> str:
        if self.ending is Ending.FAILED:
            return f"{self.ending}: {self.service_error}"
        return self.ending.value

    @property
    def is_mid_turn(self) -> bool:
        return self.ending in (Ending.WAITING, Ending.IN_TOOL)

    @property
    def cut_short(self) -> bool:
        return self.ending is Ending.FAILED or (self.is_mid_turn and not self.closed)

    def spoken(self) -> list[Instruction]:
        """The instructions that were meant for the model and not taken back."""
        return [said for said in self.instructions if not said.housekeeping and not said.abandoned]

    def last_instruction(self) -> Instruction | None:
        return next(reversed(self.spoken() or self.instructions), None)

    def failed_attempts(self) -> int:
        """Failures since the last instruction was first given: people repeat it after an outage."""
        spoken = self.spoken()
        while len(spoken) > 1 and spoken[-2].text == spoken[-1].text:
            spoken.pop()
        return self.failures - spoken[-1].failures_before if spoken else 0

    def add_work_of(self, subagent: "Record") -> None:
        """Counts a subagent's commands and files as this chat's."""
        self.commands += subagent.commands
        self.damaged += subagent.damaged
        self.last_active = max(self.last_active, subagent.last_active)
        for path, theirs in subagent.files.items():
            ours = self.files.setdefault(path, theirs)
            if theirs.at >= ours.at:
                self.files[path] = theirs
            else:
                ours.allow_for(theirs)
