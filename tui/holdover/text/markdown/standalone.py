"""Words each entry so that it means the same away from its place in the file."""

from holdover.text.display import item
from holdover.text.markdown.document import Document, Entry, ancestry


def lead_ins(document: Document) -> dict[int, Entry]:
    """The line such as "Never:" that opens each list item's list, by the item's first line."""
    found: dict[int, Entry] = {}
    opener = None
    for entry in document.entries:
        if not entry.bullet:
            is_one = entry.text.rstrip("*_").endswith((":", "：")) and "\n" not in entry.text
            opener = entry if is_one and entry.kind not in ("", "next") and not entry.lead else None
        elif opener and opener.heading == entry.heading:
            found[entry.start] = opener
    return found


def texts(document: Document) -> dict[int, str]:
    """By first line. "Do not use" above "Redis" is half of its meaning, and so may a tick be."""
    chains, openers = ancestry(document.headings), lead_ins(document)
    boxes = {(entry.heading, entry.ticked) for entry in document.entries if "[" in entry.bullet}
    found = {}
    for entry in document.entries:
        over = chains[entry.heading] if entry.kind not in ("", "next") else []
        above = [f"{heading.title}:" for heading in over if heading.role == "sub" and not heading.sure]
        above += [openers[entry.start].text] if entry.start in openers else []
        first, newline, rest = entry.text.partition("\n")
        if "[" in entry.bullet and (entry.heading, not entry.ticked) in boxes:
            first += " (done)" if entry.ticked else " (not done)"
        found[entry.start] = " ".join([*above, first]) + newline + rest
    return found


def entries(document: Document, kind: str = "") -> list[Entry]:
    """The entries, or those of one kind. A lead-in and its list are one; but each rule can end by itself."""
    if kind and not document.headings:  # The usual board, on the brief's path.
        return [entry for entry in document.entries if entry.kind == kind]
    if kind:  # A brief wants the rules, and need not word a long Done.
        near = {entry.heading for entry in document.entries if entry.kind == kind}
        document = document._replace(entries=tuple(e for e in document.entries if e.heading in near))
    worded, openers = texts(document), lead_ins(document)
    found = {entry.start: entry._replace(text=worded[entry.start]) for entry in document.entries}
    for start, opener in openers.items():
        if opener.kind == "rule":
            found.pop(opener.start, None)
        elif (listed := found[start]).kind == opener.kind:
            whole = found[opener.start]
            own = found.pop(start).text.removeprefix(worded[opener.start] + " ")
            text = whole.text + "\n" + item(own, listed.bullet.split()[0] + " ")
            found[opener.start] = whole._replace(end=listed.end, text=text)
    return [entry for entry in found.values() if kind in ("", entry.kind)]
