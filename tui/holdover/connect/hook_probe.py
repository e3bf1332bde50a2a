"""Runs a client's hook commands as the client would, with an event that changes nothing."""

import json
import subprocess

from holdover.connect.hook import PROBE
from holdover.problems import Problem, explain
from holdover.system import shells
from holdover.system.shells import Shell
from holdover.text.display import clip

_SECONDS = 20
_COMPLAINT_SHOWN = 200
_EVENT = {PROBE: "Is anybody there? Ça va? 你好"}  # A shell may spoil what is not ASCII on its way.


def _failure(command: list[str], shell: Shell) -> str:
    event = json.dumps(_EVENT, ensure_ascii=False).encode()
    try:
        done = subprocess.run(
            shells.starting(command, shell), input=event, capture_output=True, timeout=_SECONDS
        )
    except subprocess.TimeoutExpired:
        return f"it gave no answer in {_SECONDS} s"
    except (Problem, OSError) as error:
        return explain(error)
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        return clip(last_line, _COMPLAINT_SHOWN) or f"it exited {done.returncode}"
    try:
        is_answered = json.loads(done.stdout) == _EVENT
    except ValueError:
        is_answered = False
    return "" if is_answered else "its answer was not holdover's"


def fault(command: list[str], shell: Shell) -> str:
    """Empty if the hook ran and answered."""
    failure = _failure(command, shell)
    return f"its hook `{shells.line(command, shell)}` does not work: {failure}" if failure else ""
