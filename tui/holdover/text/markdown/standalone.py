"""Words each entry so that it means the same away from its place in the file."""

from itertools import zip_longest

from holdover.text import small_talk
from holdover.text.display import item
from holdover.text.markdown.document import Document, Entry, Heading, Role, ancestry
from holdover.text.sections import Kind


def _opens_a_list(line: Entry, below: Entry | None) -> bool:
    """With no colon, it is an unfinished sentence that a rule in lower case goes on from: "Never use"."""
    if small_talk.is_lead_in(line.text):
        return True
    is_unfinished = line.kind == Kind.RULE and "\n" not in line.text and line.text[-1].isalpha()
    if not (is_unfinished and below and below.bullet and below.start == line.end):
        return False
    return line.text[0].isupper() and below.text[0].islower()


def lead_ins(document: Document) -> dict[int, Entry]:
    """The line such as "Never:" that opens each list item's list, by the item's first line."""
    openers: dict[int, Entry] = {}
    opener = None
    for entry, below in zip_longest(document.entries, document.entries[1:]):
        if not entry.bullet:
            opener = None
            if _opens_a_list(entry, below) and entry.kind != Kind.NEXT and not entry.lead:
                opener = entry
        # On a board, a stamped note that follows a list was written later, and is no part of it.
        elif entry.time and opener and not opener.kind:
            opener = None
        elif opener and opener.heading == entry.heading and (opener.kind or not entry.kind):
            openers[entry.start] = opener
    return {start: opener for start, opener in openers.items() if not _is_greeting(opener)}


def _is_greeting(opener: Entry) -> bool:
    return small_talk.is_small_talk(opener.text) and not small_talk.holds_an_instruction(opener.text)


def qualifiers(entry: Entry, chain: list[Heading]) -> list[Heading]:
    """The headings above an entry that say more than its kind does."""
    if entry.kind == Kind.NEXT:
        return []
    if len(chain) > 1 and chain[0].role == Role.TITLE:
        chain = chain[1:]
    if not entry.kind:
        is_qualified = any(heading.says_more for heading in chain)
        # With no kind to stand for it, the name in "Rules" above "No longer in force" is needed too.
        return chain if is_qualified else []
    # An entry that names its own kind needs no word of a section that only groups it, such as "Notes".
    return [
        heading
        for heading in chain
        if heading.says_more and (heading.kind or heading.role == Role.SUB or heading.is_over)
    ]


def texts(document: Document) -> dict[int, str]:
    """By first line. "Do not use" above "Redis" is half of its meaning, and so may a tick be."""
    chains, openers = ancestry(document.headings), lead_ins(document)
    boxes = {(entry.heading, entry.ticked) for entry in document.entries if "[" in entry.bullet}
    worded = {}
    for entry in document.entries:
        above = [f"{heading.title.rstrip(':：')}:" for heading in qualifiers(entry, chains[entry.heading])]
        if entry.start in openers:
            above.append(openers[entry.start].text)
        first, newline, rest = entry.text.partition("\n")
        if "[" in entry.bullet and (entry.heading, not entry.ticked) in boxes:
            first += " (done)" if entry.ticked else " (not done)"
        worded[entry.start] = " ".join([*above, first]) + newline + rest
    return worded


def entries(document: Document, kind: Kind = Kind.NONE) -> list[Entry]:
    """The entries, or those of one kind. A lead-in and its list are one; but each rule can end by itself."""
    if kind and not document.headings:  # The usual board, on the brief's path.
        return [entry for entry in document.entries if entry.kind == kind]
    if kind:  # A brief wants the rules, and need not word a long Done.
        near = {entry.heading for entry in document.entries if entry.kind == kind}
        document = document._replace(
            entries=tuple(entry for entry in document.entries if entry.heading in near)
        )
    worded = texts(document)
    by_line = {entry.start: entry._replace(text=worded[entry.start]) for entry in document.entries}
    lists: dict[int, list[Entry]] = {}
    for start, opener in lead_ins(document).items():
        if opener.kind == Kind.RULE:
            by_line.pop(opener.start, None)
        elif by_line[start].kind == opener.kind:
            lists.setdefault(opener.start, []).append(by_line.pop(start))
    for start, listed in lists.items():
        rows = [
            item(entry.text.removeprefix(worded[start] + " "), entry.bullet.split()[0] + " ")
            for entry in listed
        ]
        by_line[start] = by_line[start]._replace(end=listed[-1].end, text="\n".join([worded[start], *rows]))
    return [entry for entry in by_line.values() if kind in (Kind.NONE, entry.kind)]
