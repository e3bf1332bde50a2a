"""Reads the frontmatter's values, all as text."""

import re
from typing import Any

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler

from holdover.problems import Problem
from holdover.text.markdown import header, lines

MAX_DEPTH = 20
Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _TextHandler(YAMLHandler):
    """Keeps `0123` and `12:30` as they were written."""

    def load(self, fm: str, **kwargs: object) -> Any:
        return super().load(fm, Loader=Loader)


def _refuse_excess(source: str) -> None:
    depth = anchors = 0
    for event in yaml.parse(source, Loader=Loader):
        if isinstance(event, yaml.AliasEvent) and anchors:
            raise Problem("the header uses YAML aliases, and the limit is none")
        anchors += not isinstance(event, yaml.AliasEvent) and bool(getattr(event, "anchor", None))
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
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
    fault = "" if rows[-1] in header.FENCES else "the header has no closing ---"
    rows = rows if fault else rows[:-1]
    try:
        return _load("\n".join(rows)), fault
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        fault = "the header is not valid YAML" + (f" at line {mark.line + 2}" if mark else "")
    # One bad line must not hide the claim or the session on the others.
    values: dict[str, str] = {}
    for row in rows:
        if key := re.match(header.KEY, row):
            try:
                values |= _load(row)
            except yaml.YAMLError:
                values[key[1]] = row[key.end() :].strip()
    return values, fault
