"""Reads a save's draft, or pasted Markdown, as notes."""

import re
from collections.abc import Container, Iterator

from holdover.text.display import item
from holdover.text.handoff import check
from holdover.text.markdown import lines, standalone
from holdover.text.markdown.document import Document, Entry, Heading, ancestry, kind_below
from holdover.text.sections import TITLES, Kind, kind_under

_FAULTS = ("long-first-line", "not-standalone", "backlog", "broken-header")


def _in_headings(source: Document, besides: Container[Heading]) -> Iterator[Entry]:
    """What headings say beyond a section's name, unless their entries take it with them."""
    chains = ancestry(source.headings)
    taken = {h for e in source.entries for h in chains[e.heading] if e.kind and h.role == "sub"}
    for position, heading in enumerate(source.headings):
        kind = kind_below(chains[position] if heading.sure else chains[position][:-1])
        if heading.sure:
            words = "".join(re.split(r"[:：]", heading.title, maxsplit=1)[1:]).strip("*_ ")
        else:
            words = "" if kind != "next" and (heading in taken or heading in besides) else heading.title
        yield Entry(heading.start, heading.end, "", "", "", kind, words, False, position)


def _in_comments(source: Document) -> Iterator[Entry]:
    rows = lines.split(source.body)
    for start, end in [e[:2] for e in source.entries] + [h[:2] for h in source.headings]:
        rows[start:end] = ["\n"] * (end - start)
    line, position, rest = 0, 0, "".join(rows)
    for comment in re.finditer(r"(?s)<!--(?! was:| </)(.*?)(?:-->|$)", rest):
        line, position = line + rest.count("\n", position, comment.start()), comment.start()
        yield Entry(line, line, "", "", "", Kind.NONE, comment[1].strip(), False, -1)


def _said(source: Document, besides: Container[Heading] = ()) -> list[Entry]:
    # A time before a kind is a board's stamp. Any other is part of the sentence.
    entries = [
        e._replace(text=e.lead + e.text) if e.time and e.lead.count(":") + e.lead.count("：") == 1 else e
        for e in source.entries
    ]
    whole = standalone.entries(source._replace(entries=tuple(entries)))
    return sorted(
        found for found in (*whole, *_in_headings(source, besides), *_in_comments(source)) if found.text
    )


def pasted(source: Document) -> list[tuple[str, str]]:
    """(kind, text) for each entry. Plain lines are one note each."""
    said = _said(source)
    if len(said) == len(source.entries) == 1 and not (
        said[0].bullet or source.headings or "```" in source.body
    ):
        rows = source.entries[0].words.split("\n")
        return [("", row.lstrip("•·◦ \t")) for row in rows if row.strip()]
    return [(found.kind, found.text) for found in said]


def notes(draft: Document, style: str) -> list[tuple[str, str]]:
    """(kind, text) for each entry. A goal and its steps are one task, however they were written."""
    chains, own = ancestry(draft.headings), {entry.start for entry in draft.entries}
    framing = {heading for entry in draft.entries for heading in chains[entry.heading]}
    framing |= {heading for heading in draft.headings if heading.role == "title"}
    found: list[tuple[str, str]] = []
    task = None  # where in `found` the task is, while its steps go on
    for entry in _said(draft, framing):
        if entry.kind and entry.text.casefold().strip(" .") in ("none", "n/a", "nothing", "-"):
            continue
        if style == "work" and entry.kind == "next" and task is not None and not entry.lead:
            found[task] = "next", found[task][1] + "\n" + item(entry.text, entry.bullet.lstrip())
            continue
        unknown = [h.title for h in chains[entry.heading] if h.role != "title" and not h.sure]
        above = unknown if entry.start in own and not entry.kind else []
        task = len(found) if entry.kind == "next" else None if entry.kind else task
        found.append((entry.kind, ": ".join([*above, entry.text])))
    return found


def faults(draft: Document, style: str, has_task: bool) -> list[check.Finding]:
    if style == "chat":
        return []
    found = [finding for finding in check.check(draft, style, lambda _: True) if finding.code in _FAULTS]
    known = ", ".join(TITLES["work"].values())
    for heading in draft.headings:
        if heading.role == "section" and not kind_under(heading.meaning):
            message = f"“{heading.title}” is not one of: {known}, Rules, Resolved"
            found.append(check.Finding(draft.line_number(heading.start), "invented-heading", message))
    if not has_task:
        found.append(check.Finding(1, "missing-section", "“Next task” is required"))
    return sorted(found)
