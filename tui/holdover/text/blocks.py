"""Reads Blocks.md, and the commands that files ask to have run."""

import re
from typing import NamedTuple

from holdover.text.markdown.document import Document, Entry

COUNT = r"`count:\s*([^`\n]+?)\s*`"
_SPAN = r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)"
_FINISHED_WHEN = r"(?im)^\W*(?:finished|done) when[*_]*(?:[:：][*_ ]*|$)"


class Block(NamedTuple):
    title: str
    purpose: str
    items: list[Entry]
    checks: list[str]  # commands that must exit 0
    sign_offs: list[Entry]  # what a person must tick


def count_commands(text: str) -> list[str]:
    return re.findall(COUNT, text) if "`count:" in text else []


def _block(document: Document, title: str, entries: list[Entry]) -> Block:
    purpose: list[Entry] = []
    items: list[Entry] = []
    gates: list[Entry] = []
    gating, heading = False, -1
    for found in entries:
        if found.heading != heading:
            heading = found.heading
            gating = bool(re.fullmatch(_FINISHED_WHEN, document.headings[heading].title))
        # With no blank line above it, Markdown reads the label as the end of the last item.
        label = re.search(_FINISHED_WHEN, found.words)
        before, after = (
            (found.words[: label.start()], found.words[label.end() :]) if label else (found.words, "")
        )
        if before.strip():
            part = found._replace(lead="", text=before.strip())
            (gates if gating else items if found.bullet else purpose).append(part)
        if label:
            gating = True
            rows = [re.sub(r"^\s*[-*+] ", "", row).strip() for row in after.split("\n")]
            gates += [found._replace(bullet="", lead="", text=row) for row in rows if row]
    checks, sign_offs = [], []
    for gate in gates:
        fenced = re.findall(r"(?s)```\w*\n(.+?)\n\s*```", gate.text)
        spans = fenced or [span.strip() for _, span in re.findall(_SPAN, gate.text)]
        commands = [span for span in spans if not span.startswith("count:")]
        checks += commands
        if not commands:
            sign_offs.append(gate)
    return Block(title, "\n\n".join(found.text for found in purpose), items, checks, sign_offs)


def read(document: Document) -> list[Block]:
    blocks: list[Block] = []
    seen: dict[str, int] = {}
    for heading in document.headings:
        if heading.role == "section":
            seen[heading.title] = seen.get(heading.title, 0) + 1
            title = heading.title + (f" ({seen[heading.title]})" if seen[heading.title] > 1 else "")
            blocks.append(_block(document, title, document.under(heading)))
    return blocks
