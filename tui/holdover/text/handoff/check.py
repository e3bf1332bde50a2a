"""Finds what would trip a cold reader of a handoff."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from holdover.text.display import clip
from holdover.text.handoff import reading
from holdover.text.markdown import lines
from holdover.text.markdown.document import Document, Entry
from holdover.text.sections import FIRST_LINE_LIMIT, HEADLINES, LINE_LIMIT, REQUIRED, TITLES, is_standard

ADVICE = ("missing-file", "stale-count")
_LEANS_ON_CONTEXT = (
    r"(?i)^\W*(?:(?:continue|resume|proceed|carry on|keep going|go on|finish|pick up|do|fix|start|same)"
    r"(?: (?:with|from|at|on|to|as|up))?"
    r"(?: (?:the )?(?:(?:step|phase|part|item|point) #?\w{1,3}|it|this|that|rest|above|before|there|"
    r"work(?:ing)?"
    r"|next (?:one|step)|where (?:we|i|you) (?:left off|stopped)))?|step \d+|tbd|todo|wip)\W*$"
    r"|\b(?:see|as) (?:above|below)\b"
)
_BARE_COUNT = (
    r"(?i)(?<![\w.:#-])\d+(?:/\d+)? (?:\w+ )?"
    r"(?:tests?|files?|errors?|warnings?|failures?|callers?|todos?|items?|left|remaining|passing|failing)\b"
)


class Finding(NamedTuple):
    line: int
    code: str
    message: str


def paths_in(found: Entry) -> list[str]:
    """The files that a Key files item names: its code spans, or else its first word."""
    names = re.findall(r"`([^`\s]+)`", found.first_line) or found.text.split()[:1]
    names = [re.sub(r"(?::[\d-]+|::\w+)?[:,;]?$", "", name.strip("*")) for name in names]
    return [name for name in names if re.fullmatch(r"[\w.~/@+-]*(?:/[\w.@+-]*|\.[A-Za-z]\w*)", name)][:1]


def _structure(document: Document, stays: Collection[str]) -> Iterator[Finding]:
    titles = TITLES["work"]
    order = list(titles)
    seen: list[str] = []
    filled = {found.heading for found in document.entries}
    for position, heading in enumerate(document.headings):
        if heading.role != "section":
            continue
        line, title = document.line_number(heading.start), clip(heading.title, 60)
        if is_standard(heading.title, heading.meaning, "work"):
            if heading.meaning in seen:
                yield Finding(line, "repeated-section", f"“{title}” stands twice")
            elif later := [
                meaning for meaning in seen if order.index(meaning) > order.index(heading.meaning)
            ]:
                yield Finding(line, "wrong-order", f"“{title}” belongs before “{titles[later[0]]}”")
            seen.append(heading.meaning)
        elif heading.title not in stays:
            hint = f"; it reads as “{titles[heading.meaning]}”" if heading.meaning in titles else ""
            yield Finding(line, "invented-heading", f"“{title}” is not one of the nine sections{hint}")
        if heading.meaning and position not in filled and not document.under(heading):
            yield Finding(line, "empty-section", f"“{title}” is empty; leave it out")
    for meaning in REQUIRED:
        if meaning not in seen:
            yield Finding(1, "missing-section", f"“{titles[meaning]}” is required")


def _first_lines(document: Document) -> Iterator[Finding]:
    for meaning in HEADLINES:
        if not (items := reading.items(document, meaning)):
            continue
        line, first, title = (
            document.line_number(items[0].start),
            items[0].first_line,
            TITLES["work"][meaning],
        )
        if len(first) > FIRST_LINE_LIMIT:
            message = (
                f"the first line of “{title}” has {len(first)} characters; the limit is {FIRST_LINE_LIMIT}"
            )
            yield Finding(line, "long-first-line", message)
        elif re.search(_LEANS_ON_CONTEXT, first):
            yield Finding(line, "not-standalone", f"“{clip(first, 60)}” means nothing to a cold reader")
        tasks = [found for found in items if found.bullet and not reading.is_unverified(found)]
        steps = [found for found in tasks if found.bullet.lstrip()[0].isdigit()]
        if meaning == "next" and len(tasks) > 1 and (len(steps) < len(tasks) - 1 or items[0] in steps):
            message = f"“{title}” lists {len(tasks)} things; give one goal line, then numbered steps"
            yield Finding(document.line_number(tasks[1].start), "backlog", message)


def _advice(document: Document, exists: Callable[[str], bool]) -> Iterator[Finding]:
    offset = document.line_number(0)
    for found in document.entries:
        if found.kind == "file":
            for path in paths_in(found):
                if not exists(path):
                    yield Finding(offset + found.start, "missing-file", f"{path} no longer exists")
        elif found.kind in ("next", "state", "blocker") and (bare := re.search(_BARE_COUNT, found.text)):
            message = f"“{bare[0]}” will go stale; a `count: COMMAND` span stays fresh"
            yield Finding(offset + found.start, "stale-count", message)


def length(document: Document) -> int:
    return len(lines.split(document.text))


def check(
    document: Document, style: str, exists: Callable[[str], bool], stays: Collection[str] = ()
) -> list[Finding]:
    findings = [Finding(1, "broken-header", document.fault)] if document.fault else []
    if style == "work":
        findings += [*_structure(document, stays), *_first_lines(document), *_advice(document, exists)]
        if (count := length(document)) > LINE_LIMIT:
            message = f"the file has {count} lines; `holdover prune` aims for {LINE_LIMIT}"
            findings.append(Finding(LINE_LIMIT + 1, "too-long", message))
    return sorted(findings, key=lambda finding: finding.line)
