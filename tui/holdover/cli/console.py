"""Reads and prints. All that is printed passes through here, so a file's text cannot drive the terminal."""

import sys
from typing import TYPE_CHECKING

from holdover.problems import Misuse
from holdover.store import files
from holdover.text.display import safe

if TYPE_CHECKING:
    from holdover.store.draft import Draft


def say(*rows: str) -> None:
    if rows:
        print(safe("\n".join(rows)))


def remark(*rows: str) -> None:
    """For what is said beside the result."""
    if rows:
        print(safe("\n".join(rows)), file=sys.stderr)


def data(value: object) -> None:
    import json

    print(json.dumps(value, check_circular=False))


def standard_input() -> str:
    return files.decode(sys.stdin.buffer.read(files.MAX_SIZE + 1), "standard input")


def confirm(question: str, yes: bool) -> bool:
    if not yes and not sys.stdin.isatty():
        raise Misuse(f"{question} With no terminal to ask at, add --yes.")
    try:
        return yes or input(safe(question) + " [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def preview(draft: "Draft") -> None:
    from holdover.text.markdown.difference import difference

    for path in draft.changed():
        say(f"--- {path}", *difference(draft.before[path], draft.after[path]))
