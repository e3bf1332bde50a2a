"""Turns the patches that OpenAI's models write, in any client, into what each file should now hold."""

import re

from msgspec import Struct

from holdover.agents.reader import Reader
from holdover.system import spelling

BEGINNING = "*** Begin Patch"
_FILE = r"(?ms)^\*\*\* (Add|Update|Delete) File: (.+?)\n(.*?)(?=^\*\*\* (?!Move))"


class Change(Struct):
    type: str = ""
    content: str = ""
    unified_diff: str = ""
    move_path: str | None = None


def _side(rows: list[str], marks: tuple[str, ...]) -> str:
    return "".join(row[1:] + "\n" for row in rows if row.startswith(marks))


def changes_in(patch: str, folder: str = "") -> dict[str, Change]:
    changes = {}
    for action, path, body in re.findall(_FILE, patch.replace("\r\n", "\n")):
        moved = re.match(r"\*\*\* Move to: (.+)", body)
        changes[spelling.joined(folder, path)] = Change(
            type=action.lower(),
            content=_side(body.split("\n"), ("+",)),
            unified_diff=body if action == "Update" else "",
            move_path=spelling.joined(folder, moved[1]) if moved else None,
        )
    return changes


def apply(reader: Reader, changes: dict[str, Change], at: str) -> None:
    record = reader.record
    for path, change in changes.items():
        expected = reader.changed(path, at)
        if change.type == "add":
            expected.write(change.content)
        for hunk in re.split(r"(?m)^@@.*\n", change.unified_diff):
            rows = hunk.split("\n")
            before, after = _side(rows, (" ", "-")), _side(rows, (" ", "+"))
            if before or after:
                expected.edit(before, after)
        if change.move_path:
            del record.files[spelling.joined(record.cwd, path)]
            record.files[spelling.joined(record.cwd, change.move_path)] = expected
        if change.move_path or change.type == "delete":
            reader.changed(path, at).deleted = True
