"""Builds argparse parsers from the table of commands."""

from argparse import ArgumentParser, RawDescriptionHelpFormatter
from typing import NoReturn

from holdover.cli.commands import COMMANDS, COMMON, WORKSPACE, Command, Options
from holdover.problems import Misuse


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
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, command in COMMANDS.items():
        _filled(commands.add_parser(name, help=command.summary, formatter_class=_formatter), command)
    return parser


def parse(name: str, arguments: list[str]) -> Options:
    if name not in COMMANDS:
        return whole().parse_args(arguments, Options())
    parser = _filled(
        Parser(f"holdover {name}", formatter_class=_formatter, allow_abbrev=False), COMMANDS[name]
    )
    options, extra = parser.parse_known_args(arguments, Options())
    if not extra:
        return options
    if hasattr(options, "command"):
        return parser.parse_args(arguments, Options())
    return parser.parse_intermixed_args(arguments, Options())  # Words on both sides of an option.
