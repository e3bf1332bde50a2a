"""Changes the frontmatter one key's line at a time, so comments and order survive."""

from holdover.text.markdown import lines
from holdover.text.markdown.document import Document
from holdover.text.markdown.frontmatter_lines import CLOSINGS


def one_line(value: str) -> str:
    return "".join(character for character in " ".join(value.split()) if character.isprintable())


def _line(key: str, value: str) -> str:
    starts_plainly = value[:1].isalnum() or value.startswith("/")
    is_plain = starts_plainly and ": " not in value + " " and " #" not in value
    if value and not is_plain:
        value = "'" + value.replace("'", "''") + "'"
    return f"{key}: {value}".rstrip()


def _comment(row: str) -> str:
    before, mark, after = lines.bare(row).partition(" #")
    is_inside_quotes = before.count("'") % 2 or before.count('"') % 2
    return "" if is_inside_quotes else mark + after


def _edit(rows: list[str], key: str, value: str | None) -> lines.Edit:
    """`rows` is the header without its closing line. Of a key that stands twice, the last counts."""
    places = [number for number, row in enumerate(rows) if row.partition(":")[0].rstrip().strip("\"'") == key]
    start = end = len(rows)
    comment = ""
    if places:
        start, end = places[-1], places[-1] + 1
        comment = _comment(rows[start])
        while end < len(rows) and rows[end].startswith((" ", "\t", "- ")):
            end += 1
    if value is None:
        return start, end, []
    return start, end, [_line(key, value) + comment]


def with_fields(document: Document, **values: str | None) -> Document:
    """Sets keys, or removes those given as None. A document with no header gets one."""
    changes = {key: value and one_line(value) for key, value in values.items()}
    changes = {key: value for key, value in changes.items() if document.fields.get(key) != value}
    if not changes:
        return document
    line_end = document.line_end
    bom, head = lines.without_bom(document.head)
    head = head or f"---{line_end}---{line_end}"
    rows = lines.split(head)
    if rows[-1].rstrip() in CLOSINGS:
        rows.pop()
    edits = [_edit(rows, key, value) for key, value in changes.items()]
    fields = {key: value for key, value in (document.fields | changes).items() if value is not None}
    return document._replace(head=bom + lines.splice(head, edits, line_end), fields=fields)
