"""Reads the draft of a save: a handoff's headings with what one session has to add."""

from holdover.text import check
from holdover.text.document import Document
from holdover.text.sections import TITLES, kind_under

_FAULTS = ("long-first-line", "not-standalone", "backlog", "broken-header")


def notes(draft: Document, style: str) -> list[tuple[str, str]]:
    """(kind, text) for each entry. A goal and its steps are one task, however they were written."""
    found: list[tuple[str, str]] = []
    for entry in draft.entries:
        if entry.text.casefold().strip(" .") in ("none", "n/a", "nothing", "-") and entry.kind:
            continue
        if style == "work" and entry.kind == "next" and not entry.lead and found and found[-1][0] == "next":
            bullet = entry.bullet.lstrip()
            found[-1] = (
                "next",
                f"{found[-1][1]}\n{bullet}" + entry.text.replace("\n", "\n" + " " * len(bullet)),
            )
        else:
            text = draft.portable(entry) if entry.kind or not entry.time else entry.words
            heading = draft.headings[entry.heading] if entry.heading >= 0 else None
            # "Do not use" above "Redis" is half of the meaning.
            if (
                heading
                and not heading.sure
                and heading.role in (("sub",) if entry.kind else ("sub", "section"))
            ):
                text = f"{heading.title}: {text}"
            found.append((entry.kind, text))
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
