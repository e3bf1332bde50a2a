"""Adds a block at the end of Blocks.md."""

from typing import NamedTuple

from holdover.core.place import Place
from holdover.flows.blocks.plan import named, require_settled
from holdover.problems import Misuse, Problem
from holdover.store.draft import Draft
from holdover.store.journal import Verb
from holdover.text import blocks
from holdover.text.letters import caseless
from holdover.text.markdown import edits, entry, header, lines
from holdover.text.markdown.document import Document, edited, parse
from holdover.text.secrets import holds_secret


class NewBlock(NamedTuple):
    title: str
    purpose: str
    items: list[str]
    checks: list[str]
    sign_offs: list[str]
    after: list[str]  # other blocks, or parts of their titles


def _listed(texts: list[str], bullet: str) -> list[str]:
    return [row for text in texts for row in entry.written(edits.cleaned(text), bullet=bullet)]


def _check_rows(command: str) -> list[str]:
    """A check is written so that it reads back as exactly this command."""
    span = f"- `` {command} ``" if "`" in command else f"- `{command}`"
    trial = blocks.read(parse(f"## Trial\n\nFinished when:\n{span}\n"))
    if trial[0].checks == [command]:
        return [span]
    return ["- ````sh", *(f"  {row}" for row in command.split("\n")), "  ````"]


def _heading(document: Document, title: str) -> str:
    """At the level of the last block."""
    levels = {heading.end: heading.level for heading in document.headings}
    earlier = blocks.read(document)
    marks = "#" * levels[earlier[-1].first_row] if earlier else "##"
    return f"{marks} {title}"


def _rows(new: NewBlock, after: list[str]) -> list[str]:
    rows = []
    if after:
        rows += ["", *(f"After: {title}" for title in after)]
    if new.purpose.strip():
        rows += ["", *entry.written(header.one_line(edits.cleaned(new.purpose)), bullet="")]
    if new.items:
        rows += ["", *_listed(new.items, "- [ ] ")]
    if new.checks or new.sign_offs:
        rows += ["", "Finished when:"]
        rows += [row for command in new.checks for row in _check_rows(command.strip())]
        rows += _listed(new.sign_offs, "- ")
    return rows


def add(place: Place, new: NewBlock) -> None:
    title = header.one_line(edits.cleaned(new.title))
    if not title:
        raise Misuse("a block needs a title")
    if any(map(holds_secret, new.checks)):
        # Masking would make it another command, and Blocks.md is often committed.
        raise Problem("a check holds a secret; have the command read it from a variable. Nothing was added")
    path = place.plan_path
    after = [named(place, name).block.title for name in new.after]

    def build(draft: Draft) -> None:
        document = draft.read(path) or parse("# Blocks\n")
        require_settled(place, document)
        if caseless(title) in (caseless(block.title) for block in blocks.read(document)):
            raise Problem(f"{path}: a block is already called {title}")
        rows = ["", _heading(document, title), *_rows(new, after)]
        if document.open_fence:
            rows.insert(0, document.open_fence)
        end = len(lines.split(document.body))
        draft.write(path, edited(document, [(end, end, rows)]))
        draft.summary = f"“{title}”"

    place.change(Verb.PLAN, build)
