"""Finds the frontmatter and changes one key's line at a time, so comments and order survive."""

import re

from holdover.text.markdown import lines
from holdover.text.markdown.document import Document

KEY = r"""["']?([\w][\w .-]*?)["']?[ \t]*:(?:\s|$)"""
FENCES = ("---", "...")


def cut(text: str) -> tuple[str, str]:
    """The BOM with the header, and the body."""
    bom = "\ufeff" if text.startswith("\ufeff") else ""
    rows = lines.split(text[len(bom) :]) if text.startswith("---", len(bom)) else []
    first = next((row for row in rows[1:] if row.strip() and not row.startswith("#")), "")
    if not rows or rows[0].rstrip() != "---" or not re.match(KEY, first):
        return bom, text[len(bom) :]
    end = 1
    for number, row in enumerate(rows[1:], 1):
        if row.rstrip() in FENCES:
            end = number + 1
            break
        if re.match(KEY, row):
            end = number + 1
        elif not rows[number - 1].strip() and row.strip() and row[0] not in "# \t":
            break  # Never closed: a rule further down must not swallow the entries above it.
    return bom + "".join(rows[:end]), "".join(rows[end:])


def one_line(value: str) -> str:
    return "".join(character for character in " ".join(value.split()) if character.isprintable())


def _line(key: str, value: str) -> str:
    plain = (value[:1].isalnum() or value[:1] == "/") and ": " not in value + " " and " #" not in value
    if value and not plain:
        value = "'" + value.replace("'", "''") + "'"
    return f"{key}: {value}".rstrip()


def with_fields(document: Document, **values: str | None) -> Document:
    """Sets keys, or removes those given as None. A document with no header gets one."""
    changes = {key: value and one_line(value) for key, value in values.items()}
    changes = {key: value for key, value in changes.items() if document.fields.get(key) != value}
    if not changes:
        return document
    line_end = document.line_end
    bom = "\ufeff" if document.head.startswith("\ufeff") else ""
    head = document.head[len(bom) :] or f"---{line_end}---{line_end}"
    rows = lines.split(head)
    last = len(rows) - (rows[-1].rstrip() in FENCES)
    names = [row.partition(":")[0].rstrip().strip("\"'") for row in rows]
    edits: list[lines.Edit] = []
    for key, value in changes.items():
        start = end = last
        comment = ""
        if key in names:
            start = len(names) - 1 - names[::-1].index(key)
            end = start + 1
            while end < last and rows[end].startswith((" ", "\t", "- ")):
                end += 1
            before, mark, after = lines.bare(rows[start]).partition(" #")
            comment = mark + after if before.count("'") % 2 == before.count('"') % 2 == 0 else ""
        edits.append((start, end, [] if value is None else [_line(key, value) + comment]))
    fields = {key: value for key, value in (document.fields | changes).items() if value is not None}
    return document._replace(head=bom + lines.splice(head, edits, line_end), fields=fields)
