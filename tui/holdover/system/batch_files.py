"""Calls Windows's `.cmd` and `.bat` files, whose arguments cmd would otherwise read as commands."""

import os
import re

from holdover.problems import Problem

# The last line of a shim by npm: Node with its options, if it needs Node, and a path from the shim's folder.
_NPM_CALL = r'(?m)(?:(?P<node>"%_prog%")(?P<options>[-\w =]*)|^)"%dp0%\\(?P<target>[^"%]+)" +%\*\s*\Z'


def behind_npm_shim(shim: str, node: str | None) -> list[str]:
    """What the shim would start; empty for any other file. With no cmd between, every argument is safe."""
    with open(shim, encoding="utf-8", errors="replace") as file:
        text = file.read()
    call = re.search(_NPM_CALL, text)
    if not call:
        return []
    folder = os.path.dirname(shim)
    target = os.path.join(folder, *call["target"].split("\\"))
    if not call["node"]:
        return [target] if target.lower().endswith(".exe") else []
    if os.path.isfile(own_node := os.path.join(folder, "node.exe")):
        node = own_node
    if 'SET "_prog=node"' not in text or not node or not node.lower().endswith(".exe"):
        return []
    return [node, *call["options"].split(), target]


def _quoted(word: str) -> str:
    if re.search(r"[%\r\n]", word):
        raise Problem(
            "cmd would change an argument with % or a line break, so a batch file cannot be given one"
        )
    if re.fullmatch(r"[\w./:\\-]+", word):
        return word
    # A doubled quote keeps cmd inside the quotes, where & and | are text. The program behind the batch
    # file takes backslashes for escapes only before a quote, so those are doubled too.
    parts = (re.sub(r"\\+\Z", r"\g<0>\g<0>", part) for part in word.split('"'))
    return '"' + '""'.join(parts) + '"'


def line(command: list[str]) -> str:
    """A call of a batch file, in which each argument stays one piece of text."""
    return " ".join(map(_quoted, command))


def in_cmd(text: str) -> str:
    """The command line that has cmd run this text."""
    cmd = os.path.join(os.environ.get("SYSTEMROOT", r"C:\Windows"), "System32", "cmd.exe")
    return f'"{cmd}" /d /v:off /s /c "{text}"'
