"""Builds argparse parsers from the table of commands."""

from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from typing import NoReturn

from holdover.cli.commands import COMMANDS, COMMON, WORKSPACE, Command
from holdover.problems import Misuse

_TAKE_A_VALUE = ("-p", "--project", "--session")


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Misuse(f"{message}; see `{self.prog} --help`")


def _formatter(prog: str) -> RawDescriptionHelpFormatter:
    return RawDescriptionHelpFormatter(prog, width=100)  # Asking the terminal would import shutil.


def _filled(parser: ArgumentParser, command: Command) -> ArgumentParser:
    parser.description, parser.epilog = command.summary, f"example:\n  {command.example}"
    for names, options in (*command.arguments, *COMMON):
        parser.add_argument(*names.split(), **options)
    return parser


def whole() -> ArgumentParser:
    parser = _filled(Parser("holdover", formatter_class=_formatter, allow_abbrev=False), WORKSPACE)
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command in COMMANDS.items():
        _filled(commands.add_parser(name, help=command.summary, formatter_class=_formatter), command)
    return parser


def parse(arguments: list[str]) -> tuple[Command, Namespace]:
    position = 0
    while position < len(arguments) and arguments[position].partition("=")[0] in _TAKE_A_VALUE:
        position += 1 if "=" in arguments[position] else 2
    if position >= len(arguments):
        return WORKSPACE, _filled(Parser("holdover", formatter_class=_formatter), WORKSPACE).parse_args(
            arguments, Namespace(version=False)
        )
    if (name := arguments[position]) not in COMMANDS:
        return WORKSPACE, whole().parse_args(arguments)
    rest = arguments[:position] + arguments[position + 1 :]
    if name == "note":
        # Markdown that starts with a dash is the note, not an option.
        rest = [f" {word}" if word.startswith(("---", "- ", "-\n")) else word for word in rest]
    parser = _filled(
        Parser(f"holdover {name}", formatter_class=_formatter, allow_abbrev=False), COMMANDS[name]
    )
    options, extra = parser.parse_known_args(rest)
    if extra:  # Words on both sides of an option.
        options = parser.parse_args(rest) if "command" in options else parser.parse_intermixed_args(rest)
    return COMMANDS[name], options
