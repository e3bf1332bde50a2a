"""Asks GitHub's `gh` what has become of the pull requests that a text mentions."""

import re
from functools import partial

GH_SECONDS = 3
_MOST_ASKED = 5
_MENTION = r"(?i)https://github\.com/[\w.-]+/[\w.-]+/pull/\d+|(?<=\bPR)s? ?#?\d+|(?<=pull request) ?#?\d+"


def _state(folder: str, name: str) -> str:
    import subprocess

    from holdover.system import programs

    if not programs.find("gh"):
        return "not checked, as gh is not installed"
    try:
        answer = programs.run(
            ["gh", "pr", "view", name.removeprefix("#"), "--json", "state"],
            cwd=folder or None,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=GH_SECONDS,
        )
    except (subprocess.TimeoutExpired, OSError):
        return f"not checked, as gh did not answer in {GH_SECONDS} s"
    state = re.search(rb"MERGED|OPEN|CLOSED", answer.stdout)
    if answer.returncode or not state:
        return "not checked, as gh failed"
    return state[0].decode().lower()


def _name(mention: str) -> str:
    is_address = "/" in mention
    return mention if is_address else "#" + mention.lstrip("sS #")


def states(folder: str, text: str) -> list[str]:
    names = list(dict.fromkeys(map(_name, re.findall(_MENTION, text))))
    if not names:
        return []
    from concurrent.futures import ThreadPoolExecutor

    asked = names[:_MOST_ASKED]
    with ThreadPoolExecutor(_MOST_ASKED) as pool:
        answers = dict(zip(asked, pool.map(partial(_state, folder), asked), strict=True))
    return [f"Pull request {name}: {answers.get(name, 'not checked')}" for name in names]
