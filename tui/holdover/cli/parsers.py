"""Finds the command on a command line, and reads its options with argparse."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from typing import NoReturn

from holdover.cli.commands import COMMANDS, COMMON, WORKSPACE, Command, Options
from holdover.problems import Misuse

_HELP_WIDTH = 100  # Fixed, because asking the terminal would make every command import shutil.
_OPTIONS_BEFORE_THE_COMMAND = ("-p", "--project", "--session")
_MARKDOWN_WITH_A_DASH = ("---", "- ", "-\n")


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Misuse(f"{message}; see `{self.prog} --help`")


def _formatter(prog: str) -> RawDescriptionHelpFormatter:
    return RawDescriptionHelpFormatter(prog, width=_HELP_WIDTH)


def _describe(parser: ArgumentParser, command: Command) -> None:
    parser.description = command.summary
    parser.epilog = f"example:\n  {command.example}"
    for names, options in (*command.arguments, *COMMON):
        parser.add_argument(*names.split(), **options)


def _parser_for(program: str, command: Command) -> ArgumentParser:
    parser = Parser(program, formatter_class=_formatter, allow_abbrev=False)
    _describe(parser, command)
    return parser


def whole() -> ArgumentParser:
    """The parser that knows every command, for `--help` and shell completion."""
    parser = _parser_for("holdover", WORKSPACE)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command in COMMANDS.items():
        _describe(commands.add_parser(name, help=command.summary, formatter_class=_formatter), command)
    return parser


def _position_of_command(arguments: list[str]) -> int:
    position = 0
    while position < len(arguments):
        option, joined_to_its_value, _ = arguments[position].partition("=")
        if option not in _OPTIONS_BEFORE_THE_COMMAND:
            break
        position += 1 if joined_to_its_value else 2
    return position


def _options_of(name: str, arguments: list[str]) -> Options:
    parser = _parser_for(f"holdover {name}", COMMANDS[name])
    options, left_over = parser.parse_known_args(arguments, Options())
    if not left_over:
        return options
    if hasattr(options, "command"):  # All that follows is another program's, so the order matters.
        return parser.parse_args(arguments, Options())
    return parser.parse_intermixed_args(arguments, Options())  # There are words on both sides of an option.


def _option_in(word: str) -> str:
    """The option that `--project=novel` or `-pnovel` would be."""
    if word.startswith("--"):
        return word.partition("=")[0]
    return word[: len("-p")]


def _with_flags_as_words(command: Command, arguments: list[str]) -> list[str]:
    """A model may ask what is known about `git push --force`. The space hides such a word from argparse."""
    own = {"--", "-h", "--help"}
    own.update(name for names, _ in (*command.arguments, *COMMON) for name in names.split())
    return [
        f" {word}" if word.startswith("-") and _option_in(word) not in own else word for word in arguments
    ]


def parse(arguments: list[str]) -> tuple[Command, Options]:
    position = _position_of_command(arguments)
    if position >= len(arguments) or arguments[position] not in COMMANDS:
        if not arguments[position:]:
            return WORKSPACE, _parser_for("holdover", WORKSPACE).parse_args(arguments, Options())
        return WORKSPACE, whole().parse_args(arguments, Options())
    name = arguments[position]
    arguments = arguments[:position] + arguments[position + 1 :]
    if name == "note":
        # The space stops argparse from taking a Markdown list or rule for an option.
        arguments = [f" {word}" if word.startswith(_MARKDOWN_WITH_A_DASH) else word for word in arguments]
    if name == "recall":
        arguments = _with_flags_as_words(COMMANDS[name], arguments)
    return COMMANDS[name], _options_of(name, arguments)
