"""Reads the stamps of a board that release 0.1.0 began.

It wrote `14:02 UTC is our zone` for a note that began with `UTC`, which now reads as one sentence. Later
boards put such a stamp in brackets, and say so in their header.
"""

import re
from collections.abc import Mapping

from holdover.text.markdown.entry import take_apart
from holdover.text.markdown.parts import Entry

KEY = "stamps"
BRACKETED = "bracketed"
_DAY_AND_CLOCK = r"(\d{4}-\d\d-\d\d)T(\d\d:\d\d)"


def _ran_at(clock: str, fields: Mapping[str, str]) -> bool:
    first, last = (re.match(_DAY_AND_CLOCK, fields.get(key, "")) for key in ("started", "updated"))
    if not first or not last:
        return False
    if first[1] == last[1]:
        return first[2] <= clock <= last[2]
    return clock >= first[2] or clock <= last[2]


def _with_stamp(entry: Entry, fields: Mapping[str, str]) -> Entry:
    clock, _, note = entry.words.partition(" ")
    is_read_so = entry.lead in (f"{clock} ", f"{clock} {entry.kind}: ")
    if is_read_so or not re.fullmatch(r"\d\d:\d\d", clock) or not note or not _ran_at(clock, fields):
        return entry
    wording = take_apart(f"[{clock}] {note}")
    lead = entry.words.removesuffix(wording.text)
    return entry._replace(lead=lead, time=clock, kind=wording.kind, text=wording.text)


def read(entries: tuple[Entry, ...], fields: Mapping[str, str]) -> tuple[Entry, ...]:
    """A time at which the session was running is a stamp, whatever follows it."""
    if "holdover" not in fields or KEY in fields:
        return entries
    return tuple(_with_stamp(entry, fields) for entry in entries)
