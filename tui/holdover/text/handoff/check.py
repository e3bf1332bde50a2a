"""Finds what would trip a cold reader of a handoff."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from holdover.text.display import clip
from holdover.text.handoff import reading
from holdover.text.markdown import lines
from holdover.text.markdown.document import Document, Entry, Heading, Role
from holdover.text.sections import (
    FIRST_LINE_LIMIT,
    HEADLINES,
    LINE_LIMIT,
    REQUIRED,
    TITLES,
    Kind,
    Section,
    Style,
    is_standard,
)

ADVICE = ("missing-file", "stale-count", "just-begun")
_QUOTED = 60  # how much of a title or line a message repeats
_LEANS_ON_CONTEXT = r"""(?ix)
    ^\W* (?:
        (?:continue|resume|proceed|carry[ ]on|keep[ ]going|go[ ]on|finish|pick[ ]up|do|fix|start|same)
        (?:[ ](?:with|from|at|on|to|as|up))?
        (?:[ ](?:the[ ])? (?:                                       # an object that only points elsewhere
            (?:step|phase|part|item|point)[ ]\#?\w{1,3}
          | it|this|that|rest|above|before|there|work(?:ing)?
          | next[ ](?:one|step)
          | where[ ](?:we|i|you)[ ](?:left[ ]off|stopped)
        ))?
      | step[ ]\d+ | tbd | todo | wip
    ) \W*$
  | \b(?:see|as)[ ](?:above|below)\b
"""
_BARE_COUNT = (
    r"(?i)(?<![\w.:#-])\d+(?:/\d+)? (?:\w+ )?"
    r"(?:tests?|files?|errors?|warnings?|failures?|callers?|todos?|items?|left|remaining|passing|failing)\b"
)


class Finding(NamedTuple):
    line: int
    code: str
    message: str


def paths_in(item: Entry) -> list[str]:
    """The file that a Key files item names: in a code span, or else as its first word."""
    names = re.findall(r"`([^`\s]+)`", item.first_line) or item.text.split()[:1]
    names = [re.sub(r"(?::[\d-]+|::\w+)?[:,;]?$", "", name.strip("*")) for name in names]
    return [name for name in names if re.fullmatch(r"[\w.~/@+-]*(?:/[\w.@+-]*|\.[A-Za-z]\w*)", name)][:1]


def _is_standard(heading: Heading) -> bool:
    return is_standard(heading.title, heading.meaning, Style.WORK)


def _missing(sections: list[Heading]) -> Iterator[Finding]:
    present = {heading.meaning for heading in sections if _is_standard(heading)}
    missing = [f"“{TITLES[Style.WORK][section]}”" for section in REQUIRED if section not in present]
    # The first fold makes only the sections that it has something for, and that is no fault.
    if len(missing) > 1 and sections and all(map(_is_standard, sections)):
        yield Finding(1, "just-begun", f"{', '.join(missing[:-1])} and {missing[-1]} are still to come")
    else:
        yield from (Finding(1, "missing-section", f"{title} is required") for title in missing)


def _structure(document: Document, stays: Collection[str]) -> Iterator[Finding]:
    titles = TITLES[Style.WORK]
    order = list(titles)
    sections = [heading for heading in document.headings if heading.role == Role.SECTION]
    seen: list[Section] = []
    for heading in sections:
        line, title = document.line_number(heading.start), clip(heading.title, _QUOTED)
        section = heading.meaning
        if _is_standard(heading):
            later = [other for other in seen if order.index(other) > order.index(section)]
            if section in seen:
                yield Finding(line, "repeated-section", f"“{title}” stands twice")
            elif later:
                yield Finding(line, "wrong-order", f"“{title}” belongs before “{titles[later[0]]}”")
            seen.append(section)
        elif heading.title not in stays:
            message = f"“{title}” is not one of the nine sections"
            if section in titles:
                message += f"; it reads as “{titles[section]}”"
            yield Finding(line, "invented-heading", message)
        if section and not document.under(heading):
            yield Finding(line, "empty-section", f"“{title}” is empty; leave it out")
    yield from _missing(sections)


def _is_backlog(items: list[Entry], tasks: list[Entry]) -> bool:
    """Whether a Next task is anything but one goal with its numbered steps."""
    steps = [task for task in tasks if task.bullet.lstrip()[0].isdigit()]
    return len(tasks) > 1 and (len(steps) < len(tasks) - 1 or items[0] in steps)


def _first_lines(document: Document) -> Iterator[Finding]:
    for section in HEADLINES:
        items = reading.items(document, section)
        if not items:
            continue
        title, first = TITLES[Style.WORK][section], items[0].first_line
        line = document.line_number(items[0].start)
        if len(first) > FIRST_LINE_LIMIT:
            excess = f"has {len(first)} characters; the limit is {FIRST_LINE_LIMIT}"
            yield Finding(line, "long-first-line", f"the first line of “{title}” {excess}")
        elif re.search(_LEANS_ON_CONTEXT, first):
            yield Finding(line, "not-standalone", f"“{clip(first, _QUOTED)}” means nothing to a cold reader")
        tasks = [item for item in items if item.bullet and not reading.is_unverified(item)]
        if section == Section.NEXT and _is_backlog(items, tasks):
            message = f"“{title}” lists {len(tasks)} things; give one goal line, then numbered steps"
            yield Finding(document.line_number(tasks[1].start), "backlog", message)


def _advice(document: Document, exists: Callable[[str], bool]) -> Iterator[Finding]:
    offset = document.line_number(0)
    for item in document.entries:
        if item.kind == Kind.FILE:
            for path in paths_in(item):
                if not exists(path):
                    yield Finding(offset + item.start, "missing-file", f"{path} no longer exists")
        elif item.kind in (Kind.NEXT, Kind.STATE, Kind.BLOCKER) and (
            bare := re.search(_BARE_COUNT, item.text)
        ):
            message = f"“{bare[0]}” will go stale; a `count: COMMAND` span stays fresh"
            yield Finding(offset + item.start, "stale-count", message)


def length(document: Document) -> int:
    return len(lines.split(document.text))


def check(
    document: Document, style: Style, exists: Callable[[str], bool], stays: Collection[str] = ()
) -> list[Finding]:
    message = "git left both sides of a merge here; folds wait until `holdover check --fix` settles it"
    findings = [
        Finding(document.line_number(conflict.start), "conflict-marks", message)
        for conflict in document.conflicts
    ]
    if document.fault:
        findings.append(Finding(1, "broken-header", document.fault))
    if style == Style.WORK:
        findings += [*_structure(document, stays), *_first_lines(document), *_advice(document, exists)]
        if length(document) > LINE_LIMIT:
            message = f"the file has {length(document)} lines; `holdover prune` aims for {LINE_LIMIT}"
            findings.append(Finding(LINE_LIMIT + 1, "too-long", message))
    return sorted(findings, key=lambda finding: finding.line)
