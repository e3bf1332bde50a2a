"""The fold: what each kind of entry does to a handoff."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from holdover.text import matching
from holdover.text.display import clip, item
from holdover.text.handoff import placing, reading
from holdover.text.letters import caseless, composed
from holdover.text.markdown import edits, standalone
from holdover.text.markdown.document import Document, Entry, Heading, edited
from holdover.text.sections import FIRST_LINE_LIMIT, TITLES, is_standard, section_for

CLOSABLE = ("next", "blocker", "unverified", "question", "decision", "rule", "trap", "file", "state")


class Folded(NamedTuple):
    document: Document
    displaced: str  # the Next task that gave way unfinished, and goes back onto the board


def target(document: Document, kind: str, style: str) -> Heading | None:
    """The heading that an entry of this kind would go under, if the file has one."""
    section = section_for(kind, style)
    wanted = (kind, section) if kind == "rule" else (section, kind)
    return next(
        (found for meaning in wanted if meaning and (found := reading.find(document, meaning, style))), None
    )


def destination(document: Document, kind: str, style: str) -> str:
    heading = target(document, kind, style)
    return heading.title if heading else TITLES[style].get(section_for(kind, style), "")


def closable(document: Document, style: str) -> list[Entry]:
    return [found for found in document.entries if style == "chat" or found.kind in CLOSABLE]


def holder(document: Document, style: str) -> Callable[[str, str], bool]:
    """Tells whether the handoff has a (kind, text) already, in the place where it would go."""

    @cache
    def wordings(kind: str) -> set[str]:
        heading = target(document, kind, style)
        section = document._replace(entries=tuple(document.under(heading) if heading else ()))
        whole, said = standalone.texts(section), set()
        for found in section.entries:
            if kind == "rule" and found.kind != "rule":
                continue
            said.add(whole[found.start])
            # A decision under "Rejected" is not that decision.
            if kind not in ("decision", "rule") or whole[found.start] == found.text:
                said |= {found.text, found.words}
            if kind == "done" and style == "work":
                said |= {*re.split(r" · |; |\n\s*- ", found.words), found.words.split(" · ", 2)[-1]}
        said.update(found.text for found in standalone.entries(section, kind))
        return set(map(matching.plain, said))

    return lambda kind, text: matching.plain(text) in wordings(kind)


def _with_done(document: Document, texts: list[str], stamp: str) -> Document:
    """One item for the session. What does not fit its first line goes beneath it."""
    words = f"{stamp} · " + "; ".join([*(text.removesuffix(".") for text in texts[:-1]), texts[-1]])
    if len(words) > FIRST_LINE_LIMIT or "\n" in words:
        fits = len(f"{stamp} · {texts[0]}".partition("\n")[0]) <= FIRST_LINE_LIMIT
        first = texts[0] if fits else clip(texts[0], FIRST_LINE_LIMIT - len(stamp) - 3)
        words = "\n".join([f"{stamp} · {first}", *map(item, texts[fits:])])
    return placing.add(document, target(document, "done", "work"), "done", "work", [words])


def _with_items(document: Document, kind: str, texts: list[str], style: str) -> Document:
    heading = target(document, kind, style)
    if kind == "rule" and style == "work" and not (heading and heading.meaning == "rule"):
        texts = [f"Rule: {text}" for text in texts]
    return placing.add(document, heading, section_for(kind, style), style, texts) if texts else document


def _close(
    document: Document, found: Entry, answer: str, style: str
) -> tuple[Document, list[tuple[str, str]]]:
    """The handoff without the item, and the entries that record how it ended."""
    records: list[tuple[str, str]] = []
    if found.kind in ("decision", "rule") and answer:
        first, newline, rest = found.text.partition("\n")
        marked = edits.rewording(found, f"{first} (superseded){newline}{rest}", found.lead)
        return edited(document, [marked]), [(found.kind, answer)]
    if answer:
        records = [("decision", f"{found.text} → {answer}")]
    elif style == "work" and found.kind == "next":
        records = [("done", found.text)]
    elif style == "work" and found.kind == "unverified":
        records = [("done", "Confirmed: " + re.sub(r"\W*UNVERIFIED\W*", " ", found.text).strip())]
    return placing.remove(document, [found], style), records


def close(document: Document, found: Entry, answer: str, style: str, stamp: str) -> Document:
    document, records = _close(document, found, answer, style)
    return fold(document, records, style, stamp).document


def _resolve(
    document: Document, found: Entry, note: str, style: str
) -> tuple[Document, list[tuple[str, str]]]:
    if found.kind == "question" and matching.plain(note) not in matching.plain(found.text):
        question, said = composed(found.text), composed(note)
        repeats = caseless(said[: len(question)]) == caseless(question)
        return _close(document, found, said[len(question) :].lstrip(" :=>→—–-") if repeats else note, style)
    if not matching.adds_to(note, found):
        return _close(document, found, "", style)
    # The note may say that the claim was false, or the task abandoned, so its own words are the record.
    return placing.remove(document, [found], style), [
        ("done", f"Resolved: {note}" if style == "work" else note)
    ]


def fold(
    document: Document, entries: list[tuple[str, str]], style: str, stamp: str, finished: bool = False
) -> Folded:
    """Folds (kind, text) entries. `stamp` is the date and model; `finished` is said of a replaced task."""
    entries = [(kind, edits.cleaned(text)) for kind, text in entries]
    for reference in [text for kind, text in entries if kind == "resolved"]:
        if found := matching.named(reference, closable(document, style)):
            document, records = _resolve(document, found, reference, style)
            entries += records

    by_kind: dict[str, dict[str, str]] = {}
    for kind, text in entries:
        if kind != "resolved":
            by_kind.setdefault(kind, {}).setdefault(matching.plain(text), text)
    displaced = ""
    new_task = False
    # A file that names its next task in its own way is in its owner's format throughout.
    task = target(document, "next", style)
    ours = style == "work" and (not task or is_standard(task.title, "next", style))
    for kind in sorted(by_kind, key=lambda kind: kind != "next"):
        texts = list(by_kind[kind].values())
        holds = holder(document, style)
        fresh = [text for text in texts if not holds(kind, text)]
        heading = target(document, kind, style)
        replaces = kind == "state" or (kind == "next" and fresh) or (kind == "file" and new_task)
        new_task = new_task or (kind == "next" and bool(fresh))
        if ours and replaces and (not heading or is_standard(heading.title, kind, style)):
            document, gone = placing.replace(document, kind, texts)
            displaced = gone if kind == "next" else displaced
        elif style == "chat" or kind != "done":
            document = _with_items(document, kind, fresh, style)
    if style == "work":
        done = [*by_kind.get("done", {}).values(), *([displaced] if finished and displaced else [])]
        holds = holder(document, style)
        done = [text for text in done if not holds("done", text)]
        document = _with_done(document, done, stamp) if done else document
    return Folded(document, "" if finished else displaced)
