"""Every command with its arguments, as data: only the one that is run gets a parser built."""

from importlib import import_module
from types import SimpleNamespace
from typing import Any, NamedTuple

from holdover.agents import clients

Options = SimpleNamespace
Argument = tuple[str, dict[str, Any]]


class Command(NamedTuple):
    handler: str  # module:function, within this package
    summary: str
    example: str
    arguments: tuple[Argument, ...] = ()

    def run(self, options: Options) -> int:
        """Returns the exit status. The handler is imported only now, so no command pays for another."""
        module, _, function = self.handler.partition(":")
        handler = getattr(import_module(f"holdover.cli.{module}"), function)
        return handler(options) or 0


def flag(name: str, text: str) -> Argument:
    return name, {"action": "store_true", "help": text}


def value(name: str, text: str, metavar: str, **more: Any) -> Argument:
    return name, {"help": text, "metavar": metavar, "default": "", **more}


def repeated(name: str, text: str, metavar: str) -> Argument:
    return value(name, text, metavar, action="append", default=[])


def optional(name: str, text: str) -> Argument:
    return value(name, text, name.upper(), nargs="?")


def words(name: str, text: str, nargs: str = "*") -> Argument:
    return value(name, text, name.upper(), nargs=nargs, default=[])


COMMON = (
    value("-p --project", "a known project, or a chat with no folder", "NAME"),
    value("--session", "act as this session", "ID"),
)
JSON = flag("--json", "print JSON")
ALL = flag("--all", "every known project")
YES = flag("--yes", "do not ask")
DRY_RUN = flag("--dry-run", "show the change, and write nothing")
SESSION = "a session's id, a unique prefix of it, or a file"
SIDES = ("ours", "theirs", "both")
FILE = optional("file", "a Markdown file (default: this project's handoff)")
ARRANGEMENT = (
    repeated("--heading", "place a heading (its words or id): a section, none or stays", "HEADING=SECTION"),
    repeated("--theme", "group these old Done entries under a subheading", "NAME=ID,ID"),
    flag("--move", "also move the sections under the standard headings"),
)

WORKSPACE = Command(
    "screens:workspace",
    "Decide what crosses from one AI chat to the next. With no command, opens the workspace.",
    "holdover demo",
    (flag("--version", "print the version"),),
)

