"""Commands that come from files run only once a person has approved their exact text for the project."""

import os
import re
from typing import NamedTuple

from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store import files, paths
from holdover.text import blocks
from holdover.text.display import clip
from holdover.text.secrets import mask

_OUTPUT_KEPT = 2000


class Ran(NamedTuple):
    status: int | None  # None: it ran out of time
    output: str


def _everything() -> dict[str, list[str]]:
    import json

    path = paths.config("approved.json")
    try:
        return {project: list(commands) for project, commands in json.loads(files.read(path) or "{}").items()}
    except (ValueError, TypeError, AttributeError):
        raise Problem(f"{path}: it is damaged; delete it and run `holdover allow` again") from None


def approved(place: Place) -> set[str]:
    return set(_everything().get(place.project.root or place.project.folder, ()))


def approve(place: Place, commands: list[str]) -> None:
    import json

    with place.store.lock():
        everything = _everything() | {
            place.project.root or place.project.folder: sorted({*approved(place), *commands})
        }
        files.write(paths.config("approved.json"), json.dumps(everything, indent=1).encode())


def run(place: Place, command: str, seconds: float) -> Ran:
    """The only place where a file's command is run."""
    import signal
    import subprocess
    import tempfile

    if command not in approved(place):
        raise Problem(f"`{command}` has not been approved; a person can review it with `holdover allow`")
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(
            command, shell=True, cwd=place.worktree or paths.home(), start_new_session=True,
            stdin=subprocess.DEVNULL, stdout=output, stderr=output,
        )  # fmt: skip
        try:
            status = child.wait(seconds)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            if child.poll() is None:
                os.killpg(child.pid, signal.SIGKILL) if os.name == "posix" else child.kill()
                child.wait()
        output.seek(max(output.seek(0, os.SEEK_END) - 2 * _OUTPUT_KEPT, 0))
        return Ran(
            status, mask(output.read(2 * _OUTPUT_KEPT).decode(errors="replace")).strip()[-_OUTPUT_KEPT:]
        )


def counts(place: Place, text: str) -> dict[str, str]:
    """What to show for each `count:` span in the text."""
    shown = {}
    for command in dict.fromkeys(blocks.count_commands(text)):
        if command not in approved(place):
            shown[command] = f"`count: {command}` (not approved)"
            continue
        status, output = run(place, command, place.settings.count_seconds)
        # grep -c prints 0 and exits 1, so the number counts and the status does not.
        number = re.fullmatch(r"(-?\d[\d.,]*)(?:\s+\S+)?", output) if status is not None else None
        fault = "timed out" if status is None else f"gave no number: {clip(output, 60)}"
        shown[command] = number[1] if number else f"`count: {command}` ({fault})"
    return shown


def with_counts(text: str, shown: dict[str, str]) -> str:
    return re.sub(blocks.COUNT, lambda span: shown.get(span[1], span[0]), text) if shown else text


def counted(place: Place, text: str) -> str:
    return with_counts(text, counts(place, text))
