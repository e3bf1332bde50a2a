"""The entry point. Each command imports only what it needs."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress

from holdover.problems import Problem, explain
from holdover.system import IS_WINDOWS
from holdover.text.display import safe


def _is_closed_pipe(error: Exception) -> bool:
    """Windows calls it an invalid argument. Other errors of that name come with a file or a code."""
    if IS_WINDOWS and isinstance(error, OSError) and error.errno == errno.EINVAL:
        return not error.filename and not getattr(error, "winerror", None)
    return isinstance(error, BrokenPipeError)


def main(arguments: list[str]) -> int:
    if arguments[:1] == ["hook"] and "--help" not in arguments and "-h" not in arguments:
        # Not through argparse: its status 2 would block the person's prompt.
        from holdover.connect import hook

        return hook.main(arguments[1:])

    from holdover.cli.parsers import parse

    try:
        command, options = parse(arguments)
        status = command.run(options)
        sys.stdout.flush()
    except (Problem, OSError) as error:
        if _is_closed_pipe(error):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return 0
        print(safe(f"holdover: {explain(error)}"), file=sys.stderr)
        return error.status if isinstance(error, Problem) else 1
    except KeyboardInterrupt:
        return 130
    return status


def run() -> None:
    gc.disable()  # A command is over before collecting could help. The workspace and the server turn it on.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    status = main(sys.argv[1:])
    if gc.isenabled():
        sys.exit(status)
    # All is written and synced by now, and tearing the interpreter down would add a tenth to a note.
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)
