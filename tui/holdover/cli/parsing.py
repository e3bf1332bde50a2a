"""Finds the command and its options. argparse is a tenth of a note's time, so plain lines do without it."""

from typing import Any

from holdover.cli.commands import COMMANDS, COMMON, WORKSPACE, Command, Options

_TAKE_A_VALUE = ("-p", "--project", "--session")


def plainly(command: Command, arguments: list[str]) -> Options | None:
    """The options of a line that has only switches, single values and words. None leaves it to argparse."""
    values: dict[str, object] = {}
    known: dict[str, tuple[str, dict[str, Any]]] = {}
    words = []
    for names, spec in (*command.arguments, *COMMON):
        target = spec.get("dest") or names.split()[-1].lstrip("-").replace("-", "_")
        values[target] = spec.get("default", False)
        known |= dict.fromkeys(names.split(), (target, spec))
    rest = iter(arguments)
    for word in rest:
        if word[:1] != "-" or word == "-":
            words.append(word)
            continue
        if word not in known:
            return None
        target, spec = known[word]
        if spec.get("action") == "store_true":
            values[target] = True
        elif spec.keys() & {"action", "type", "nargs"} or (value := next(rest, "-"))[:1] == "-":
            return None
        else:
            values[target] = value
    for name, (target, spec) in known.items():
        if name[0] != "-":
            nargs = spec.get("nargs")
            if spec.keys() & {"choices", "type"} or nargs == "..." or not (words or nargs in ("?", "*")):
                return None
            if words:
                values[target], words = (words, []) if nargs in ("*", "+") else (words[0], words[1:])
    return None if words else Options(**values)


def parse(arguments: list[str]) -> tuple[Command, Options]:
    position = 0
    while position < len(arguments) and arguments[position].partition("=")[0] in _TAKE_A_VALUE:
        position += 1 if "=" in arguments[position] else 2
    name = "".join(arguments[position : position + 1])
    if name in COMMANDS:
        arguments = arguments[:position] + arguments[position + 1 :]
    if name == "note":
        # Markdown that starts with a dash is the note, not an option.
        arguments = [f" {word}" if word.startswith(("---", "- ", "-\n")) else word for word in arguments]
    command = COMMANDS.get(name, WORKSPACE)
    if options := plainly(command, arguments):
        return command, options
    from holdover.cli import parsers

    return command, parsers.parse(name, arguments)