COMMANDS = {
    "demo": Command("screens:demo", "Open the workspace on throw-away sample projects.", "holdover demo"),
    # Notes, and finding them again.
    "note": Command(
        "note:note",
        "Add an entry to this session's board.",
        'holdover note --as rule "No spoilers past chapter four."',
        (
            words("text", "the note; - reads standard input", "+"),
            value(
                "--as",
                "next, blocker, state, unverified, file, trap, decision, question, done, rule, "
                "about or resolved",
                "KIND",
                dest="kind",
            ),
            flag("--split", "make an entry of each list item or paragraph"),
            JSON,
        ),
    ),
    "triage": Command(
        "triage:triage",
        "Keep, fold or discard entries: on screen, or by number.",
        "holdover triage 7f3a --fold 2,3:trap --discard 4",
        (
            optional("board", SESSION + " (default: those waiting)"),
            repeated("--keep", "numbers from `show`, such as 1,4-6, or all", "LIST"),
            repeated(
                "--fold", "as --keep; N:KIND picks the section, N@LINE the item that it resolves", "LIST"
            ),
            repeated("--discard", "as --keep", "LIST"),
            flag("--accept", "take the suggestion for all other entries"),
            flag("--finished", "send the Next task that is replaced to Done"),
            DRY_RUN,
            JSON,
        ),
    ),
    "propose": Command(
        "propose:propose",
        "Offer the sentences of a chat that are worth keeping.",
        "holdover propose 7f3a --take 1,3",
        (
            optional("chat", SESSION + " (default: this project's newest)"),
            repeated("--take", "put these on the board, such as 1,3-4; N:KIND changes the kind", "LIST"),
            repeated("--turn-down", "never propose these again", "LIST"),
            flag("--again", "include those that were passed over at triage"),
            flag("--repeated", "list the rules that you keep repeating in this project's chats"),
            JSON,
        ),
    ),
    "brief": Command(
        "brief:brief",
        "Print what a new session is told.",
        "holdover brief -p novel",
        (
            flag("--full", "cut nothing, and add the handoff"),
            flag("--browser", "word it for a chat that cannot run commands"),
            JSON,
        ),
    ),
    "recall": Command(
        "recall:recall",
        "Find what best answers a question, in the handoff and kept entries.",
        "holdover recall who is Ida",
        (words("words", "a question, as you would ask it", "+"), JSON),
    ),
    "show": Command(
        "show:show",
        "Print a board, or the briefing of a chat that has none.",
        "holdover show 7f3a --json",
        (value("board", SESSION, "SESSION"), JSON),
    ),
    "list": Command(
        "listing:list_sessions",
        "List this project's sessions.",
        "holdover list --all",
        (ALL, flag("--dealt-with", "include emptied and dismissed ones"), JSON),
    ),
    "search": Command(
        "listing:search",
        "Search handoffs, boards, discarded entries and what was said in chats.",
        "holdover search storm lamp --all",
        (
            words("words", "words or a question; those in double quotes must occur", "+"),
            ALL,
            value("--limit", "at most this many (default: 50)", "N", type=int, default=50),
            JSON,
        ),
    ),
    # The past.
    "undo": Command(
        "history:undo",
        "Take back the last change other than a note.",
        "holdover undo",
        (
            value("change", "another change's number, from `log`", "N", nargs="?", type=int, default=0),
            YES,
            JSON,
        ),
    ),
    "redo": Command("history:redo", "Apply again what `undo` took back.", "holdover redo", (JSON,)),
    "timeline": Command(
        "timeline:show_timeline",
        "List each session, and what became of its entries.",
        "holdover timeline --all",
        (ALL, JSON),
    ),
    "log": Command(
        "history:log",
        "List changes, with what they folded and removed.",
        "holdover log --limit 5",
        (ALL, value("--limit", "at most this many (default: 30)", "N", type=int, default=30), JSON),
    ),
    "forget": Command(
        "history:forget",
        "Erase holdover's copies of removed text, for good.",
        "holdover forget --yes",
        (
            optional("board", "delete this board, and erase only its changes"),
            flag("--chats", "also erase the project's imported and pasted chats"),
            ALL,
            YES,
        ),
    ),
    # Handoffs and projects.
    "check": Command(
        "handoff:check",
        "Report a handoff's format faults, or conform it.",
        "holdover check --fix --dry-run",
        (
            FILE,
            flag("--fix", "settle git's conflict marks, or else put sections under the standard headings"),
            value(
                "--next", "in a conflict, whose Next task holds: ours, theirs or both", "SIDE", choices=SIDES
            ),
            value("--state", "as --next, for State", "SIDE", choices=SIDES),
            DRY_RUN,
            ALL,
            JSON,
        ),
    ),
    "outline": Command(
        "arrange:outline",
        "List the handoff's own headings and old Done entries, or preview `arrange`.",
        "holdover outline --heading 'Scars=trap' --move",
        (*ARRANGEMENT, JSON),
    ),
    "arrange": Command(
        "arrange:arrange",
        "Say where the handoff's own headings belong, or group old Done entries by theme.",
        "holdover arrange --heading 'Scars=trap'",
        (*ARRANGEMENT, YES),
    ),
    "prune": Command(
        "handoff:prune",
        "Shorten a handoff, keeping what cannot be rebuilt.",
        "holdover prune --dry-run",
        (FILE, DRY_RUN, JSON),
    ),
    "status": Command(
        "status:status",
        "Print three lines for each known project.",
        "holdover status --add ~/code/*/",
        (value("--add", "first add these folders as projects", "FOLDER", nargs="+", default=[]), JSON),
    ),
    "link": Command(
        "status:link",
        "Tie this folder to a known project that has moved.",
        "holdover link lighthouse",
        (value("name", "the project", "NAME"),),
    ),
    # From one session to the next.
    "save": Command(
        "saves:save",
        "Turn a draft into entries, and offer the board for pick-up.",
        "holdover save < draft.md",
        (
            optional("draft", "a file in the store's drafts folder (default: standard input)"),
            flag("--prepare", "save nothing; print the draft's path and what is already written down"),
            value("--model", "the model's name, if its client does not say", "NAME"),
            JSON,
        ),
    ),
    "load": Command(
        "saves:load",
        "Claim and print the save that fits, with the handoff; or only the handoff.",
        "holdover load billing migration",
        (
            words("hints", "a project, a topic or a session's id"),
            flag("--list", "list the saves on offer, and claim none"),
            JSON,
        ),
    ),
    "take-over": Command(
        "saves:take_over",
        "Claim a save that another session has taken.",
        "holdover take-over 7f3a9c1e",
        (words("hints", "a project, a topic or a session's id", "+"), JSON),
    ),
    "recover": Command(
        "recover:recover",
        "Write a briefing from a chat's record.",
        "holdover recover --save",
        (
            optional("chat", SESSION + " (default: this worktree's newest)"),
            flag("--full", "cut nothing"),
            flag("--save", "keep the briefing, make a board and rescue uncommitted work"),
            JSON,
        ),
    ),
    "import": Command(
        "importing:import_chats",
        "Bring in the chats of a claude.ai or ChatGPT export.",
        "holdover import ~/Downloads/export.zip -p novel",
        (value("file", "a zip, a folder or JSON", "FILE"), JSON),
    ),
    # The plan in Blocks.md.
    "block": Command(
        "blocks:block",
        "Work through Blocks.md, one block to a session.",
        'holdover block add "Retire the old exporter" --check "pytest tests/export"',
        (
            (
                "action",
                {
                    "choices": ("list", "next", "finish", "release", "add", "tick"),
                    "help": "what to do; tick is `sign-off`, at a terminal and after asking",
                },
            ),
            words("title", "the block, or part of its title"),
            value("--purpose", "with add, what it is for", "TEXT"),
            repeated("--item", "with add, a thing to do", "TEXT"),
            repeated("--check", "with add, a command that must exit 0", "COMMAND"),
            repeated("--sign-off", "with add, what a person must confirm", "TEXT"),
            repeated("--after", "with add, a block that must be finished first", "TITLE"),
            JSON,
        ),
    ),
    "sign-off": Command(
        "blocks:sign_off",
        "Confirm, as a person, what a block's checks cannot.",
        'holdover sign-off "old exporter"',
        (words("title", "the block, or part of its title", "+"),),
    ),
    "prove": Command(
        "blocks:prove",
        "Run a command and record its real result on the board.",
        "holdover prove -- pytest -q",
        (words("command", "the command and its arguments", "..."),),
    ),
    "allow": Command(
        "blocks:allow",
        "Approve the checks and `count:` commands in this project's files.",
        "holdover allow",
        (YES,),
    ),
    # Clients and shells.
    "launch": Command(
        "screens:launch",
        "Run a client, then open triage on what it left.",
        f"holdover launch {clients.DEFAULT} --model opus",
        (
            words(
                "command",
                f"the client (default: {clients.DEFAULT}), then its own arguments",
                "...",
            ),
        ),
    ),
    "setup": Command(
        "setup:setup",
        "Connect a client, or every client that is found.",
        "holdover setup",
        (
            (
                "agent",
                {
                    "choices": (*clients.connectable(), "desktop"),
                    "nargs": "?",
                    "help": "the client (default: all on PATH, after asking); desktop prints an MCP entry",
                },
            ),
            flag("--remove", "undo the set-up"),
            YES,
            DRY_RUN,
        ),
    ),
    "doctor": Command(
        "connections:doctor", "Say what works, and how to mend what doesn't.", "holdover doctor", (JSON,)
    ),
    "completion": Command(
        "connections:completion",
        "Print a shell's completion script.",
        'eval "$(holdover completion bash)"',
        (("shell", {"choices": ("bash", "zsh", "fish", "tcsh")}),),
    ),
    "hook": Command(
        "connections:hook",
        "For clients: handle the event on standard input. Always exits 0.",
        f"holdover hook {clients.DEFAULT} < event.json",
        (optional("agent", "the client (default: told from the event)"),),
    ),
    "mcp": Command(
        "connections:mcp", "For clients: serve MCP on standard input and output.", "holdover mcp -p novel"
    ),
}
