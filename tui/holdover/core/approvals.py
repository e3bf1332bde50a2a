"""Commands that come from files run only once a person has approved their exact text for the project."""

import os
import re
from typing import NamedTuple

from holdover.core.place import Place
from holdover.problems import Problem
from holdover.store import approved_file, paths
from holdover.text import blocks
from holdover.text.display import clip
from holdover.text.secrets import MASK, mask

_OUTPUT_KEPT = 2000
_OUTPUT_QUOTED = 60


class Ran(NamedTuple):
    status: int | None  # None: it ran out of time
    output: str


def approved(place: Place) -> set[str]:
    return approved_file.commands(place.store, place.project)


def approve(place: Place, commands: list[str]) -> None:
    approved_file.add(place.store, place.project, commands)


def run(place: Place, command: str, seconds: float) -> Ran:
    """The only place where a file's command is run."""
    import subprocess
    import tempfile

    from holdover.system import programs

    if command not in approved(place):
        raise Problem(
            f"`{mask(command)}` has not been approved; a person can review it with `holdover allow`"
        )
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(
            command,
            shell=True,
            cwd=place.worktree or paths.home(),
            start_new_session=True,
            env=os.environ | programs.NOT_FROM_THIS_FOLDER,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
        try:
            status = child.wait(seconds)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            if child.poll() is None:
                programs.end_with_its_children(child)
        # More is read than is kept, so that a secret which the cut would halve is still masked.
        tail_size = 2 * _OUTPUT_KEPT
        output.seek(max(output.seek(0, os.SEEK_END) - tail_size, 0))
        tail = output.read(tail_size).decode(errors="replace")
    return Ran(status, mask(tail).strip()[-_OUTPUT_KEPT:])


def _count(place: Place, command: str) -> str:
    # The text that is shown has been masked, but what runs is the command as it was written and approved.
    written = [exact for exact in approved(place) if MASK not in exact and command in (exact, mask(exact))]
    if len(written) != 1:
        return f"`count: {command}` (not approved)"
    status, output = run(place, written[0], place.settings.count_seconds)
    if status is None:
        return f"`count: {command}` (timed out)"
    # grep -c prints 0 and exits 1, so the number counts and the status does not.
    if number := re.fullmatch(r"(-?\d[\d.,]*)(?:\s+\S+)?", output):
        return number[1]
    return f"`count: {command}` (gave no number: {clip(output, _OUTPUT_QUOTED)})"


def counts(place: Place, text: str) -> dict[str, str]:
    """What to show for each `count:` span in the text."""
    return {command: _count(place, command) for command in dict.fromkeys(blocks.count_commands(text))}


def with_counts(text: str, shown: dict[str, str]) -> str:
    return re.sub(blocks.COUNT, lambda span: shown.get(span[1], span[0]), text) if shown else text


def counted(place: Place, text: str) -> str:
    return with_counts(text, counts(place, text))
