"""Reads the frontmatter's values, all as text."""

import re
from typing import Any

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler

from holdover.problems import Problem
from holdover.text.markdown import lines
from holdover.text.markdown.frontmatter_lines import CLOSINGS, KEY

MAX_DEPTH = 20
_FIRST_KEY_LINE = 2
Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _TextHandler(YAMLHandler):
    """Keeps `0123` and `12:30` as they were written."""

    def load(self, fm: str, **kwargs: object) -> Any:
        return super().load(fm, Loader=Loader)


def _refuse_excess(source: str) -> None:
    depth = 0
    has_anchor = False
    for event in yaml.parse(source, Loader=Loader):
        if not isinstance(event, yaml.AliasEvent):
            has_anchor = has_anchor or bool(getattr(event, "anchor", None))
        elif has_anchor:
            raise Problem("the header uses YAML aliases, and the limit is none")
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if depth > MAX_DEPTH:
            raise Problem(f"the header is nested past the limit of {MAX_DEPTH} levels")


def _load(source: str) -> dict[str, str]:
    _refuse_excess(source)
    values, _ = frontmatter.parse(f"---\n{source}\n---\n", handler=_TextHandler())
    return {
        key: " ".join(map(str, value)) if isinstance(value, list) else str(value)
        for key, value in values.items()
    }


def read(head: str) -> tuple[dict[str, str], str]:
    """The values, and what is wrong with the header, if anything."""
    rows = [lines.bare(row).rstrip() for row in lines.split(head)[1:]]
    fault = ""
    if rows[-1] in CLOSINGS:
        rows.pop()
    else:
        fault = "the header has no closing ---"
    try:
        return _load("\n".join(rows)), fault
    except yaml.YAMLError as error:
        fault = "the header is not valid YAML"
        if mark := getattr(error, "problem_mark", None):
            fault += f" at line {mark.line + _FIRST_KEY_LINE}"
    # One bad line must not hide the claim or the session on the others.
    values: dict[str, str] = {}
    for row in rows:
        if key := re.match(KEY, row):
            try:
                values |= _load(row)
            except yaml.YAMLError:
                values[key[1]] = row[key.end() :].strip()
    return values, fault
