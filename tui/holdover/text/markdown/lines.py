"""Line edits that leave every other byte alone."""

import io

BOM = "\ufeff"
TAB_WIDTH = 4

Edit = tuple[int, int, list[str]]
"""Lines `start` up to `end` give way to new ones, which are given without line ends."""


def split(text: str) -> list[str]:
    # str.splitlines would also break at U+2028 and form feed, which Markdown does not.
    return io.StringIO(text, newline="").readlines()


def count(text: str) -> int:
    """How many lines `split` would give."""
    ends = text.count("\n") + text.count("\r") - text.count("\r\n")
    is_last_open = bool(text) and not text.endswith(("\n", "\r"))
    return ends + is_last_open


def without_bom(text: str) -> tuple[str, str]:
    """The BOM, if there is one, and the rest."""
    rest = text.removeprefix(BOM)
    return text[: len(text) - len(rest)], rest


def bare(line: str) -> str:
    return line.rstrip("\r\n")


def bare_rows(text: str) -> list[str]:
    return [bare(line) for line in split(text)]


def ending(text: str) -> str:
    first = io.StringIO(text, newline="").readline()
    return first[len(bare(first)) :] or "\n"


def closed(text: str, line_end: str) -> str:
    if not text.lstrip(BOM) or text.endswith(("\n", "\r")):
        return text
    return text + line_end


def splice(text: str, edits: list[Edit], line_end: str) -> str:
    old = split(text)
    new: list[str] = []
    position = 0
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        new += old[position:start]
        if new and replacement:
            new[-1] = closed(new[-1], line_end)
        new += [line + line_end for line in replacement]
        position = max(position, end)
    return "".join(new + old[position:])
